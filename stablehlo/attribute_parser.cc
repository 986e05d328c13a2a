// The values of attributes.

#include <string_view>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/strings/ascii.h"
#include "absl/types/span.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"
#include "hlo/stablehlo/internal/parser.h"

namespace hlo::internal::stablehlo {
namespace {

using Kind = Node::Kind;

// Whether `[` follows `joint`, as in `[0] x [1]` and `[b, f]x[i, o]->[b, f]`.
bool TryJoint(Lexer& lexer, std::string_view joint) {
  Lexer ahead = lexer;
  if (!ahead.Try(joint) || ahead.Peek() != '[') return false;
  lexer = ahead;
  return true;
}

}  // namespace

// An alias keeps the text of its definition.
const Node* Parser::ParseValue() {
  const Nesting nesting(*this);
  const char* start = lexer_.cursor();
  Node node = faults_.ok() ? ParseNode() : Node();
  if (node.text.empty()) node.text = lexer_.Since(start);
  return arena_.New(node);
}

const Node* Parser::ParseSharedValue() {
  if (lexer_.Peek() != '[' && lexer_.Peek() != '{') return ParseValue();
  Lexer ahead = lexer_;
  const char* start = ahead.cursor();
  do {
    ahead.Bracketed();
  } while (*start == '[' && (TryJoint(ahead, "x") || TryJoint(ahead, "->")));
  const Spelling spelling(ahead.Since(start));
  if (const Node* const* known = shared_values_.Find(spelling)) {
    lexer_ = ahead;
    return *known;
  }
  const Node* node = ParseValue();
  if (faults_.ok()) shared_values_.Insert(spelling, node);
  return node;
}

Node Parser::ParseNode() {
  const char first = lexer_.Peek();
  if (absl::ascii_isdigit(first) || first == '-' || first == '+')
    return ParseNumber();
  if (first == '[') return ParseList();
  if (lexer_.Try('{')) return ParseEntries(Kind::kDictionary, '}');
  if (first == '"') return {.kind = Kind::kString, .value = ParseString()};
  if (first == '@') return {.kind = Kind::kSymbol, .value = ParseSymbol()};
  if (first == '<') return ParseAngled();
  if (first == '#') return ParseHashed();
  if (first == '?') return {.kind = Kind::kWord, .value = lexer_.Advance(1)};
  if (first == '!') return {.kind = Kind::kType, .type = ParseType()};
  if (first != '(') return ParseWorded();
  Types operands;
  Types results;
  ParseFunctionType(operands, results);
  return {.kind = Kind::kType, .type = TupleOf(results)};
}

// After the colon may come its type, the limit of a slice, or the operation's
// types.
Node Parser::ParseNumber() {
  Node number = {.kind = Kind::kNumber, .value = lexer_.Number()};
  Lexer ahead = lexer_;
  if (!ahead.Try(':')) return number;
  if (absl::ascii_isdigit(ahead.Peek()) || ahead.Peek() == '-') {
    std::vector<Entry> parts;
    for (number.text = number.value;
         parts.empty() || (faults_.ok() && lexer_.Try(':'));) {
      if (!parts.empty()) number.text = number.value = lexer_.Number();
      parts.push_back({{}, arena_.New(number)});
    }
    return ListOf(parts);
  }
  const std::string_view word = ahead.Advance(ahead.PeekWord().size());
  if (word.empty() || ahead.Peek() == '<') return number;
  if (ElementTypeSpelt(word) && lexer_.Try(':')) {
    number.type = ParseType();
  } else {
    lexer_ = ahead;
  }
  return number;
}

Node Parser::ListOf(absl::Span<const Entry> items) {
  return {.kind = Kind::kList, .items = arena_.Copy(items)};
}

// Lists that are joined make a list of lists.
Node Parser::ParseList() {
  std::vector<Entry> lists;
  do {
    const char* start = lexer_.cursor();
    absl::InlinedVector<Entry, 8> items;
    ++list_depth_;
    lexer_.List('[', ']', [&] { items.push_back({{}, ParseValue()}); });
    --list_depth_;
    Node* list = arena_.New(ListOf(items));
    list->text = lexer_.Since(start);
    lists.push_back({{}, list});
  } while (TryJoint(lexer_, "x") || TryJoint(lexer_, "->"));
  return lists.size() == 1 ? *lists[0].node : ListOf(lists);
}

Node Parser::ParseEntries(Kind kind, char close) {
  absl::InlinedVector<Entry, 8> entries;
  lexer_.ListUntil(close, [&] {
    const char* start = lexer_.cursor();
    const std::string_view key =
        lexer_.Peek() == '"' ? ParseString() : lexer_.Word();
    entries.push_back(
        {key, lexer_.Try('=') ? ParseValue()
                              : arena_.New(Node{.text = lexer_.Since(start)})});
  });
  return {.kind = kind, .items = arena_.Copy<Entry>(entries)};
}

// Reads fields, an enumerator or the dimensions of a convolution, and keeps all
// else as text.
Node Parser::ParseAngled() {
  Lexer ahead = lexer_;
  ahead.Try('<');
  ahead.TryWord("raw");
  const Lexer inside = ahead;
  std::string_view word = ahead.Advance(ahead.PeekWord().size());
  if (ahead.Peek() == (word.empty() ? '>' : '=')) {
    lexer_ = inside;
    return ParseEntries(Kind::kFields, '>');
  }
  if (!ahead.PeekWord().empty()) word = ahead.Word();
  if (!word.empty() && ahead.Try('>')) {
    lexer_ = ahead;
    return {.kind = Kind::kWord, .value = word};
  }
  if (!word.empty() || !ahead.Try('[') || ahead.Peek() == '"' ||
      ahead.Peek() == ']')
    return {.kind = Kind::kOpaque, .value = lexer_.Bracketed()};
  lexer_ = inside;
  const Node list = ParseList();
  lexer_.Expect('>');
  return list;
}

Node Parser::ParseHashed() {
  const std::string_view name = lexer_.Name('#');
  if (lexer_.Peek() == '<') {
    if (IsOfKnownDialect(name.substr(1)) && !name.starts_with("#sdy") &&
        !name.ends_with("mesh_axes"))
      return ParseAngled();
    lexer_.Bracketed();
  } else if (const auto alias = aliases_.find(name); alias != aliases_.end()) {
    // Lists of such lists could stand for any number of items.
    if (list_depth_ > 0 && alias->second->kind == Kind::kList)
      lexer_.Fail(DiagnosticCode::kLimitExceeded, name,
                  "an alias of a list cannot be an item of another");
    return *alias->second;
  } else if (name.find('.') == std::string_view::npos &&
             !name.starts_with("#loc")) {
    lexer_.Fail(DiagnosticCode::kUndefinedName, name,
                Cat(Quoted(name), " is not defined"));
  }
  return {.kind = Kind::kOpaque};
}

Node Parser::ParseWorded() {
  const std::string_view word = lexer_.PeekWord();
  if (word.empty()) lexer_.FailExpected("a value");
  if (word == "tensor" || word == "tuple")
    return {.kind = Kind::kType, .type = ParseType()};
  lexer_.Word();
  if (word == "array") {
    if (lexer_.Expect('<')) lexer_.Word();
    lexer_.Try(':');
    absl::InlinedVector<Entry, 8> items;
    lexer_.ListUntil('>', [&] {
      const std::string_view text =
          lexer_.PeekWord().empty() ? lexer_.Number() : lexer_.Word();
      items.push_back({{}, arena_.New(Node{Kind::kNumber, text, text})});
    });
    return ListOf(items);
  }
  if (lexer_.Peek() != '<' && (word != "loc" || lexer_.Peek() != '('))
    return {.kind = word == "unit" ? Kind::kUnit : Kind::kWord, .value = word};
  const std::string_view contents = lexer_.Bracketed();
  if (word != "dense" && word != "dense_resource" && word != "opaque" &&
      word != "sparse")
    return {.kind = Kind::kOpaque};
  lexer_.Expect(':');
  return {.kind = Kind::kElements, .value = contents, .type = ParseType()};
}

std::string_view Parser::ParseString() {
  const std::string_view contents = lexer_.String();
  return contents.find('\\') == std::string_view::npos
             ? contents
             : arena_.CopyText(Unescaped(contents));
}

std::string_view Parser::ParseSymbol() {
  std::string_view name;
  do {
    const bool is_quoted =
        lexer_.Peek() == '@' && lexer_.cursor()[1] == '"' && lexer_.Try('@');
    name = is_quoted ? ParseString() : lexer_.Name('@');
    if (!is_quoted && !name.empty()) name.remove_prefix(1);
  } while (lexer_.Try("::"));
  return name;
}

}  // namespace hlo::internal::stablehlo
