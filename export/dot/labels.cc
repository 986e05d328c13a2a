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
#include "hlo/ir/internal/written_opcode.h"
#include "hlo/ir/literal.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/printer/printer.h"
#include "hlo/shape/internal/brief_text.h"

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
  const Opcode opcode =
      instruction.async_wrapped().value_or(instruction).opcode();
  constexpr std::string_view kRed = "#f8c4c0";
  if (IsCollective(opcode)) return kRed;
  switch (opcode) {
    case Opcode::kAllGatherDone:
    case Opcode::kAllReduceDone:
    case Opcode::kCollectivePermuteDone:
    case Opcode::kInfeed:
    case Opcode::kOutfeed:
    case Opcode::kRecv:
    case Opcode::kRecvDone:
    case Opcode::kSend:
    case Opcode::kSendDone:
      return kRed;
    case Opcode::kConstant:
    case Opcode::kIota:
    case Opcode::kParameter:
      return "#ffe3b3";  // Orange.
    case Opcode::kCholesky:
    case Opcode::kConvolution:
    case Opcode::kDot:
    case Opcode::kFft:
    case Opcode::kRaggedDot:
    case Opcode::kScaledDot:
    case Opcode::kTriangularSolve:
      return "#b9d7fa";  // Blue.
    case Opcode::kReduce:
    case Opcode::kReduceWindow:
    case Opcode::kSelectAndScatter:
    case Opcode::kSort:
    case Opcode::kTopK:
      return "#dccbf4";  // Purple.
    case Opcode::kBroadcast:
    case Opcode::kConcatenate:
    case Opcode::kCopy:
    case Opcode::kCopyDone:
    case Opcode::kCopyStart:
    case Opcode::kDynamicReshape:
    case Opcode::kDynamicSlice:
    case Opcode::kDynamicUpdateSlice:
    case Opcode::kGather:
    case Opcode::kPad:
    case Opcode::kReshape:
    case Opcode::kReverse:
    case Opcode::kScatter:
    case Opcode::kSlice:
    case Opcode::kTranspose:
      return "#c9e9c6";  // Green.
    case Opcode::kCall:
    case Opcode::kConditional:
    case Opcode::kCustomCall:
    case Opcode::kFusion:
    case Opcode::kMap:
    case Opcode::kScan:
    case Opcode::kWhile:
      return "#fff3a6";  // Yellow.
    default:
      return IsElementwise(opcode) ? "#ffffff" : "#e6e6e6";
  }
}

}  // namespace hlo::internal
