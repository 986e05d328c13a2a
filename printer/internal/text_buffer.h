// A string builder for the printer's inner loop.

#ifndef HLO_PRINTER_INTERNAL_TEXT_BUFFER_H_
#define HLO_PRINTER_INTERNAL_TEXT_BUFFER_H_

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>

#include "absl/base/optimization.h"
#include "hlo/base/internal/inlining.h"
#include "hlo/base/internal/padded_text.h"

namespace hlo::internal {

// Unlike std::string's, its appends are inline and write no terminator.
class TextBuffer {
 public:
  // Each piece is a char, a string_view or a PaddedText. They cost less
  // together than one by one.
  template <typename... Pieces>
  HLO_ALWAYS_INLINE TextBuffer& Append(const Pieces&... pieces) {
    Reserve((SizeOf(pieces) + ... + kShortTextSize));
    char* end = end_;
    ((end = Copy(pieces, end)), ...);
    end_ = end;
    return *this;
  }
  HLO_ALWAYS_INLINE TextBuffer& operator<<(std::string_view text) {
    return Append(text);
  }
  HLO_ALWAYS_INLINE TextBuffer& operator<<(PaddedText text) {
    return Append(text);
  }
  HLO_ALWAYS_INLINE TextBuffer& operator<<(char c) { return Append(c); }
  TextBuffer& operator<<(int64_t number) { return AppendNumber(number); }
  TextBuffer& operator<<(int32_t number) { return AppendNumber(number); }
  TextBuffer& operator<<(uint64_t number) { return AppendNumber(number); }

  // The arguments are those of std::to_chars.
  template <typename... Arguments>
  TextBuffer& AppendNumber(Arguments... arguments) {
    constexpr size_t kLongestNumber = 32;
    Reserve(kLongestNumber);
    end_ = std::to_chars(end_, limit_, arguments...).ptr;
    return *this;
  }
  // Appends `value` in so many significant digits, if they give it back.
  template <typename Float>
  bool AppendIfExact(Float value, int digits) {
    const size_t start = size();
    AppendNumber(value, std::chars_format::general, digits);
    Float reread = 0;
    std::from_chars(data_.get() + start, end_, reread);
    if (reread != value) Truncate(start);
    return reread == value;
  }

  // Calls `append` for each item, with `separator` between them.
  template <typename Range, typename Append>
  TextBuffer& Join(const Range& items, std::string_view separator,
                   Append append) {
    std::string_view before;
    for (const auto& item : items) {
      *this << before;
      append(item);
      before = separator;
    }
    return *this;
  }
  template <typename Range>
  TextBuffer& Join(const Range& items, std::string_view separator) {
    return Join(items, separator, [this](const auto& item) { *this << item; });
  }

  size_t size() const { return end_ - data_.get(); }
  std::string_view text() const { return {data_.get(), size()}; }
  void Truncate(size_t size) { end_ = data_.get() + size; }

 private:
  HLO_ALWAYS_INLINE static size_t SizeOf(char) { return 1; }
  HLO_ALWAYS_INLINE static size_t SizeOf(std::string_view text) {
    return text.size();
  }

  HLO_ALWAYS_INLINE static char* Copy(char c, char* to) {
    *to = c;
    return to + 1;
  }
  HLO_ALWAYS_INLINE static char* Copy(std::string_view text, char* to) {
    return to + text.copy(to, text.size());
  }
  HLO_ALWAYS_INLINE static char* Copy(PaddedText text, char* to) {
    return text.CopyTo(to);
  }

  HLO_ALWAYS_INLINE void Reserve(size_t more) {
    if (ABSL_PREDICT_FALSE(more > static_cast<size_t>(limit_ - end_)))
      Grow(more);
  }

  HLO_OUT_OF_LINE void Grow(size_t more) {
    const size_t capacity = 2 * size() + std::max<size_t>(more, 256);
    auto grown = std::make_unique_for_overwrite<char[]>(capacity);
    end_ = std::copy(data_.get(), end_, grown.get());
    limit_ = grown.get() + capacity;
    data_ = std::move(grown);
  }

  std::unique_ptr<char[]> data_;
  char* end_ = nullptr;
  char* limit_ = nullptr;
};

}  // namespace hlo::internal

#endif  // HLO_PRINTER_INTERNAL_TEXT_BUFFER_H_
