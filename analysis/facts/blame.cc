#include "hlo/analysis/facts/blame.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "hlo/analysis/facts/calls.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/analysis/facts/saved_values.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/cost_rules.h"
#include "hlo/ir/internal/stack_frames.h"
#include "hlo/ir/metadata.h"
#include "hlo/ir/module.h"
#include "hlo/ir/semantics.h"
#include "hlo/report/report.h"

namespace hlo::internal {
namespace {

bool HasProvenance(Instruction instruction) {
  return !instruction.op_name().empty() || InnermostFrame(instruction);
}

// Returns the fusion or async-start that runs it. A parameter is not run.
std::optional<Instruction> WrapperOf(Instruction instruction) {
  const Computation parent = instruction.parent();
  if (parent.is_entry() || instruction.opcode() == Opcode::kParameter ||
      parent.callers().empty() || !WrapsCallee(parent.callers()[0])) {
    return std::nullopt;
  }
  return parent.callers()[0];
}

// Returns the next instruction to ask, for one that has no metadata.
std::optional<Instruction> StandIn(Instruction instruction) {
  if (const Computation* callee = instruction.Get(attr::kCalls)) {
    // Many fusions may share the callee, so only a few near its root are tried.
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

Instruction BlamedInstruction(Instruction instruction) {
  if (const auto maker = MakerOfSavedValue(instruction)) return *maker;
  // Chains of any length, which many could share, would take quadratic time.
  constexpr int kMostSteps = 6;
  Instruction outermost = instruction;
  for (int i = 0; i < kMostSteps && !HasProvenance(outermost); ++i) {
    const std::optional<Instruction> wrapper = WrapperOf(outermost);
    if (!wrapper) break;
    outermost = *wrapper;
  }
  std::optional<Instruction> candidate = outermost;
  for (int i = 0; i < kMostSteps && candidate; ++i) {
    if (HasProvenance(*candidate)) return *candidate;
    candidate = StandIn(*candidate);
  }
  return instruction;
}

std::optional<StackFrame> BlamedFrame(Instruction instruction) {
  return InnermostFrame(BlamedInstruction(instruction));
}

std::string_view BriefFileName(std::string_view path) {
  size_t slash = path.rfind('/');
  if (slash != std::string_view::npos && slash > 0)
    slash = path.rfind('/', slash - 1);
  return path.substr(slash + 1);
}

std::string BriefSourceText(const StackFrame& frame) {
  return Cat(BriefFileName(frame.file), ":", frame.line);
}

std::string SourceLabel(Instruction instruction) {
  const Instruction blamed = BlamedInstruction(instruction);
  const std::optional<StackFrame> frame = InnermostFrame(blamed);
  return frame ? BriefSourceText(*frame) : std::string(blamed.op_name());
}

Value BlamedLine(Instruction instruction) {
  const std::optional<StackFrame> frame = BlamedFrame(instruction);
  return frame ? Cat(frame->file, ":", frame->line) : Value();
}

Record IdentityOf(Instruction instruction) {
  return {{"name", instruction.name()},
          {"computation", instruction.parent().name()},
          {"op_name", BlamedInstruction(instruction).op_name()},
          {"source", BlamedLine(instruction)}};
}

}  // namespace hlo::internal
