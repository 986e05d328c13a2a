// Work on many files at once.

#ifndef HLO_IO_PARALLEL_H_
#define HLO_IO_PARALLEL_H_

#include <cstddef>
#include <cstdint>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"

namespace hlo::internal {

// Calls `work` with the index of each of `sizes`, on `jobs` threads or, with 0,
// one for each core. At most 1 GiB is worked on at once, unless one file is
// larger. `finish` follows each, on one thread at a time; no more is started
// once it returns false.
void WorkOnFiles(absl::Span<const uintmax_t> sizes, size_t jobs,
                 absl::FunctionRef<void(size_t)> work,
                 absl::FunctionRef<bool(size_t)> finish);

}  // namespace hlo::internal

#endif  // HLO_IO_PARALLEL_H_
