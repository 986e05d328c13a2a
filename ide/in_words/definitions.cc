// What a name in the text stands for, and what uses it.

#include <cstddef>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hlo/analysis/facts/blame.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/ide/checking.h"
#include "hlo/ide/in_words/in_words.h"
#include "hlo/ide/symbols.h"
#include "hlo/ir/internal/written_opcode.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/parser/source_map/source_map.h"
#include "hlo/shape/brief_text.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {
namespace {

std::string ShapeInFull(const Shape& shape) {
  return shape.is_tuple() ? BriefShapeText(shape) : shape.ToString();
}

std::string InstructionInFull(const SourceMap& map, const SourceNode& node) {
  const Instruction instruction = *node.instruction();
  const Shape* shape = KnownShapeOf(instruction);
  const SourceNode* opcode = node.Child(SourceNode::Kind::kOpcode);
  std::string text = Cat(" = ", shape ? ShapeInFull(*shape) + " " : "",
                         opcode ? ParsedText(map, opcode->range()) : "");
  if (const SourceNode* literal = node.Child(SourceNode::Kind::kLiteral)) {
    constexpr size_t kLongestLiteral = 60;
    const std::string_view value = ParsedText(map, literal->range());
    return Cat(text, value.size() <= kLongestLiteral ? value : "(...)");
  }
  if (instruction.opcode() == Opcode::kUnknown) return text;
  const auto name = [](Instruction operand) { return operand.name(); };
  return Cat(text, "(", BriefList(instruction.operands(), name, 4), ")");
}

std::string SignatureInBrief(const SourceMap& map, Computation computation) {
  if (HasSyntaxError(map)) return "";
  const auto shape = [](Instruction each) {
    return Cat(each.name(), ": ", BriefShapeText(each.shape()));
  };
  return Cat(" (", BriefList(computation.parameters(), shape, 3), ") -> ",
             BriefShapeText(computation.root().shape()));
}

void ExplainUses(const SourceMap& map, const SourceNode& definition,
                 Facts& facts) {
  std::vector<const SourceNode*> users;
  for (const SourceRange use : FindOccurrences(map, definition)) {
    const SourceNode* user =
        Enclosing(map.At(use.begin), SourceNode::Kind::kInstruction);
    if (user != nullptr && user != definition.parent() && user->instruction() &&
        (users.empty() || users.back() != user)) {
      users.push_back(user);
    }
  }
  const std::string names = BriefList(users, [](const SourceNode* user) {
    return user->instruction()->name();
  });
  if (const std::optional<Instruction> instruction = definition.instruction()) {
    const char* none = instruction->is_root() ? "none: it is the root" : "none";
    facts.push_back({"users", users.empty() ? none : names});
  } else if (definition.computation()) {
    facts.push_back({"body", DefinitionInBrief(definition)});
    if (!users.empty()) facts.push_back({"callers", names});
  }
}

// A callee with a syntax error may lack anything, so its caller gets no cost.
void ExplainCost(const SourceMap& map, const SourceNode& definition,
                 CostModel& costs, Facts& facts) {
  const std::optional<Instruction> instruction = definition.instruction();
  const bool is_alone = instruction && instruction->callees().empty() &&
                        instruction->opcode() != Opcode::kUnknown;
  if (!is_alone && HasSyntaxError(map)) return;
  if (!instruction && !definition.computation()) return;
  const Cost cost = instruction ? costs.Of(*instruction)
                                : costs.Of(*definition.computation());
  if (!IsFree(cost)) facts.push_back({"cost", cost.ToString()});
}

}  // namespace

std::string DefinitionInBrief(const SourceNode& definition) {
  if (const std::optional<Computation> computation = definition.computation()) {
    return Cat(computation->is_entry() ? "entry, " : "",
               Counted(std::ssize(computation->instructions()), "instruction"));
  }
  const std::optional<Instruction> instruction = definition.instruction();
  const Shape* shape = instruction ? KnownShapeOf(*instruction) : nullptr;
  if (shape == nullptr) return "";
  return Cat(BriefShapeText(*shape), " ", WrittenOpcode(*instruction));
}

std::string DefinitionInFull(const SourceMap& map,
                             const SourceNode& definition) {
  const SourceNode& owner = *definition.parent();
  const SourceNode* keyword = owner.Child(SourceNode::Kind::kKeyword);
  const std::string name =
      Cat(keyword ? Cat(ParsedText(map, keyword->range()), " ") : "",
          ParsedText(map, definition.range()));
  if (owner.instruction()) return name + InstructionInFull(map, owner);
  if (owner.computation())
    return name + SignatureInBrief(map, *owner.computation());
  return Cat("HloModule ", name);
}

std::optional<Instruction> ExplainDefinition(CheckedText& text,
                                             const SourceNode& definition,
                                             Facts& facts) {
  const SourceMap& map = *text.MapAt(definition.range().begin);
  const std::optional<Instruction> instruction = definition.instruction();
  if (instruction) {
    if (const Shape* shape = KnownShapeOf(*instruction))
      ExplainSize(*shape, facts);
    ExplainSharding(*instruction, facts);
    ExplainGroups(*instruction, facts);
  }
  ExplainCost(map, definition, text.costs, facts);
  ExplainUses(map, definition, facts);
  if (!instruction) return std::nullopt;
  ExplainOpcodeInBrief(instruction->opcode(), facts);
  const Instruction blamed = BlamedInstruction(*instruction);
  if (blamed != *instruction)
    facts.push_back(
        {"metadata", Cat("none; below is that of ", blamed.name())});
  return blamed;
}

}  // namespace hlo::internal
