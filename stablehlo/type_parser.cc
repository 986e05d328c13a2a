// Types, each of which is a shape with the default layout.

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/types/span.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"
#include "hlo/shape/element_type.h"
#include "hlo/shape/layout.h"
#include "hlo/shape/shape.h"
#include "hlo/stablehlo/internal/parser.h"

namespace hlo::internal::stablehlo {

std::optional<ElementType> ElementTypeSpelt(std::string_view word) {
  if (word == "i1" || word == "ui1") return ElementType::kPred;
  if (word == "index") return ElementType::kS64;
  if (word.starts_with('f') || word == "bf16")
    return ElementTypeFromName(absl::AsciiStrToLower(ToAbsl(word)));
  if (word.starts_with("ui") || word.starts_with("si"))
    return ElementTypeFromName(Cat(word[0], word.substr(2)));
  return word.starts_with('i') ? ElementTypeFromName(Cat("s", word.substr(1)))
                               : std::nullopt;
}

// After an error it gives the empty tuple, and so never null.
const Shape* Parser::Keep(absl::StatusOr<Shape> shape, const char* start) {
  if (!shape.ok())
    lexer_.Fail(DiagnosticCode::kMalformedShape, lexer_.Since(start),
                std::string(shape.status().message()));
  return &shapes_.emplace_back(std::move(shape).value_or(Shape()));
}

const Shape* Parser::ParseType() {
  // Nearly every type is a short run of letters and digits, in one pair of
  // brackets.
  constexpr size_t kLongestShared = 64;
  const char* start = lexer_.cursor();
  size_t size = 0;
  while (size < kLongestShared && start[size] > ' ' && start[size] != '>' &&
         start[size] != ',' && start[size] != ')')
    ++size;
  while (start[size] == '>' && size < kLongestShared) ++size;
  const Spelling spelling({start, size});
  if (const Shape* const* known = types_.Find(spelling)) {
    lexer_.Advance(size);
    return *known;
  }
  const Nesting nesting(*this);
  const Shape* type = Keep(faults_.ok() ? ParseNewType() : Shape(), start);
  if (faults_.ok() && lexer_.Since(start).size() == size &&
      (start[size - 1] == '>' || lexer_.Peek() != '<'))
    types_.Insert(spelling, type);
  return type;
}

absl::StatusOr<Shape> Parser::ParseNewType() {
  if (lexer_.Peek() == '!') return ParseDialectType();
  if (lexer_.TryWord("tensor")) return ParseTensor();
  if (lexer_.TryWord("memref")) {
    const absl::StatusOr<Shape> array = ParseTensor();
    return array.ok() ? MakeBufferShape(*array) : array;
  }
  if (!lexer_.TryWord("tuple"))
    return MakeScalarShape(ParseElementType().value_or(ElementType::kPred));
  std::vector<Shape> elements;
  lexer_.List('<', '>', [&] { elements.push_back(*ParseType()); });
  return MakeTupleShape(std::move(elements));
}

absl::StatusOr<Shape> Parser::ParseTensor() {
  DimensionVector sizes;
  DynamicDimensions dynamic;
  const char* first = lexer_.cursor();
  lexer_.Expect('<');
  if (lexer_.Peek() == '*')
    lexer_.Fail(DiagnosticCode::kMalformedShape, {lexer_.cursor(), 1},
                "HLO has no tensor of unknown rank");
  while (absl::ascii_isdigit(lexer_.Peek()) || lexer_.Peek() == '?') {
    dynamic.push_back(lexer_.Try('?'));
    sizes.push_back(Shape::kUnbounded);
    const char* start = lexer_.cursor();
    size_t size = 0;
    while (!dynamic.back() && absl::ascii_isdigit(start[size])) ++size;
    if (size > 0 &&
        !absl::SimpleAtoi(ToAbsl(lexer_.Advance(size)), &sizes.back()))
      lexer_.Fail(DiagnosticCode::kNumberOutOfRange, {start, size},
                  "this is no integer of 64 bits");
    lexer_.Expect('x');
  }
  const ElementType type = ParseElementType().value_or(ElementType::kPred);
  if (lexer_.Try(',')) ApplyBounds(sizes, dynamic);
  if (absl::c_linear_search(sizes, Shape::kUnbounded))
    faults_.Warn(DiagnosticCode::kCannotConvert, lexer_.Since(first),
                 "a size here is symbolic, which XLA refuses and no figure can "
                 "count; lower the function with fixed sizes");
  lexer_.Expect('>');
  return MakeArrayShape(type, sizes, Layout::Descending(std::ssize(sizes)),
                        dynamic);
}

// Reads `#stablehlo.bounds<4, ?>`, or the older `#mhlo.type_extensions<bounds =
// [4, ?]>`.
void Parser::ApplyBounds(DimensionVector& sizes, DynamicDimensions& dynamic) {
  const std::string_view text = ParseValue()->text;
  const size_t start = text.find_first_of("<[", text.find("bounds"));
  if (start == std::string_view::npos)
    return lexer_.Fail(DiagnosticCode::kMalformedShape, text,
                       "HLO has no encoding of a tensor but its bounds");
  Lexer bounds(&text[start + 1], faults_);
  for (size_t i = 0; i < sizes.size() && (i == 0 || bounds.Expect(',')); ++i) {
    const int64_t bound = bounds.Try('?') ? -1 : bounds.Integer();
    if (dynamic[i] && bound >= 0) sizes[i] = bound;
  }
}

std::optional<ElementType> Parser::ParseElementType() {
  if (lexer_.Peek() == '!') {
    const Shape* aliased = ParseType();
    if (!aliased->is_scalar())
      lexer_.FailExpected("an element type before this");
    return aliased->is_scalar() ? std::optional(aliased->element_type())
                                : std::nullopt;
  }
  if (lexer_.PeekWord().empty()) lexer_.FailExpected("a type");
  const char* start = lexer_.cursor();
  std::optional<ElementType> type = ElementTypeSpelt(lexer_.Word());
  if (lexer_.Since(start) == "complex" && lexer_.Expect('<')) {
    if (lexer_.TryWord("f32")) type = ElementType::kC64;
    if (!type && lexer_.TryWord("f64")) type = ElementType::kC128;
    if (type) lexer_.Expect('>');
  }
  if (!type)
    lexer_.Fail(DiagnosticCode::kUnknownType, lexer_.Since(start),
                Cat("HLO has no type like this ", Quoted(lexer_.Since(start))));
  return type;
}

absl::StatusOr<Shape> Parser::ParseDialectType() {
  const std::string_view name = lexer_.Name('!');
  if (const auto alias = aliases_.find(name); alias != aliases_.end()) {
    if (alias->second->kind == Node::Kind::kType) return *alias->second->type;
    if (const auto type = ElementTypeSpelt(alias->second->value))
      return MakeScalarShape(*type);
  }
  if (name == "!stablehlo.token" || name == "!mhlo.token")
    return MakeTokenShape();
  if (name == "!stablehlo.future") {
    std::vector<Shape> results;
    lexer_.List('<', '>', [&] { results.push_back(*ParseType()); });
    return results.size() == 1 ? results[0]
                               : MakeTupleShape(std::move(results));
  }
  if (name.starts_with("!vhlo.")) {
    lexer_.Fail(DiagnosticCode::kNotHlo, name, kVhloAdvice);
  } else if (name.starts_with("!quant.")) {
    lexer_.Fail(
        DiagnosticCode::kUnknownType, name,
        "this is a quantized type, which HLO lacks; `stablehlo-opt "
        "--stablehlo-legalize-quant-to-math` gives text with plain types");
  }
  lexer_.Fail(DiagnosticCode::kUnknownType, name,
              Cat("HLO has no type like this ", Quoted(name)));
  return Shape();
}

void Parser::ParseTypeList(Types& types) {
  do {
    types.push_back(ParseType());
  } while (lexer_.Try(','));
}

void Parser::ParseFunctionType(Types& operands, Types& results) {
  lexer_.List('(', ')', [&] { operands.push_back(ParseType()); });
  if (!lexer_.Try("->")) lexer_.FailExpected("'->'");
  if (!lexer_.Try('(')) return results.push_back(ParseType());
  lexer_.ListUntil(')', [&] { results.push_back(ParseType()); });
}

const Shape* Parser::TupleOf(absl::Span<const Shape* const> types) {
  std::vector<Shape> elements;
  for (const Shape* type : types) elements.push_back(*type);
  return Keep(MakeTupleShape(std::move(elements)), lexer_.cursor());
}

}  // namespace hlo::internal::stablehlo
