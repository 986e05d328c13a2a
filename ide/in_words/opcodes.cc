#include <cstddef>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "hlo/base/strings.h"
#include "hlo/ide/in_words/in_words.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/async_sugar.h"
#include "hlo/ir/internal/effective_attributes.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/internal/value_words.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/ir/semantics.h"
#include "hlo/parser/source_map/source_map.h"
#include "hlo/printer/printer.h"

namespace hlo::internal {
namespace {

constexpr std::pair<OpcodeTrait, std::string_view> kTraitWords[] = {
    {kElementwise, "elementwise"},
    {kCommutative, "commutative"},
    {kCollective, "a collective"},
    {kSideEffect, "has a side effect"},
};

constexpr std::pair<TypeFamily, std::string_view> kTypeFamilyWords[] = {
    {kPreds, "pred"},
    {kSignedIntegers, "signed integers"},
    {kUnsignedIntegers, "unsigned integers"},
    {kFloats, "floats"},
    {kComplexes, "complex numbers"},
};

// By CalleeRole.
constexpr std::string_view kCalleeRoleWords[] = {
    "",
    "run once, on the operands",
    "run as one kernel",
    "run until the done",
    "one of them is run",
    "run again and again",
    "run on scalars",
    "run as the backend decides",
};
static_assert(std::size(kCalleeRoleWords) ==
              static_cast<size_t>(CalleeRole::kOpaque) + 1);

template <typename Table>
std::string WordsForBits(const Table& table, unsigned bits) {
  std::string text;
  for (const auto& [bit, word] : table) {
    if ((bits & bit) != 0) Append(&text, text.empty() ? "" : ", ", word);
  }
  return text;
}

void ExplainOwnAttributes(Opcode opcode, Facts& facts) {
  std::string label = "attributes";
  for (const AttributeUse& use : SchemaOf(opcode).uses()) {
    if (SchemaOf(Opcode::kUnknown).allowed().Contains(use.id)) continue;
    facts.push_back({std::exchange(label, ""),
                     Cat(AttributeName(use.id), ": ", PresenceInWords(use))});
  }
}

const AttributeUse* FindUse(const SourceNode& owner, AttributeId id) {
  if (owner.computation()) return ComputationSchema().Find(id);
  const std::optional<Instruction> instruction = owner.instruction();
  if (!instruction) return ModuleSchema().Find(id);
  const AttributeUse* own = SchemaOf(instruction->opcode()).Find(id);
  const std::optional<Instruction> wrapped = instruction->async_wrapped();
  return own == nullptr && wrapped ? SchemaOf(wrapped->opcode()).Find(id) : own;
}

}  // namespace

std::string OpcodeInBrief(Opcode opcode) {
  const OpcodeInfo& info = InfoOf(opcode);
  const std::string traits = WordsForBits(kTraitWords, info.traits);
  return Cat(info.arity.is_variadic
                 ? Cat(int{info.arity.least}, " or more operands")
                 : Counted(info.arity.least, "operand"),
             traits.empty() ? "" : "; ", traits);
}

std::string PresenceInWords(const AttributeUse& use) {
  if (use.presence == Presence::kInParentheses) return "in the parentheses";
  if (use.presence == Presence::kNewer) return "optional, after jaxlib 0.10.2";
  if (use.has_default())
    return Cat("by default ", PrintValue(DefaultOf(use).value()));
  return use.is_required() ? "required" : "optional";
}

void ExplainOpcodeInBrief(Opcode opcode, Facts& facts) {
  if (opcode == Opcode::kUnknown) return;
  facts.push_back(
      {"opcode", Cat(OpcodeName(opcode), ": ", OpcodeInBrief(opcode))});
}

void ExplainOpcode(std::string_view spelling, Facts& facts) {
  Opcode opcode = OpcodeFromName(spelling).value_or(Opcode::kUnknown);
  if (opcode == Opcode::kUnknown) {
    const std::optional<AsyncSugar> sugar = FindAsyncSugar(spelling);
    if (!sugar) return;
    opcode = sugar->wrapped;
    facts.push_back({"short for", Cat("an ", OpcodeName(sugar->link), " of ",
                                      OpcodeName(opcode))});
  }
  const OpcodeInfo& info = InfoOf(opcode);
  ExplainOpcodeInBrief(opcode, facts);
  if (info.Has(kElementwise))
    facts.push_back({"takes", WordsForBits(kTypeFamilyWords, info.types)});
  facts.push_back({"result", info.Has(kInferable)
                                 ? "its shape may be left out"
                                 : "its shape must be written"});
  if (info.callees != CalleeRole::kNone) {
    facts.push_back(
        {"callees", Cat(kCalleeRoleWords[static_cast<size_t>(info.callees)])});
  }
  if (const std::optional<Opcode> done = DoneOf(opcode))
    facts.push_back({"finished by", Cat(OpcodeName(*done))});
  ExplainOwnAttributes(opcode, facts);
}

void ExplainAttribute(const SourceNode& node, Facts& facts) {
  if (!node.attribute() || node.parent() == nullptr) return;
  const AttributeId id = node.attribute()->id();
  if (const std::optional<Instruction> owner = node.parent()->instruction()) {
    if (id == attr::kSharding) return ExplainSharding(*owner, facts);
    if (id == attr::kReplicaGroups || id == attr::kSourceTargetPairs)
      return ExplainGroups(*owner, facts);
  }
  const AttributeUse* use = FindUse(*node.parent(), id);
  if (use == nullptr) return;
  facts.push_back(
      {"attribute", Cat(AttributeName(id), ": ", PresenceInWords(*use))});
  const auto words = WordsOf(AttributeKind(id));
  if (words.empty()) return;
  facts.push_back(
      {"values",
       BriefList(words, [](auto word) { return word; }, words.size())});
}

}  // namespace hlo::internal
