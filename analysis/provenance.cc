#include "hlo/analysis/internal/provenance.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "hlo/analysis/internal/operations.h"
#include "hlo/base/json_writer.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/cost_rules.h"
#include "hlo/ir/internal/stack_frames.h"
#include "hlo/ir/metadata.h"
#include "hlo/ir/module.h"
#include "hlo/ir/semantics.h"

namespace hlo::internal {
namespace {

std::optional<Instruction> StandIn(Instruction instruction) {
  if (const Computation* callee = instruction.Get(attr::kCalls)) {
    // Nearest the root. Many fusions may share the callee, so only a few.
    constexpr size_t kMostTried = 32;
    const auto fused = callee->instructions();
    for (size_t i = 1; i <= std::min(kMostTried, fused.size()); ++i) {
      if (HasProvenance(fused[fused.size() - i]))
        return fused[fused.size() - i];
    }
    return callee->root();
  }
  const DataRule data = CostRulesOf(instruction).data;
  const bool hands_on = data == DataRule::kCopy || !MovesData(data) ||
                        AsyncRoleOf(instruction.opcode()) == AsyncRole::kDone;
  if (!hands_on || instruction.operands().empty()) return std::nullopt;
  return instruction.operands()[0];
}

}  // namespace

bool HasProvenance(Instruction instruction) {
  return !instruction.op_name().empty() || InnermostFrame(instruction);
}

Instruction Spokesman(Instruction instruction) {
  constexpr int kMostSteps = 6;
  std::optional<Instruction> candidate = instruction;
  for (int i = 0; i < kMostSteps && candidate; ++i) {
    if (HasProvenance(*candidate)) return *candidate;
    candidate = StandIn(*candidate);
  }
  return instruction;
}

std::string BriefSourceText(const StackFrame& frame) {
  size_t slash = frame.file.rfind('/');
  if (slash != std::string_view::npos && slash > 0) {
    slash = frame.file.rfind('/', slash - 1);
  }
  return Cat(frame.file.substr(slash + 1), ":", frame.line);
}

std::string BriefOpName(std::string_view op_name, size_t width) {
  if (op_name.size() <= width) return std::string(op_name);
  op_name.remove_prefix(op_name.size() - width + 3);
  const size_t slash = op_name.find('/');
  return Cat("...",
             op_name.substr(slash == std::string_view::npos ? 0 : slash));
}

std::string BriefName(Instruction instruction) {
  return BriefOpName(instruction.name(), 28);
}

std::string SourceCell(Instruction instruction) {
  constexpr size_t kWidth = 38;
  instruction = Spokesman(instruction);
  const std::optional<StackFrame> frame = InnermostFrame(instruction);
  return frame ? BriefSourceText(*frame)
               : BriefOpName(instruction.op_name(), kWidth);
}

void WriteInstruction(Instruction instruction, JsonWriter& json) {
  json.Key("name").String(instruction.name());
  json.Key("computation").String(instruction.parent().name());
  instruction = Spokesman(instruction);
  json.Key("op_name").String(instruction.op_name()).Key("source");
  const std::optional<StackFrame> frame = InnermostFrame(instruction);
  frame ? json.String(Cat(frame->file, ":", frame->line)) : json.Null();
}

}  // namespace hlo::internal
