// Bump allocation, so that an instruction costs no call to malloc.

#ifndef HLO_BASE_INTERNAL_ARENA_H_
#define HLO_BASE_INTERNAL_ARENA_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <new>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/base/optimization.h"
#include "absl/types/span.h"
#include "hlo/base/internal/inlining.h"
#include "hlo/base/internal/padded_text.h"
#include "hlo/base/internal/page_buffer.h"

namespace hlo::internal {

// Hands out bytes from blocks, which grow with what is in use.
class BumpAllocator {
 public:
  void Expect(size_t bytes);
  void Use(absl::Span<char> block, size_t alignment);

  // At least kShortTextSize bytes of the block follow those that are returned.
  HLO_ALWAYS_INLINE char* Allocate(size_t bytes) {
    if (ABSL_PREDICT_FALSE(bytes > static_cast<size_t>(end_ - next_))) {
      AddBlock(bytes);
    }
    return std::exchange(next_, next_ + bytes);
  }

 private:
  HLO_OUT_OF_LINE void AddBlock(size_t at_least);

  char* next_ = nullptr;
  char* end_ = nullptr;
  size_t allocated_ = 0;
  size_t expected_ = 0;
  std::vector<PageBuffer> blocks_;
};

// Holds objects that need no destructor. They never move.
class Arena {
 public:
  // Says that about `bytes` more will be allocated, so that they can come in
  // few blocks.
  void Expect(size_t bytes) { objects_.Expect(bytes); }
  // Goes on in memory of another's, which must last as long as the arena.
  void Use(absl::Span<char> block) { objects_.Use(block, kAlign); }

  // Room for `count` objects, uninitialised.
  template <typename T>
  HLO_ALWAYS_INLINE T* Allocate(size_t count) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= kAlign);
    const size_t bytes = (count * sizeof(T) + kAlign - 1) & ~(kAlign - 1);
    return reinterpret_cast<T*>(objects_.Allocate(bytes));
  }

  template <typename T>
  T* New(const T& value) {
    return new (Allocate<T>(1)) T(value);
  }

  template <typename T>
  HLO_ALWAYS_INLINE absl::Span<T> Copy(absl::Span<const T> values) {
    T* copy = Allocate<T>(values.size());
    // Most lists have one or two items, too few to repay a call to memcpy.
    for (size_t i = 0; i < values.size(); ++i) new (copy + i) T(values[i]);
    return {copy, values.size()};
  }

  PaddedText CopyText(std::string_view text) {
    if (text.empty()) return {};
    char* copy = text_.Allocate(text.size());
    return PaddedText({copy, text.copy(copy, text.size())});
  }

 private:
  static constexpr size_t kAlign = 8;

  BumpAllocator objects_;
  // Apart, so that no reader of padding meets an object that is being written.
  BumpAllocator text_;
};

// A growable list in an arena. Growing leaves the old copy readable.
template <typename T>
class ArenaVector {
 public:
  ArenaVector() = default;
  ArenaVector(absl::Span<const T> values, Arena& arena)
      : data_(arena.Copy(values).data()),
        size_(static_cast<uint32_t>(values.size())),
        capacity_(size_) {}

  absl::Span<T> span() const { return {data_, size_}; }
  size_t size() const { return size_; }

  void PushBack(const T& value, Arena& arena) {
    if (size_ == capacity_) {
      capacity_ = std::max<uint32_t>(2, 2 * capacity_);
      T* grown = arena.Allocate<T>(capacity_);
      std::copy_n(data_, size_, grown);
      data_ = grown;
    }
    new (data_ + size_++) T(value);
  }

  void Truncate(size_t size) { size_ = static_cast<uint32_t>(size); }

 private:
  T* data_ = nullptr;
  uint32_t size_ = 0;
  uint32_t capacity_ = 0;
};

}  // namespace hlo::internal

#endif  // HLO_BASE_INTERNAL_ARENA_H_
