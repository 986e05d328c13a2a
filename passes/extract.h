// Cuts a part of a module out as a module of its own, to study or reproduce it.
//
// The result shares nothing with the original. It keeps names, attributes,
// metadata, callees, the stack frames in use and the device counts. It prints
// and reads back, and is valid if the original is. Time is linear in the
// result.
//
// The functions give FailedPrecondition where that cannot be, as for what only
// a callee may do: take or return a buffer, or return an unfinished send or
// recv. They give ResourceExhausted for inferred tuples too vast to write out.

#ifndef HLO_PASSES_EXTRACT_H_
#define HLO_PASSES_EXTRACT_H_

#include <cstdint>
#include <limits>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/ir/module.h"

namespace hlo {

// Extracts `instruction` and its operands to `depth` levels. The operands
// beyond become parameters, and control edges to what is left behind are
// dropped. What cannot stand alone brings its partners: a `-start` its `-done`,
// a `-done` its `-start`, a buffer its Pin and Unpin. Gives InvalidArgument if
// `depth` is negative.
absl::StatusOr<Module> ExtractInstruction(Instruction instruction,
                                          int64_t depth = 0);

// Works as ExtractInstruction(), but stops at `inputs`, which become the first
// parameters. Gives InvalidArgument if one of them is not reached.
absl::StatusOr<Module> ExtractFrom(
    absl::Span<const Instruction> inputs, Instruction instruction,
    int64_t depth = std::numeric_limits<int64_t>::max());

// Returns a module whose entry is `computation`.
absl::StatusOr<Module> ExtractComputation(Computation computation);

struct DistinctFusion {
  Instruction fusion;  // The first of its kind.
  int64_t count = 0;   // How many are in the text; a loop's body counts once.
};

// Returns the fusions that are in no other, the commonest first. Two are alike
// if their computations are equivalent and their shapes and attributes equal,
// apart from control edges and debug information.
std::vector<DistinctFusion> DistinctFusions(const Module& module);

// Returns a module that compiles for one device, with every shape as it was.
// Shardings and device counts go, and so does dead code. A collective gives its
// own device's data, repeated or cut to size; a `recv` from a device gives ones
// or zeros; the device's id is 0. So the values change unless the module was
// still to be partitioned.
absl::StatusOr<Module> ForSingleDevice(const Module& module);

}  // namespace hlo

#endif  // HLO_PASSES_EXTRACT_H_
