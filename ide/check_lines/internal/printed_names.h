// How a rename changes the names in a printed module, which are those that a
// test sees. XLA makes names unique, so of two `x` the second prints as `x.1`,
// and as `x` once the first has another name.

#ifndef HLO_IDE_CHECK_LINES_INTERNAL_PRINTED_NAMES_H_
#define HLO_IDE_CHECK_LINES_INTERNAL_PRINTED_NAMES_H_

#include <optional>
#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "hlo/ide/check_lines/check_lines.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

class PrintedNames {
 public:
  PrintedNames(const Module& module, NamedPart part, std::string_view name);

  // Where a name stands in a directive.
  struct Context {
    // The computation whose body holds the directive.
    std::optional<Computation> scope;
    // It decides if an instruction and a computation both have the name.
    bool suggests_computation = false;
  };
  // What `name` becomes, which may be itself. Absent if nothing is called so.
  std::optional<std::string_view> Renamed(std::string_view name,
                                          const Context& context) const;

  // The renamed part's printed name, before and after.
  const std::string& before() const { return before_; }
  const std::string& after() const { return after_; }
  // Whether another part's name differs from before() only in its number.
  bool shares_stem() const { return shares_stem_; }

 private:
  using Table = absl::flat_hash_map<std::string, std::string>;

  template <typename Part>
  void Add(Part part, std::string_view before, std::string_view after,
           Table& table);

  const NamedPart part_;
  Table instructions_;
  Table computations_;
  std::string before_;
  std::string after_;
  bool shares_stem_ = false;
};

}  // namespace hlo::internal

#endif  // HLO_IDE_CHECK_LINES_INTERNAL_PRINTED_NAMES_H_
