#include "hlo/lexer/lexer.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "hlo/base/internal/block.h"
#include "hlo/base/utf8.h"
#include "hlo/lexer/block_scanner.h"

namespace hlo::internal {
namespace {

const char* SkipDigits(const char* text) {
  while (IsDigit(*text)) ++text;
  return text;
}

// What web pages and editors put in place of a space, or before a file.
size_t UnicodeSpaceSize(std::string_view text) {
  for (const std::string_view space :
       {"\u00a0", "\ufeff", "\u2002", "\u2003", "\u2007", "\u2009", "\u200b",
        "\u202f", "\u3000"}) {
    if (text.starts_with(space)) return space.size();
  }
  return 0;
}

}  // namespace

const char* Lexer::SkipAnyTrivia(const char* position) const {
  while (kMayBeTrivia[static_cast<uint8_t>(*position)]) {
    while (*position == ' ' || *position == '\n' || *position == '\t' ||
           *position == '\r') {
      ++position;
    }
    if (!kMayBeTrivia[static_cast<uint8_t>(*position)]) return position;
    const char* next = position;
    if (*position == '/') {
      next = SkipComment(position);
    } else if (skips_unicode_spaces_) {
      next += UnicodeSpaceSize({position, end_});
    }
    if (next == position) return position;
    position = next;
  }
  return position;
}

// Stays where it is if no comment starts there, or it is never closed.
const char* Lexer::SkipComment(const char* position) const {
  if (position[1] == '/') {
    return FindFirst(position, [](Block block) {
      return (block == '\n') | (block == '\r') | (block == 0);
    });
  }
  if (position[1] != '*') return position;
  const size_t close = std::string_view(position, end_).find("*/", 2);
  return close == std::string_view::npos ? position : position + close + 2;
}

Token Lexer::MakeToken(TokenKind kind, const char* end) const {
  const std::string_view text(cursor_, end);
  return {kind, text, RangeOf(text)};
}

Token Lexer::PeekNumber() const {
  const char* const integer_end = SkipDigits(cursor_ + (At('-') ? 1 : 0));
  const char* end = integer_end;
  if (*end == '.') end = SkipDigits(end + 1);
  if (*end == 'e' || *end == 'E') {
    const char* digits = end + (end[1] == '+' || end[1] == '-' ? 2 : 1);
    if (IsDigit(*digits)) end = SkipDigits(digits);
  }
  return MakeToken(end == integer_end ? TokenKind::kInteger : TokenKind::kFloat,
                   end);
}

Token Lexer::Peek() const {
  if (AtEnd()) return MakeToken(TokenKind::kEnd, end_);
  if (AtInteger() || (At("-.") && IsDigit(cursor_[2]))) return PeekNumber();
  if (const std::string_view name = PeekName(); !name.empty()) {
    return MakeToken(At('%') ? TokenKind::kName : TokenKind::kWord,
                     EndOf(name));
  }
  if (At('"') || At('\'')) {
    const char* end = SkipString(cursor_, end_);
    return end != nullptr ? MakeToken(TokenKind::kString, end)
                          : MakeToken(TokenKind::kUnclosedString, end_);
  }
  if (At("/*")) return MakeToken(TokenKind::kUnclosedComment, end_);
  if (At("...")) return MakeToken(TokenKind::kPunctuation, cursor_ + 3);
  if (At("->") || At("<=")) {
    return MakeToken(TokenKind::kPunctuation, cursor_ + 2);
  }
  if (std::string_view("=,:()[]{}*#+~?-").find(*cursor_) !=
      std::string_view::npos) {
    return MakeToken(TokenKind::kPunctuation, cursor_ + 1);
  }
  const size_t size = Utf8CharacterSize({cursor_, end_});
  return MakeToken(TokenKind::kStray, cursor_ + std::max<size_t>(size, 1));
}

std::string_view Lexer::PeekPattern() const {
  const char* end = cursor_;
  while (true) {
    end = SkipNameCharacters(end);
    const bool is_arrow = *end == '>' && end > cursor_ && end[-1] == '-';
    if (*end != '?' && !is_arrow) return {cursor_, end};
    ++end;
  }
}

bool Lexer::FollowsLineBreak() const {
  return std::find(previous_end_, cursor_, '\n') != cursor_;
}

}  // namespace hlo::internal
