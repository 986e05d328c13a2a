// Steps through text that is spaced exactly as XLA prints it.

#ifndef HLO_LEXER_EXACT_CURSOR_H_
#define HLO_LEXER_EXACT_CURSOR_H_

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>

#include "hlo/base/internal/inlining.h"
#include "hlo/lexer/lexer.h"

namespace hlo::internal {

// Unlike a Lexer, this cursor passes over no spaces or comments, and is one
// pointer, which stays in a register. The text must be padded as a Source's is.
class ExactCursor {
 public:
  explicit ExactCursor(const char* position) : position_(position) {}

  const char* position() const { return position_; }
  HLO_ALWAYS_INLINE bool At(char c) const { return *position_ == c; }

  // Each moves past its argument if that comes next.
  HLO_ALWAYS_INLINE bool Skip(char c) {
    if (!At(c)) return false;
    ++position_;
    return true;
  }
  // `text` must be a constant of 2 to 24 bytes.
  HLO_ALWAYS_INLINE bool Skip(std::string_view text) {
    if (!(text.size() >= 8   ? At<8>(text)
          : text.size() >= 4 ? At<4>(text)
                             : At<2>(text)))
      return false;
    position_ += text.size();
    return true;
  }

  HLO_ALWAYS_INLINE std::string_view TakeUpTo(const char* end) {
    const std::string_view text(position_, end);
    position_ = end;
    return text;
  }
  // Moves past the next word and returns it, or an empty view if there is none.
  HLO_ALWAYS_INLINE std::string_view TakeWord() {
    return TakeUpTo(Lexer::EndOf(WordAt(position_)));
  }
  // Reads a number of one to nine digits, whatever follows them.
  HLO_ALWAYS_INLINE std::optional<int32_t> TakeSmallNumber() {
    const char* start = position_;
    uint32_t number = 0;
    for (; IsDigit(*position_); ++position_) {
      number = 10 * number + (*position_ - '0');
    }
    if (position_ == start || position_ - start > 9) return std::nullopt;
    return static_cast<int32_t>(number);
  }

 private:
  // Compares in overlapping words of kWord bytes. Given any other size, memcmp
  // may become a call.
  template <size_t kWord>
  HLO_ALWAYS_INLINE bool At(std::string_view text) const {
    const auto same = [&](size_t offset) {
      return std::memcmp(position_ + offset, text.data() + offset, kWord) == 0;
    };
    const size_t last = text.size() - kWord;
    return same(0) && (last <= kWord || same(kWord)) &&
           (last == 0 || same(last));
  }

  const char* position_;
};

}  // namespace hlo::internal

#endif  // HLO_LEXER_EXACT_CURSOR_H_
