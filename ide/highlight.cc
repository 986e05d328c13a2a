#include "hlo/ide/highlight.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include "absl/functional/function_ref.h"
#include "hlo/base/source.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/attribute_id.h"
#include "hlo/ir/internal/async_sugar.h"
#include "hlo/ir/internal/names.h"
#include "hlo/ir/opcode.h"
#include "hlo/lexer/lexer.h"
#include "hlo/parser/source_map/internal/map_data.h"
#include "hlo/shape/element_type.h"

namespace hlo::internal {
namespace {

// What the words after `key=` are.
TokenRole RoleOfValues(std::string_view key) {
  for (const AttributeId id : AllAttributeIds()) {
    if (AttributeName(id) == key) return RoleOfWords(AttributeKind(id));
  }
  return TokenRole::kValue;
}

// `(x: ` or `() ->`, as opposed to operands.
bool AtSignature(Lexer lexer) {
  if (!lexer.TryConsume('(')) return false;
  if (lexer.TryConsume(')')) return lexer.At("->");
  const std::string_view name = lexer.PeekName();
  return !name.empty() && *Lexer::EndOf(name) == ':';
}

class Highlighter {
 public:
  Highlighter(const Source& source, SourceRange range,
              absl::FunctionRef<void(const RoledToken&)> visit)
      : lexer_(source.text(), range.begin), end_(range.end), visit_(visit) {}

  void Run() {
    VisitComments();
    while (!lexer_.AtEnd() && lexer_.OffsetOf(lexer_.cursor()) < end_) {
      if (value_depth_ == 0 && !follows_key_ && !lexer_.IsAdjacent())
        in_value_ = false;
      VisitToken();
      VisitComments();
    }
  }

 private:
  void Visit(TokenRole role, std::string_view text) {
    const SourceRange range = lexer_.RangeOf(text);
    if (range.begin < end_) visit_({role, text, range});
  }

  void VisitComments() {
    std::string_view gap(lexer_.previous_end(), lexer_.cursor());
    for (size_t at = 0; (at = gap.find('/')) != gap.npos;) {
      gap.remove_prefix(at);
      const size_t size = std::max<size_t>(CommentSize(gap), 1);
      Visit(TokenRole::kComment, gap.substr(0, size));
      gap.remove_prefix(size);
    }
  }

  void VisitToken() {
    if (const std::string_view key = lexer_.PeekKey(); !key.empty()) {
      lexer_.ConsumeKey(key);
      if (value_depth_ == 0) key_ = key;
      in_value_ = follows_key_ = true;
      return Visit(TokenRole::kKey, key);
    }
    follows_key_ = false;
    Token token = lexer_.Peek();
    // Such as `3x3` or `0_1x1_0`.
    if (in_value_ && token.kind == TokenKind::kInteger)
      token.text = lexer_.PeekPattern();
    lexer_.Consume(token.text);
    if (in_value_) FollowBrackets(token.text[0]);
    Visit(RoleOf(token), token.text);
  }

  void FollowBrackets(char c) {
    if (c == '{' || c == '[' || c == '(') {
      ++value_depth_;
    } else if (value_depth_ == 0) {
      in_value_ = c != ',' && c != '}';
    } else if (c == '}' || c == ']' || c == ')') {
      --value_depth_;
    }
  }

  TokenRole RoleOf(const Token& token) {
    switch (token.kind) {
      case TokenKind::kWord:
      case TokenKind::kName:
        return RoleOfWord(token);
      case TokenKind::kInteger:
      case TokenKind::kFloat:
        return TokenRole::kNumber;
      case TokenKind::kString:
      case TokenKind::kUnclosedString:
        return TokenRole::kString;
      case TokenKind::kUnclosedComment:
        return TokenRole::kComment;
      default:
        return TokenRole::kPlain;
    }
  }

  // The lexer is past it.
  TokenRole RoleOfWord(const Token& word) {
    const bool is_bare = word.kind == TokenKind::kWord;
    const bool follows_header =
        std::exchange(follows_header_, word.Is("HloModule"));
    // A definition ends a value that a slip left open, or an inline body's.
    if (lexer_.At('=')) return EndValue(TokenRole::kInstruction);
    if (is_bare && IsKeyword(word.text)) return TokenRole::kKeyword;
    if (is_bare && lexer_.At('[') && ElementTypeFromName(word.text))
      return TokenRole::kType;
    if (AtSignature(lexer_)) return EndValue(TokenRole::kComputation);
    if (in_value_) {
      const TokenRole role = RoleOfValues(key_);
      return is_bare || role != TokenRole::kValue ? role
                                                  : TokenRole::kInstruction;
    }
    if (lexer_.At('{') || follows_header) return TokenRole::kComputation;
    if (!is_bare || !lexer_.At('(')) return TokenRole::kInstruction;
    return OpcodeFromName(word.text) || FindAsyncSugar(word.text)
               ? TokenRole::kOpcode
               : TokenRole::kPlain;
  }

  TokenRole EndValue(TokenRole role) {
    in_value_ = false;
    value_depth_ = 0;
    return role;
  }

  Lexer lexer_;
  const uint32_t end_;
  const absl::FunctionRef<void(const RoledToken&)> visit_;

  bool in_value_ = false;
  bool follows_key_ = false;
  bool follows_header_ = false;
  size_t value_depth_ = 0;
  std::string_view key_;  // The outermost.
};

}  // namespace

TokenRole RoleOfWords(ValueKind kind) {
  if (kind == ValueKind::kInstructionList) return TokenRole::kInstruction;
  return kind == ValueKind::kComputation || kind == ValueKind::kComputationList
             ? TokenRole::kComputation
             : TokenRole::kValue;
}

void ForEachToken(const Source& source, SourceRange range,
                  absl::FunctionRef<void(const RoledToken&)> visit) {
  Highlighter(source, range, visit).Run();
}

}  // namespace hlo::internal
