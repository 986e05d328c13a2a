// Listing the text and data that an anonymized module still holds.

#ifndef HLO_PASSES_ANONYMIZE_INTERNAL_LEFTOVERS_H_
#define HLO_PASSES_ANONYMIZE_INTERNAL_LEFTOVERS_H_

#include <vector>

#include "absl/types/span.h"
#include "hlo/ir/module.h"
#include "hlo/passes/anonymize.h"

namespace hlo::internal {

// A target that is one of the new `names` does not count. Kernels and other
// text count only if `options` keep them, as what is left of them is otherwise
// XLA's.
std::vector<Leftover> ListLeftovers(const Module& module,
                                    absl::Span<const NameChange> names,
                                    const AnonymizeOptions& options);

}  // namespace hlo::internal

#endif  // HLO_PASSES_ANONYMIZE_INTERNAL_LEFTOVERS_H_
