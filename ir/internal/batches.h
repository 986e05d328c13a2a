// Cuts a module's computations into pieces of work for threads.

#ifndef HLO_IR_INTERNAL_BATCHES_H_
#define HLO_IR_INTERNAL_BATCHES_H_

#include <cstddef>
#include <vector>

#include "absl/types/span.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

// ThreadCount() for a job that takes a look at each instruction.
size_t ThreadsFor(const Module& module, size_t jobs);

// Consecutive runs of `computations`, several for each of the threads, so that
// they finish together.
std::vector<absl::Span<const Computation>> InBatches(
    absl::Span<const Computation> computations, size_t threads);

}  // namespace hlo::internal

#endif  // HLO_IR_INTERNAL_BATCHES_H_
