// Splits HLO text into tokens, on demand.
//
// There is no token buffer. The cursor always rests on the first character of
// the next token, and a rule that knows what it wants asks for just that: a
// character, a word, a pattern. Peek() and Next() classify any token, for
// errors and recovery. Lookahead is a copy of the lexer.

#ifndef HLO_LEXER_LEXER_H_
#define HLO_LEXER_LEXER_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "hlo/base/internal/inlining.h"
#include "hlo/base/source.h"
#include "hlo/lexer/block_scanner.h"

namespace hlo::internal {

enum class TokenKind : uint8_t {
  kEnd,
  kWord,         // add.1, f32, ROOT
  kName,         // %add.1
  kInteger,      // -12
  kFloat,        // 1.5e-3
  kString,       // "a\n", 'x'
  kPunctuation,  // One character, or `->`, `<=` or `...`.
  kUnclosedString,
  kUnclosedComment,
  kStray,  // A character that begins no token.
};

struct Token {
  bool Is(std::string_view spelling) const { return text == spelling; }

  TokenKind kind;
  std::string_view text;
  SourceRange range;
};

inline bool IsDigit(char c) { return c >= '0' && c <= '9'; }
inline bool IsWordStart(char c) {
  return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_';
}

// Returns the word that begins at `start`, or an empty view.
inline std::string_view WordAt(const char* start) {
  return {start, IsWordStart(*start) ? SkipNameCharacters(start) : start};
}

class Lexer {
 public:
  // `text` must be padded as a Source's is. With `skips_unicode_spaces`, a
  // non-breaking space or a byte-order mark is a space.
  explicit Lexer(std::string_view text, uint32_t offset = 0,
                 bool skips_unicode_spaces = true)
      : begin_(text.data()),
        end_(begin_ + text.size()),
        skips_unicode_spaces_(skips_unicode_spaces) {
    AdvanceTo(begin_ + offset);
  }

  Token Peek() const;
  Token Next() {
    const Token token = Peek();
    Consume(token.text);
    return token;
  }

  bool AtEnd() const { return cursor_ == end_; }
  HLO_ALWAYS_INLINE bool At(char c) const { return *cursor_ == c; }
  // `text` must be at most Source::kPadding long.
  HLO_ALWAYS_INLINE bool At(std::string_view text) const {
    return std::memcmp(cursor_, text.data(), text.size()) == 0;
  }
  bool AtInteger() const { return IsDigit(cursor_[At('-') ? 1 : 0]); }

  // PeekWord() and the three below return an empty view if the next token is
  // something else.
  std::string_view PeekWord() const { return WordAt(cursor_); }
  // Returns a word, or a name without its `%`.
  std::string_view PeekName() const { return WordAt(cursor_ + At('%')); }
  // Returns the word of `word=`, in which no space is allowed.
  std::string_view PeekKey() const {
    const std::string_view word = PeekWord();
    return *EndOf(word) == '=' ? word : word.substr(0, 0);
  }
  // Returns a pattern such as `3x3`, `0_1x-1_2` or `b01f_01io->b01f`.
  std::string_view PeekPattern() const;

  // Moves past `text`, which must be a part of the lexer's text.
  HLO_ALWAYS_INLINE void Consume(std::string_view text) {
    AdvanceTo(EndOf(text));
  }
  HLO_ALWAYS_INLINE void ConsumeKey(std::string_view key) {
    AdvanceTo(EndOf(key) + 1);
  }

  HLO_ALWAYS_INLINE bool TryConsume(char c) {
    if (!At(c)) return false;
    AdvanceTo(cursor_ + 1);
    return true;
  }
  // This is for punctuation and `key=`: it does not check what follows `text`.
  HLO_ALWAYS_INLINE bool TryConsume(std::string_view text) {
    if (!At(text)) return false;
    AdvanceTo(cursor_ + text.size());
    return true;
  }
  HLO_ALWAYS_INLINE bool TryConsumeWord(std::string_view word) {
    return At(word) && PeekWord().size() == word.size() && TryConsume(word);
  }

  // Ends a token at `position`, and moves to the next. It may move back.
  HLO_ALWAYS_INLINE void AdvanceTo(const char* position) {
    previous_end_ = position;
    MoveToToken(position + (*position == ' ' ? 1 : 0));
  }
  // Does the same, and is quicker where a space seldom comes next.
  HLO_ALWAYS_INLINE void AdvanceToUnspaced(const char* position) {
    previous_end_ = position;
    MoveToToken(position);
  }

  const char* cursor() const { return cursor_; }
  // Returns the end of the last token that was consumed.
  const char* previous_end() const { return previous_end_; }
  const char* end() const { return end_; }
  // Returns whether nothing lies between the last token and the next.
  bool IsAdjacent() const { return previous_end_ == cursor_; }
  bool FollowsLineBreak() const;

  uint32_t OffsetOf(const char* position) const {
    return static_cast<uint32_t>(position - begin_);
  }
  SourceRange RangeOf(std::string_view text) const {
    return {OffsetOf(text.data()), OffsetOf(EndOf(text))};
  }
  // Returns the text from `start` to the end of the last token.
  std::string_view TextFrom(const char* start) const {
    return {start, start < previous_end_ ? previous_end_ : start};
  }
  std::string_view text() const { return {begin_, end_}; }

  static const char* EndOf(std::string_view text) {
    return text.data() + text.size();
  }

 private:
  static constexpr std::array<bool, 256> kMayBeTrivia = [] {
    std::array<bool, 256> table = {};
    for (const char c : std::string_view(" \t\r\n/\xC2\xE2\xE3\xEF")) {
      table[static_cast<uint8_t>(c)] = true;
    }
    return table;
  }();

  HLO_ALWAYS_INLINE void MoveToToken(const char* position) {
    cursor_ = kMayBeTrivia[static_cast<uint8_t>(*position)]
                  ? SkipTrivia(position)
                  : position;
  }
  HLO_ALWAYS_INLINE const char* SkipTrivia(const char* position) const {
    // This is what separates the instructions of a dump.
    if (std::memcmp(position, "\n  ", 3) == 0 &&
        !kMayBeTrivia[static_cast<uint8_t>(position[3])]) {
      return position + 3;
    }
    return SkipAnyTrivia(position);
  }
  HLO_OUT_OF_LINE const char* SkipAnyTrivia(const char* position) const;
  const char* SkipComment(const char* position) const;
  Token MakeToken(TokenKind kind, const char* end) const;
  Token PeekNumber() const;

  const char* cursor_;
  const char* previous_end_;
  const char* begin_;
  const char* end_;
  bool skips_unicode_spaces_;
};

}  // namespace hlo::internal

#endif  // HLO_LEXER_LEXER_H_
