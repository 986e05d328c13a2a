#include "hlo/export/dot/internal/labels.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "absl/strings/str_replace.h"
#include "hlo/base/strings.h"
#include "hlo/base/utf8.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/operation_family.h"
#include "hlo/ir/internal/written_opcode.h"
#include "hlo/ir/literal.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/printer/printer.h"
#include "hlo/shape/brief_text.h"

namespace hlo::internal {
namespace {

constexpr size_t kLongestDotLine = 64;

// Those that say most about what an instruction does.
constexpr AttributeId kAttributesInLabels[] = {
    attr::kBody,
    attr::kBranchComputations,
    attr::kCalls,
    attr::kCondition,
    attr::kCustomCallTarget,
    attr::kDimensions,
    attr::kDirection,
    attr::kFalseComputation,
    attr::kIndex,
    attr::kKind,
    attr::kLhsContractingDims,
    attr::kPadding,
    attr::kReplicaGroups,
    attr::kRhsContractingDims,
    attr::kSlice,
    attr::kSourceTargetPairs,
    attr::kToApply,
    attr::kTrueComputation,
    attr::kWindow,
};

std::string OperationText(Instruction instruction) {
  if (const auto* number = instruction.Get(attr::kParameterNumber)) {
    return Cat("parameter ", *number);
  }
  if (instruction.opcode() == Opcode::kConstant) {
    if (auto value = ScalarText(instruction)) return Cat("constant ", *value);
  }
  return WrittenOpcode(instruction);
}

}  // namespace

// Graphviz would expand `\N` and its like, and refuses what XML forbids.
std::string DotText(std::string_view text) {
  const std::string_view ending = text.size() > kLongestDotLine ? "..." : "";
  const std::string clipped =
      EscapeForTerminal(text.substr(0, kLongestDotLine));
  return Cat(absl::StrReplaceAll(clipped, {{"&", "&amp;"},
                                           {"<", "&lt;"},
                                           {">", "&gt;"},
                                           {"\\", "\\\\"},
                                           {"\ufffe", "?"},
                                           {"\uffff", "?"}}),
             ending);
}

std::optional<std::string> ScalarText(Instruction instruction) {
  if (instruction.opcode() == Opcode::kBroadcast) {
    instruction = instruction.operands()[0];
  }
  if (instruction.opcode() != Opcode::kConstant ||
      !instruction.shape().is_scalar()) {
    return std::nullopt;
  }
  const AttributeValue* literal = instruction.Find(attr::kLiteral);
  if (literal == nullptr) return std::nullopt;
  const std::string shape_and_value = PrintValue(*literal);
  return shape_and_value.substr(shape_and_value.find(' ') + 1);
}

std::string DotLabel(Instruction instruction) {
  std::string label = Cat("<b>", DotText(instruction.name()), "</b><br/>",
                          DotText(OperationText(instruction)), "<br/>",
                          DotText(BriefShapeText(instruction.shape())));
  for (const Attribute attribute : instruction.attributes()) {
    if (std::ranges::count(kAttributesInLabels, attribute.id()) > 0) {
      label +=
          DotRemark(Cat(attribute.name(), "=", PrintValue(attribute.value())));
    }
  }
  return label;
}

std::string DotRemark(std::string_view text) {
  return Cat(R"(<br/><font point-size="9" color="#444444">)", DotText(text),
             "</font>");
}

std::string_view DotFillColor(Instruction instruction) {
  // In the order of OperationFamily.
  constexpr const char* kColors[] = {"#f8c4c0", "#ffe3b3", "#dccbf4",
                                     "#fff3a6", "#b9d7fa", "#ffffff",
                                     "#c9e9c6", "#e6e6e6"};
  return kColors[static_cast<size_t>(FamilyOf(instruction))];
}

}  // namespace hlo::internal
