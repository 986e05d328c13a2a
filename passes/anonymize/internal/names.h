// The new names of an anonymized module.

#ifndef HLO_PASSES_ANONYMIZE_INTERNAL_NAMES_H_
#define HLO_PASSES_ANONYMIZE_INTERNAL_NAMES_H_

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "hlo/ir/module.h"
#include "hlo/passes/anonymize.h"

namespace hlo::internal {

// Gives the same new name wherever the old one stands, and records each.
class Pseudonyms {
 public:
  // Renames the module, its computations and its instructions. `module` is a
  // copy of `original`, which has the names as they were written.
  void RenameParts(Module& module, const Module& original);

  // The new name for one that is not a part's own, such as an axis. A
  // computation that the module lacks is named here too.
  std::string Of(NameChange::Kind kind, std::string_view name);

  std::vector<NameChange> TakeChanges() { return std::move(changes_); }

 private:
  std::map<NameChange::Kind, absl::flat_hash_map<std::string, std::string>>
      given_;
  std::vector<NameChange> changes_;
};

}  // namespace hlo::internal

#endif  // HLO_PASSES_ANONYMIZE_INTERNAL_NAMES_H_
