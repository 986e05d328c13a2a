// Cuts a part of a module out as a module of its own, to study or reproduce it.
//
// The result shares nothing with the original. It keeps names, attributes,
// metadata, callees, the stack frames in use and the device counts. It prints
// and reads back, and is valid if the original is. Time is linear in the
// result.
//
// Both give FailedPrecondition where that cannot be, as for what only a callee
// may do: take or return a buffer, or return an unfinished send or recv. They
// give ResourceExhausted for inferred tuples too vast to write out.

#ifndef HLO_PASSES_EXTRACT_H_
#define HLO_PASSES_EXTRACT_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "hlo/ir/module.h"

namespace hlo {

// `instruction` and its operands to `depth` levels. The operands beyond become
// parameters, and control edges to what is left behind are dropped. What cannot
// stand alone brings its partners: a `-start` its `-done`, a `-done` its
// `-start`, a buffer its Pin and Unpin. InvalidArgument if `depth` is negative.
absl::StatusOr<Module> ExtractInstruction(Instruction instruction,
                                          int64_t depth = 0);

// A module whose entry is `computation`.
absl::StatusOr<Module> ExtractComputation(Computation computation);

}  // namespace hlo

#endif  // HLO_PASSES_EXTRACT_H_
