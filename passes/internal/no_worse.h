// The promise that a pass never hands back a module that is worse than it got.

#ifndef HLO_PASSES_INTERNAL_NO_WORSE_H_
#define HLO_PASSES_INTERNAL_NO_WORSE_H_

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

// Tuples of tuples can double with each line, so long as no shape is written.
// ResourceExhausted if the shapes would make a text out of all proportion to
// `original`. Ask before an edit that is given such a shape, and before below.
absl::Status CheckPrintable(absl::Span<const Instruction> instructions,
                            const Module& original);
absl::Status CheckPrintable(const Module& module, const Module& original);

// FailedPrecondition, with the first fault, unless `result` prints and reads
// back, and passes Check() if `was_valid()`. That is asked only if
// need be.
absl::Status CheckNoWorse(const Module& result, bool strict,
                          absl::FunctionRef<bool()> was_valid);

// `result`, if it passes that beside `original`.
absl::StatusOr<Module> IfNoWorse(absl::StatusOr<Module> result,
                                 const Module& original);

}  // namespace hlo::internal

#endif  // HLO_PASSES_INTERNAL_NO_WORSE_H_
