// Rewrites what only a compiled module has, so that jaxlib can run it. That
// compiles StableHLO, which has no fusions, bitcasts or asynchronous calls.

#ifndef HLO_PASSES_LOWER_H_
#define HLO_PASSES_LOWER_H_

#include "absl/status/statusor.h"
#include "hlo/ir/module.h"

namespace hlo {

// Returns a copy that computes the same without those, and has no schedule,
// aliases or layouts in its header. `module` must be valid. It gives
// InvalidArgument for a callback that gives a value, for a constant whose
// values are unknown, and for a bitcast that changes the size or that StableHLO
// cannot express.
absl::StatusOr<Module> LowerForRun(const Module& module);

}  // namespace hlo

#endif  // HLO_PASSES_LOWER_H_
