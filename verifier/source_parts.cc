#include "hlo/verifier/internal/source_parts.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "hlo/base/source.h"
#include "hlo/infer/internal/fault.h"
#include "hlo/lexer/lexer.h"

namespace hlo::internal {
namespace {

// Steps through a range, taking a bracket and all that it encloses as one item.
class ItemScanner {
 public:
  ItemScanner(std::string_view text, SourceRange range)
      : lexer_(text, range.begin), end_(range.end) {}

  bool AtEnd() const { return lexer_.AtEnd() || offset() >= end_; }
  bool At(char c) const { return !AtEnd() && lexer_.At(c); }
  std::string_view PeekWord() const { return lexer_.PeekWord(); }
  std::string_view PeekKey() const { return lexer_.PeekKey(); }
  uint32_t offset() const { return lexer_.OffsetOf(lexer_.cursor()); }

  SourceRange Next() {
    SourceRange item = {offset(), offset()};
    for (size_t depth = 0; !AtEnd();) {
      if (At('(') || At('[') || At('{')) ++depth;
      if (depth > 0 && (At(')') || At(']') || At('}'))) --depth;
      item.end = lexer_.Next().range.end;
      if (depth == 0) break;
    }
    return item;
  }

  // The items before the next comma, which is skipped.
  SourceRange NextListEntry() {
    SourceRange entry = {offset(), offset()};
    while (!AtEnd() && !At(',')) entry.end = Next().end;
    if (!AtEnd()) Next();
    return entry;
  }

 private:
  Lexer lexer_;
  uint32_t end_;
};

// `name = shape opcode(operands)`, of which the first two may be left out.
struct Outline {
  std::optional<SourceRange> shape;
  SourceRange opcode;
  SourceRange operands;  // Inside the parentheses.
};

Outline OutlineOf(std::string_view text, SourceRange instruction) {
  ItemScanner scanner(text, instruction);
  Outline outline = {.opcode = instruction};
  while (!scanner.AtEnd()) {
    if (scanner.At('=')) {
      scanner.Next();
      outline.shape.reset();
      continue;
    }
    const std::string_view word = scanner.PeekWord();
    const SourceRange item = scanner.Next();
    // `b(` opens the shape of a buffer.
    if (!word.empty() && word != "b" && scanner.At('(')) {
      const SourceRange list = scanner.Next();
      outline.opcode = item;
      outline.operands = {list.begin + 1, list.end - 1};
      break;
    }
    outline.shape = {outline.shape.value_or(item).begin, item.end};
  }
  return outline;
}

SourceRange FindOperand(std::string_view text, const Outline& outline,
                        size_t number) {
  ItemScanner scanner(text, outline.operands);
  for (size_t i = 0; i < number && !scanner.AtEnd(); ++i) {
    scanner.NextListEntry();
  }
  return scanner.AtEnd() ? outline.opcode : scanner.NextListEntry();
}

std::optional<SourceRange> FindWritten(std::string_view text, SourceRange owner,
                                       std::string_view name) {
  for (ItemScanner scanner(text, owner); !scanner.AtEnd();) {
    const bool is_it = scanner.PeekKey() == name;
    const SourceRange entry = scanner.NextListEntry();
    if (is_it) return entry;
  }
  return std::nullopt;
}

}  // namespace

SourceRange FindPart(std::string_view text, SourceRange instruction,
                     Part part) {
  if (part.kind == Part::Kind::kName) {
    return ItemScanner(text, instruction).Next();
  }
  const Outline outline = OutlineOf(text, instruction);
  switch (part.kind) {
    case Part::Kind::kShape:
      return outline.shape.value_or(outline.opcode);
    case Part::Kind::kOperand:
      return FindOperand(text, outline, part.operand);
    case Part::Kind::kAttribute:
      return FindWritten(text, instruction, part.attribute)
          .value_or(outline.opcode);
    default:
      return outline.opcode;
  }
}

SourceRange FindAttribute(std::string_view text, SourceRange header,
                          std::string_view name) {
  return FindWritten(text, header, name)
      .value_or(ItemScanner(text, header).Next());
}

}  // namespace hlo::internal
