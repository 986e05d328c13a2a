// The parts of Anonymize(). Each changes a module in place.

#ifndef HLO_PASSES_ANONYMIZE_INTERNAL_PARTS_H_
#define HLO_PASSES_ANONYMIZE_INTERNAL_PARTS_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "hlo/ir/module.h"
#include "hlo/passes/anonymize.h"

namespace hlo::internal {

// Gives the same new name wherever the old one stands, and records it.
class Pseudonyms {
 public:
  Pseudonyms(NameChange::Kind kind, std::string_view stem,
             std::vector<NameChange>& changes)
      : kind_(kind), stem_(stem), changes_(changes) {}

  std::string Of(std::string_view name);

 private:
  NameChange::Kind kind_;
  std::string_view stem_;
  std::vector<NameChange>& changes_;
  absl::flat_hash_map<std::string, std::string> given_;
};

// Sets each attribute of the header and the instructions for which `rewrite`
// gives a value. It is asked once for a value that many share.
absl::Status RewriteValues(
    Module& module,
    absl::FunctionRef<std::optional<AttributeValue>(Attribute)> rewrite);

// `module` is a copy of `original`, which has the names as they were written.
absl::Status RenameParts(Module& module, const Module& original,
                         std::vector<NameChange>& changes);
absl::Status RenameMeshAxes(Module& module, std::vector<NameChange>& changes);

absl::Status RemoveContents(Module& module, const AnonymizeOptions& options,
                            std::vector<NameChange>& changes);
std::vector<Leftover> ListLeftovers(const Module& module,
                                    const AnonymizeOptions& options);

}  // namespace hlo::internal

#endif  // HLO_PASSES_ANONYMIZE_INTERNAL_PARTS_H_
