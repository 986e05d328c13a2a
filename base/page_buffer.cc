#include "hlo/base/internal/page_buffer.h"

#include <sys/mman.h>

#include <cstddef>
#include <new>

namespace hlo::internal {
namespace {

constexpr size_t kPageSize = 4096;
constexpr size_t kWorthAdvice = 16 * kPageSize;

// A huge page costs a fifth as much time as the small ones that it stands for.
size_t Rounded(size_t size, size_t most_extra) {
  constexpr size_t kHuge = PageBuffer::kHugePageSize;
  const size_t missing = (kHuge - size % kHuge) % kHuge;
  return missing <= most_extra ? size + missing : size;
}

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

PageBuffer::PageBuffer(size_t size, size_t most_extra)
    : size_(Rounded(size, most_extra)) {
  const size_t alignment = AlignmentFor(size_);
  data_ = {
      static_cast<char*>(::operator new(size_, std::align_val_t{alignment})),
      Free{alignment}};
  Prefault(data(), size_);
}

void PageBuffer::Free::operator()(char* data) const {
  ::operator delete(data, std::align_val_t{alignment});
}

}  // namespace hlo::internal
