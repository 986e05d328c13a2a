#include "hlo/base/internal/page_buffer.h"

#include <sys/mman.h>

#include <cstddef>
#include <new>

namespace hlo::internal {
namespace {

constexpr size_t kPageSize = 4096;
constexpr size_t kWorthAdvice = 16 * kPageSize;

size_t AlignmentFor(size_t size) {
  if (size >= PageBuffer::kHugePageSize) return PageBuffer::kHugePageSize;
  return size >= kWorthAdvice ? kPageSize : alignof(std::max_align_t);
}

// Only advice: where the kernel declines, pages arrive on first use.
void Prefault([[maybe_unused]] char* data, [[maybe_unused]] size_t size) {
#if defined(MADV_HUGEPAGE) && defined(MADV_POPULATE_WRITE)
  if (size >= PageBuffer::kHugePageSize) madvise(data, size, MADV_HUGEPAGE);
  if (size >= kWorthAdvice) madvise(data, size, MADV_POPULATE_WRITE);
#endif
}

}  // namespace

PageBuffer::PageBuffer(size_t size)
    : data_(static_cast<char*>(
                ::operator new(size, std::align_val_t{AlignmentFor(size)})),
            Free{AlignmentFor(size)}),
      size_(size) {
  Prefault(data(), size);
}

void PageBuffer::Free::operator()(char* data) const {
  ::operator delete(data, std::align_val_t{alignment});
}

}  // namespace hlo::internal
