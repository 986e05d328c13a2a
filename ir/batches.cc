#include "hlo/ir/internal/batches.h"

#include <algorithm>
#include <cstddef>
#include <vector>

#include "absl/types/span.h"
#include "hlo/base/internal/threads.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

size_t ThreadsFor(const Module& module, size_t jobs) {
  // Each thread fills caches of its own.
  constexpr size_t kLeastInstructionsOfThread = 100'000;
  return ThreadCount(
      jobs, module.instruction_id_limit() / kLeastInstructionsOfThread);
}

std::vector<absl::Span<const Computation>> InBatches(
    absl::Span<const Computation> computations, size_t threads) {
  // The text of a batch waits in memory until it can be written.
  constexpr size_t kMostInstructions = 8192;
  size_t total = 0;
  for (const Computation each : computations)
    total += each.instructions().size();
  const size_t enough = std::min(total / (4 * threads), kMostInstructions);

  std::vector<absl::Span<const Computation>> batches;
  while (!computations.empty()) {
    size_t count = 0;
    for (size_t size = 0; size <= enough && count < computations.size();)
      size += computations[count++].instructions().size();
    batches.push_back(computations.first(count));
    computations.remove_prefix(count);
  }
  return batches;
}

}  // namespace hlo::internal
