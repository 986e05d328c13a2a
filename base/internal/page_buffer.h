// Raw memory in bulk.

#ifndef HLO_BASE_INTERNAL_PAGE_BUFFER_H_
#define HLO_BASE_INTERNAL_PAGE_BUFFER_H_

#include <cstddef>
#include <memory>

namespace hlo::internal {

// Uninitialised memory that is about to be filled. Faulting it in page by page
// would cost more than parsing into it, so the kernel is asked for all of it
// at once, in huge pages where they fit.
class PageBuffer {
 public:
  static constexpr size_t kHugePageSize = size_t{2} << 20;

  PageBuffer() = default;
  // Of `size` bytes, and up to `most_extra` more if they complete a huge page.
  // Without `prefaults`, its pages arrive on first use.
  PageBuffer(size_t size, size_t most_extra, bool prefaults = true);

  char* data() const { return data_.get(); }
  size_t size() const { return size_; }

 private:
  struct Free {
    size_t alignment;
    void operator()(char* data) const;
  };

  std::unique_ptr<char, Free> data_;
  size_t size_ = 0;
};

}  // namespace hlo::internal

#endif  // HLO_BASE_INTERNAL_PAGE_BUFFER_H_
