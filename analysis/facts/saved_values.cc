#include "hlo/analysis/facts/saved_values.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "hlo/analysis/facts/call_targets.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/cost_rules.h"
#include "hlo/ir/internal/stack_frames.h"
#include "hlo/ir/metadata.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/ir/semantics.h"

namespace hlo::internal {
namespace {

// Chains of any length, which many could share, would take quadratic time.
constexpr int kMostStepsBack = 64;

// Walks from a value to what it is made of, into and out of callees.
class ValueWalk {
 public:
  explicit ValueWalk(Instruction start) : value_(start) {}

  Instruction value() const { return value_; }
  void MoveTo(Instruction operand) { value_ = operand; }

  // Takes one step if the value only stands for another.
  bool LookThrough() {
    const DataRule data = CostRulesOf(value_).data;
    if (const Computation* callee = InlineCallee(value_)) {
      callers_.push_back(value_);
      value_ = callee->root();
    } else if (data == DataRule::kElement) {
      elements_.push_back(*value_.Get(attr::kIndex));
      value_ = value_.operands()[0];
    } else if (data == DataRule::kTuple) {
      // Of a fusion's several outputs, the first speaks for all.
      return TakeOperand(value_, elements_.empty() ? 0 : Pop(elements_));
    } else if (data == DataRule::kParameter) {
      return LeaveParameter();
    } else {
      return data == DataRule::kAlias && TakeOperand(value_, 0);
    }
    return true;
  }

 private:
  static const Computation* InlineCallee(Instruction caller) {
    const CalleeRole role = CalleeRoleOf(caller.opcode());
    if (role == CalleeRole::kFused) return caller.Get(attr::kCalls);
    if (caller.opcode() == Opcode::kWhile) return caller.Get(attr::kBody);
    return role == CalleeRole::kCalled ? caller.Get(attr::kToApply) : nullptr;
  }

  template <typename Stack>
  static typename Stack::value_type Pop(Stack& stack) {
    const auto top = stack.back();
    stack.pop_back();
    return top;
  }

  bool TakeOperand(Instruction user, int64_t number) {
    if (static_cast<size_t>(number) >= user.operands().size()) return false;
    value_ = user.operands()[number];
    return true;
  }

  // The state of the loop itself is what the trip before made.
  bool LeaveParameter() {
    if (!callers_.empty())
      return TakeOperand(Pop(callers_), *value_.Get(attr::kParameterNumber));
    value_ = value_.parent().root();
    return !std::exchange(has_gone_round_, true);
  }

  Instruction value_;
  absl::InlinedVector<Instruction, 4> callers_;
  // These are the elements that are yet to be taken of tuples.
  absl::InlinedVector<int64_t, 4> elements_;
  bool has_gone_round_ = false;
};

bool HasSameLine(Instruction a, Instruction b) {
  const std::optional<StackFrame> first = InnermostFrame(a);
  const std::optional<StackFrame> second = InnermostFrame(b);
  return first && second && first->line == second->line &&
         first->file == second->file;
}

// Whether JAX wrote it for one of the `loops`, and not the user. Its function
// for stacking keeps the line of the first scan that used it, so the name
// counts too.
bool IsPlumbing(Instruction instruction, absl::Span<const Instruction> loops) {
  return instruction.op_name().find("jit(dynamic_update_index_in_dim)") !=
             std::string_view::npos ||
         std::ranges::any_of(loops, [&](Instruction loop) {
           return HasSameLine(instruction, loop);
         });
}

// Whether it computes nothing, and only gives one array another shape or place.
bool OnlyRearranges(Instruction instruction) {
  return instruction.operands().size() == 1 &&
         (IsMarker(instruction) ||
          CostRulesOf(instruction).data == DataRule::kCopy ||
          (CostRulesOf(instruction).work == WorkRule::kPlain &&
           !IsElementwise(instruction.opcode())));
}

// Stops at the first instruction that computes under a line of the user's. One
// that only rearranges will do if there is none.
std::optional<Instruction> FindMaker(ValueWalk walk, Instruction loop) {
  absl::InlinedVector<Instruction, 2> loops = {loop};
  std::optional<Instruction> fallback;
  for (int i = 0; i < kMostStepsBack; ++i) {
    const Instruction value = walk.value();
    if (value.opcode() == Opcode::kWhile) loops.push_back(value);
    const bool has_own_line = InnermostFrame(value) &&
                              !IsPlumbing(value, loops) &&
                              value.opcode() != Opcode::kParameter &&
                              CostRulesOf(value).data != DataRule::kElement;
    if (has_own_line && !fallback) fallback = value;
    if (walk.LookThrough()) continue;
    if (has_own_line && !OnlyRearranges(value)) return value;
    // An inner loop may have saved it first.
    const bool is_update = CostRulesOf(value).data == DataRule::kUpdate;
    if (!is_update && value.operands().size() != 1) break;
    walk.MoveTo(value.operands()[is_update ? 1 : 0]);
  }
  return fallback;
}

}  // namespace

std::optional<Instruction> MakerOfSavedValue(Instruction instruction) {
  const Computation body = instruction.parent();
  const CostRules& rules = CostRulesOf(instruction);
  if ((rules.data != DataRule::kUpdate && rules.work != WorkRule::kCall) ||
      body.is_entry() || body.callers().empty() ||
      body.callers()[0].opcode() != Opcode::kWhile) {
    return std::nullopt;
  }
  const Instruction loop = body.callers()[0];
  const bool has_line = InnermostFrame(instruction).has_value();
  if (has_line && !IsPlumbing(instruction, {loop})) return std::nullopt;
  ValueWalk walk(instruction);
  for (int i = 0; i < kMostStepsBack; ++i) {
    if (walk.value().opcode() == Opcode::kParameter || !walk.LookThrough())
      break;
  }
  const Instruction update = walk.value();
  if (CostRulesOf(update).data != DataRule::kUpdate ||
      (!has_line && !IsPlumbing(update, {loop})))
    return std::nullopt;
  walk.MoveTo(update.operands()[1]);
  return FindMaker(walk, loop);
}

}  // namespace hlo::internal
