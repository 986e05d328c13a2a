// Bump allocation, so that an instruction costs no call to malloc.

#ifndef HLO_BASE_INTERNAL_ARENA_H_
#define HLO_BASE_INTERNAL_ARENA_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <new>
#include <string_view>
#include <type_traits>
#include <vector>

#include "absl/base/optimization.h"
#include "absl/types/span.h"
#include "hlo/base/internal/page_buffer.h"
#include "hlo/base/internal/short_text.h"

namespace hlo::internal {

// Holds objects that need no destructor. They never move.
class Arena {
 public:
  // Says that about `bytes` more will be allocated, so that they can come in
  // few blocks.
  void Expect(size_t bytes) { expected_ = bytes; }

  // Room for `count` objects, uninitialised.
  template <typename T>
  HLO_ALWAYS_INLINE T* Allocate(size_t count) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= kAlign);
    const size_t bytes = (count * sizeof(T) + kAlign - 1) & ~(kAlign - 1);
    if (ABSL_PREDICT_FALSE(bytes > static_cast<size_t>(end_ - next_))) {
      AddBlock(bytes);
    }
    T* objects = reinterpret_cast<T*>(next_);
    next_ += bytes;
    return objects;
  }

  template <typename T>
  T* New(const T& value) {
    return new (Allocate<T>(1)) T(value);
  }

  template <typename T>
  HLO_ALWAYS_INLINE T* Copy(absl::Span<const T> values) {
    static_assert(std::is_trivially_copyable_v<T>);
    T* copy = Allocate<T>(values.size());
    internal::CopyText({reinterpret_cast<const char*>(values.data()),
                        values.size() * sizeof(T)},
                       reinterpret_cast<char*>(copy));
    return copy;
  }

  std::string_view CopyText(std::string_view text) {
    return {Copy<char>({text.data(), text.size()}), text.size()};
  }

 private:
  static constexpr size_t kAlign = 8;

  void AddBlock(size_t at_least);

  char* next_ = nullptr;
  char* end_ = nullptr;
  size_t allocated_ = 0;
  size_t expected_ = 0;
  std::vector<PageBuffer> blocks_;
};

// A growable list in an arena. Growing leaves the old copy readable.
template <typename T>
class ArenaVector {
 public:
  ArenaVector() = default;
  ArenaVector(absl::Span<const T> values, Arena& arena)
      : data_(arena.Copy(values)),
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
