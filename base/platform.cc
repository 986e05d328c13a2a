#include "hlo/base/platform.h"

#include <sys/mman.h>

#include <cstddef>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace hlo::internal {

void PreferHugePages([[maybe_unused]] char* data,
                     [[maybe_unused]] size_t size) {
#ifdef __linux__
  madvise(data, size, MADV_HUGEPAGE);
#endif
}

void Prefault([[maybe_unused]] char* data, [[maybe_unused]] size_t size) {
#ifdef __linux__
  // Old headers lack MADV_POPULATE_WRITE, and an old kernel declines it.
  constexpr int kPopulateWrite = 23;
  madvise(data, size, kPopulateWrite);
#endif
}

void KeepFreedBlocksUpTo([[maybe_unused]] int size) {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, size);      // NOLINT(concurrency-mt-unsafe)
  mallopt(M_TRIM_THRESHOLD, 2 * size);  // NOLINT(concurrency-mt-unsafe)
#endif
}

}  // namespace hlo::internal
