// XLA's rule for making names unique across a module.

#ifndef HLO_PRINTER_INTERNAL_UNIQUE_NAMES_H_
#define HLO_PRINTER_INTERNAL_UNIQUE_NAMES_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

// `a.7` is the stem `a` with the number 7, and `a` has the number 0. A name
// keeps its number if that is free, and otherwise takes the lowest that is.
class UniqueNames {
 public:
  // Leaves every name as it is.
  UniqueNames() = default;
  explicit UniqueNames(const Module& module);

  std::string_view Of(Instruction instruction) const {
    return Find(instructions_, instruction.id(), instruction.name());
  }
  std::string_view Of(Computation computation) const {
    return Find(computations_, computation.id(), computation.name());
  }

 private:
  // Only the names that change, by id. A dump has none.
  using Renamed = absl::flat_hash_map<uint32_t, std::string>;

  static std::string_view Find(const Renamed& renamed, uint32_t id,
                               std::string_view name) {
    if (renamed.empty()) return name;
    const auto found = renamed.find(id);
    return found == renamed.end() ? name : found->second;
  }

  Renamed instructions_;
  Renamed computations_;
};

// `name` without its number.
std::string_view StemOf(std::string_view name);

}  // namespace hlo::internal

#endif  // HLO_PRINTER_INTERNAL_UNIQUE_NAMES_H_
