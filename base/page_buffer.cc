#include "hlo/base/internal/page_buffer.h"

#include <cstddef>
#include <new>

#include "hlo/base/platform.h"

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

}  // namespace

PageBuffer::PageBuffer(size_t size, size_t most_extra, bool prefaults)
    : size_(Rounded(size, most_extra)) {
  const size_t alignment = AlignmentFor(size_);
  data_ = {
      static_cast<char*>(::operator new(size_, std::align_val_t{alignment})),
      Free{alignment}};
  if (size_ >= kHugePageSize) PreferHugePages(data(), size_);
  if (size_ >= kWorthAdvice && prefaults) Prefault(data(), size_);
}

void PageBuffer::Free::operator()(char* data) const {
  ::operator delete(data, std::align_val_t{alignment});
}

}  // namespace hlo::internal
