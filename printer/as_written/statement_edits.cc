// The changes inside one header, computation or instruction, from left to
// right.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/base/strings.h"
#include "hlo/builder/builder.h"
#include "hlo/infer/infer.h"
#include "hlo/ir/internal/written_opcode.h"
#include "hlo/lexer/lexer.h"
#include "hlo/printer/as_written/internal/minimal_printer.h"

namespace hlo::internal {
namespace {

bool Holds(absl::Span<const Attribute> attributes, Attribute attribute) {
  return std::ranges::find(attributes, attribute) != attributes.end();
}

const Attribute* Namesake(absl::Span<const Attribute> attributes,
                          Attribute attribute) {
  const auto found =
      std::ranges::find(attributes, attribute.name(), &Attribute::name);
  return found == attributes.end() ? nullptr : &*found;
}

// Not so if it was filled in, or converted from an attribute of another year.
bool IsWritten(Attribute attribute, const SourceNode& owner,
               SourceNode::Kind kind) {
  return std::ranges::any_of(owner.children(), [&](const SourceNode* child) {
    return child->kind() == kind && child->attribute() == attribute;
  });
}

bool LosesUnwritten(const SourceNode& owner, absl::Span<const Attribute> before,
                    absl::Span<const Attribute> after) {
  return std::ranges::any_of(before, [&](Attribute old) {
    return !Holds(after, old) &&
           !IsWritten(old, owner, SourceNode::Kind::kAttribute);
  });
}

bool InfersItsShape(Instruction instruction) {
  std::vector<Shape> operands;
  for (const Instruction operand : instruction.operands())
    operands.push_back(operand.shape());
  const absl::StatusOr<Shape> shape = InferShape(
      instruction.opcode(), operands, Attributes(instruction.attributes()));
  return shape.ok() && *shape == instruction.shape();
}

// An async update or done may repeat what its start does and is given.
bool RepeatsAnotherStart(Instruction link, const SourceNode& node,
                         const SourceMap& map) {
  if (!IsAsync(link.opcode()) || link.opcode() == Opcode::kAsyncStart)
    return false;
  const std::string_view opcode =
      map.TextOf(node.Child(SourceNode::Kind::kOpcode)->range());
  if (opcode != link.opcode_name() && opcode != WrittenOpcode(link))
    return true;
  const Instruction start =
      Access::Handle(Access::Record(link)
                         .parent->module->async_starts.find(link.id())
                         ->second);
  return std::ranges::any_of(node.children(), [&](const SourceNode* child) {
    const std::optional<Attribute> repeated = child->attribute();
    if (!repeated || (repeated->id() != attr::kCalls &&
                      repeated->id() != attr::kAsyncExecutionThread))
      return false;
    const auto agrees = [&](std::optional<Instruction> other) {
      const AttributeValue* value =
          other ? other->Find(repeated->id()) : nullptr;
      return value != nullptr && *value == repeated->value();
    };
    return !agrees(start) &&
           !(opcode != link.opcode_name() && agrees(link.async_wrapped()));
  });
}

// Where the last token before the comma in `gap` ends. That is its start,
// unless the parenthesis after the operands is in it.
uint32_t EndOfLastToken(const SourceMap& map, SourceRange gap) {
  Lexer lexer(SourceMapData::Of(map).module->parsed_text.text(), gap.begin);
  uint32_t end = gap.begin;
  while (lexer.OffsetOf(lexer.cursor()) < gap.end) {
    const Token token = lexer.Next();
    if (!token.Is(",")) end = token.range.end;
  }
  return end;
}

}  // namespace

void MinimalPrinter::EditHeader(const SourceNode& node) {
  const absl::Span<const Attribute> before = SourceMapData::Of(map_).attributes;
  if (IsOutdated(node) || LosesUnwritten(node, before, module_.attributes())) {
    text_.Replace(node.range(), speller_.HeaderText());
  } else {
    EditAttributes(node, before, module_.attributes());
  }
}

void MinimalPrinter::Edit(Computation computation, const SourceNode& node) {
  EditKeyword(node, "ENTRY ", computation.is_entry(),
              computation == module_.computations().back());
  const SourceNode* signature = node.Child(Kind::kSignature);
  if (signature != nullptr &&
      (changes_.HasNewSignature(computation) || IsOutdated(*signature))) {
    text_.Replace(signature->range(), speller_.SignatureText(computation));
  }
  const SourceNode& body = *node.Child(Kind::kBody);
  PrintList(computation.instructions(), body.children(),
            PastRestOfLine(map_.source().text(), body.range().begin + 1));
  if (!MustRewriteAttributes(computation, node)) return;
  std::string text;
  for (const Attribute attribute : computation.attributes()) {
    text += speller_.AttributeText(attribute, std::nullopt);
  }
  text_.Replace({body.range().end, node.range().end}, text);
}

bool MinimalPrinter::MustRewriteAttributes(Computation computation,
                                           const SourceNode& node) {
  if (computation.attributes() != changes_.OldAttributes(computation))
    return true;
  bool has_written = false;
  for (const SourceNode* child : node.children()) {
    if (child->kind() != Kind::kAttribute) continue;
    if (IsOutdated(*child)) return true;
    has_written = true;
  }
  if (has_written || computation.attributes().empty()) return false;
  // Its thread came from an async-start, which may be gone.
  if (async_starts_.empty())
    async_starts_ = EnclosingAsyncStarts(module_.computations());
  return async_starts_[computation.id()] == nullptr;
}

void MinimalPrinter::Edit(Instruction instruction, const SourceNode& node) {
  EditKeyword(node, "ROOT ", instruction.is_root(),
              instruction == instruction.parent().instructions().back());
  if (MustRewrite(instruction, node)) {
    text_.Replace(*instruction.source_range(),
                  speller_.InstructionText(instruction));
  } else if (!changes_.IsUntouched(instruction)) {
    EditShape(instruction, node);
    EditOperands(instruction, node);
    EditAttributes(node, changes_.OldAttributes(instruction),
                   instruction.attributes());
  }
}

bool MinimalPrinter::MustRewrite(Instruction instruction,
                                 const SourceNode& node) const {
  if (IsOutdated(node) || changes_.LosesShorthand(instruction) ||
      changes_.HasLostOperands(instruction) ||
      RepeatsAnotherStart(instruction, node, map_)) {
    return true;
  }
  if (changes_.IsUntouched(instruction)) return false;
  if (LosesUnwritten(node, changes_.OldAttributes(instruction),
                     instruction.attributes()))
    return true;
  // What was filled in followed from the shapes, as does how a value is read.
  return changes_.SeesNewShapes(instruction) &&
         std::ranges::any_of(changes_.OldAttributes(instruction),
                             [&](Attribute old) {
                               return old.id() != attr::kParameterNumber &&
                                      !IsWritten(old, node, Kind::kAttribute);
                             });
}

// The last needs no keyword.
void MinimalPrinter::EditKeyword(const SourceNode& node,
                                 std::string_view keyword, bool holds,
                                 bool is_last) {
  const SourceNode* written = node.Child(Kind::kKeyword);
  if (written == nullptr && holds && !is_last) {
    text_.Insert(node.range().begin, keyword);
  } else if (written != nullptr && !holds) {
    uint32_t end = node.Child(Kind::kDefinition)->range().begin;
    if (map_.TextOf({0, end}).ends_with('%')) --end;
    text_.Replace({written->range().begin, end}, "");
  }
}

void MinimalPrinter::EditShape(Instruction instruction,
                               const SourceNode& node) {
  if (const SourceNode* shape = node.Child(Kind::kShape)) {
    if (changes_.HasNewShape(instruction))
      text_.Replace(shape->range(), speller_.ShapeText(instruction.shape()));
  } else if (!InfersItsShape(instruction)) {
    text_.Insert(node.Child(Kind::kOpcode)->range().begin,
                 Cat(speller_.ShapeText(instruction.shape()), ' '));
  }
}

void MinimalPrinter::EditOperands(Instruction instruction,
                                  const SourceNode& node) {
  size_t index = 0;
  for (const SourceNode* child : node.children()) {
    if (child->kind() != Kind::kOperand) continue;
    const Instruction old = *child->instruction();
    const Instruction operand = instruction.operands()[index++];
    const bool has_shape = child->Child(Kind::kShape) != nullptr;
    if (operand != old || (has_shape && changes_.HasNewShape(old))) {
      text_.Replace(child->range(), speller_.OperandText(operand, has_shape));
    }
  }
}

// Each keeps its place, and what is new goes last.
void MinimalPrinter::EditAttributes(const SourceNode& node,
                                    absl::Span<const Attribute> before,
                                    absl::Span<const Attribute> after) {
  const std::optional<Instruction> owner = node.instruction();
  bool owes_metadata = owner && changes_.HasNewMetadata(*owner);
  std::vector<Attribute> placed;
  uint32_t previous_end = 0;
  for (const SourceNode* child : node.children()) {
    std::optional<std::string> text;
    const std::optional<Attribute> old =
        child->kind() == Kind::kAttribute ? child->attribute() : std::nullopt;
    if (child->kind() == Kind::kMetadata &&
        std::exchange(owes_metadata, false)) {
      text = speller_.MetadataText(*owner);
    } else if (old && !Holds(after, *old)) {
      const Attribute* now = Namesake(after, *old);
      if (now != nullptr && !Holds(before, *now)) placed.push_back(*now);
      if (now == nullptr
              ? Holds(before, *old)
              : !Holds(before, *now) && now->value() != old->value()) {
        text = now == nullptr ? "" : speller_.AttributeText(*now, owner);
      }
    }
    if (text && text->empty()) {
      text_.Replace({EndOfLastToken(map_, {previous_end, child->range().begin}),
                     child->range().end},
                    "");
    } else if (text) {
      text_.Replace(child->range(),
                    text->substr(std::string_view(", ").size()));
    }
    previous_end = child->range().end;
  }
  for (const Attribute attribute : after) {
    if (Holds(before, attribute) || Holds(placed, attribute)) continue;
    text_.Insert(node.range().end, speller_.AttributeText(attribute, owner));
  }
  if (owes_metadata)
    text_.Insert(node.range().end, speller_.MetadataText(*owner));
}

}  // namespace hlo::internal
