#include "hlo/base/internal/arena.h"

#include <algorithm>
#include <cstddef>
#include <memory>

#include "absl/types/span.h"
#include "hlo/base/internal/padded_text.h"
#include "hlo/base/internal/page_buffer.h"

namespace hlo::internal {

void BumpAllocator::Expect(size_t bytes) {
  expected_ = bytes - std::min<size_t>(bytes, end_ - next_);
}

void BumpAllocator::Use(absl::Span<char> block, size_t alignment) {
  void* start = block.data();
  size_t size = block.size();
  if (std::align(alignment, kShortTextSize, start, size) == nullptr) return;
  allocated_ += size;
  next_ = static_cast<char*>(start);
  end_ = next_ + size - kShortTextSize;
}

void BumpAllocator::AddBlock(size_t at_least) {
  constexpr size_t kSmallestBlock = 256;
  constexpr size_t kUsualBlock = size_t{4} << 10;
  constexpr size_t kHuge = PageBuffer::kHugePageSize;
  // Blocks are paid for in full, so they stay small beside what is in use. A
  // tool may keep thousands of small modules.
  size_t size = std::clamp(
      allocated_ / 8, std::clamp(allocated_ / 2, kSmallestBlock, kUsualBlock),
      kHuge);
  size =
      std::max({size, std::min(expected_, kHuge), at_least + kShortTextSize});
  // Of a block beyond what was expected, much may never be used.
  const PageBuffer& block = blocks_.emplace_back(
      size, /*most_extra=*/kHuge * 3 / 8, /*prefaults=*/expected_ > 0);
  expected_ -= std::min(expected_, block.size());
  allocated_ += block.size();
  next_ = block.data();
  end_ = next_ + block.size() - kShortTextSize;
}

}  // namespace hlo::internal
