// Sharing one job among threads.

#ifndef HLO_BASE_INTERNAL_THREADS_H_
#define HLO_BASE_INTERNAL_THREADS_H_

#include <cstddef>

#include "absl/functional/function_ref.h"

namespace hlo::internal {

// What an option `jobs` asks for. 0 is one thread for each core, but at most
// `worthwhile`: so many as the size of the job repays.
size_t ThreadCount(size_t jobs, size_t worthwhile);

// Calls `work` on so many threads, of which this is one, and waits for all.
// There may be fewer, so each call must go on until no work is left.
void RunOnThreads(size_t threads, absl::FunctionRef<void()> work);

// Calls `work` with each index below `count`. They are begun in order.
void ForEachOnThreads(size_t threads, size_t count,
                      absl::FunctionRef<void(size_t)> work);

}  // namespace hlo::internal

#endif  // HLO_BASE_INTERNAL_THREADS_H_
