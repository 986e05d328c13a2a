// The extent of a value whose grammar is not known: tokens with balanced
// brackets, up to the space or comma before something else.

#include <string>
#include <string_view>

#include "hlo/base/strings.h"
#include "hlo/lexer/lexer.h"
#include "hlo/parser/internal/reader.h"
#include "hlo/parser/internal/value_parser.h"

namespace hlo::internal {
namespace {

constexpr std::string_view kOpening = "{([";
constexpr std::string_view kClosing = "})]";

bool AtOneOf(const Lexer& lexer, std::string_view characters) {
  return characters.find(*lexer.cursor()) != std::string_view::npos;
}

// Outside brackets: `[2]0,1` and `f32[2] {1, 2}` go on, but a word after a
// space or comma starts the next attribute, field or instruction.
bool ValueGoesOn(Lexer lexer) {
  if (lexer.AtEnd() || AtOneOf(lexer, kClosing)) return false;
  if (lexer.TryConsume(',')) return lexer.AtInteger();
  if (lexer.IsAdjacent()) return true;
  return !lexer.FollowsLineBreak() &&
         (AtOneOf(lexer, "{([\"") || lexer.AtInteger());
}

}  // namespace

bool SkipRawValue(Reader& reader) {
  if (reader.At(',') || reader.FollowsLineBreak()) {
    if (!AtOneOf(reader, kOpening)) return reader.Expected("a value");
  }
  std::string awaited;  // Closing brackets, innermost last.
  do {
    const Token token = reader.Peek();
    const size_t bracket = kOpening.find(*reader.cursor());
    if (bracket != std::string_view::npos) {
      awaited += kClosing[bracket];
    } else if (!awaited.empty() && reader.At(awaited.back())) {
      awaited.pop_back();
    } else if (AtOneOf(reader, kClosing) || reader.At('\0') ||
               token.kind == TokenKind::kUnclosedString ||
               token.kind == TokenKind::kUnclosedComment) {
      return reader.Expected(awaited.empty() ? "a value"
                                             : Cat("'", awaited.back(), "'"));
    }
    reader.Consume(token.text);
  } while (!awaited.empty() || ValueGoesOn(reader));
  return true;
}

}  // namespace hlo::internal
