#include "hlo/analysis/collectives/internal/endpoints.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "hlo/analysis/facts/call_targets.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/ir/semantics.h"

namespace hlo::internal {
namespace {

// Chains of any length, which many could share, would take quadratic time.
constexpr int kMostLinks = 48;

// Whether it gives the values of its first operand, or some of them, again.
bool KeepsValues(Instruction instruction) {
  const CostRules& rules = CostRulesOf(instruction);
  const Opcode opcode = instruction.opcode();
  if (instruction.operands().empty() || IsCollective(opcode)) return false;
  return !MovesData(rules.data) || rules.data == DataRule::kSlice ||
         rules.data == DataRule::kCopy || opcode == Opcode::kConvert ||
         IsMarker(instruction) || AsyncRoleOf(opcode) > AsyncRole::kStart ||
         (instruction.operands().size() == 1 && opcode != Opcode::kUnknown &&
          rules.work == WorkRule::kPlain && !IsElementwise(opcode));
}

// Follows a value back, through tuples and callees, while it stays the same.
class SourceWalk {
 public:
  explicit SourceWalk(Instruction start) : value_(start) {}

  std::optional<Instruction> FindArgument() {
    for (int i = 0; i < kMostLinks; ++i) {
      if (value_.opcode() == Opcode::kParameter && value_.parent().is_entry())
        return value_;
      if (!Step()) break;
    }
    return std::nullopt;
  }

 private:
  bool Step() {
    const DataRule data = CostRulesOf(value_).data;
    if (data == DataRule::kParameter) return LeaveCallee();
    if (const Computation* callee = value_.Get(attr::kCalls);
        callee != nullptr && value_.opcode() == Opcode::kFusion) {
      entered_.push_back(value_);
      value_ = callee->root();
      return true;
    }
    if (data == DataRule::kElement)
      elements_.push_back(*value_.Get(attr::kIndex));
    if (data != DataRule::kTuple) return KeepsValues(value_) && Take(value_, 0);
    if (elements_.empty()) return false;
    const int64_t element = elements_.back();
    elements_.pop_back();
    return Take(value_, element);
  }

  bool LeaveCallee() {
    const int64_t number = *value_.Get(attr::kParameterNumber);
    if (!entered_.empty()) {
      const Instruction fusion = entered_.back();
      entered_.pop_back();
      return Take(fusion, number);
    }
    const auto callers = value_.parent().callers();
    if (callers.size() != 1) return false;
    const CalleeRole role = CalleeRoleOf(callers[0].opcode());
    if (role == CalleeRole::kLoop && !IsCarriedUnchanged()) return false;
    return role != CalleeRole::kBranch && Take(callers[0], number);
  }

  // Whether a loop's body gives the wanted element of its state back as it is.
  bool IsCarriedUnchanged() const {
    const Instruction root = value_.parent().root();
    if (elements_.empty() || root.opcode() != Opcode::kTuple ||
        static_cast<size_t>(elements_.back()) >= root.operands().size())
      return false;
    const Instruction carried = root.operands()[elements_.back()];
    const int64_t* index = carried.Get(attr::kIndex);
    return index != nullptr && *index == elements_.back() &&
           carried.operands()[0] == value_;
  }

  bool Take(Instruction user, int64_t number) {
    if (static_cast<size_t>(number) >= user.operands().size()) return false;
    value_ = user.operands()[number];
    return true;
  }

  Instruction value_;
  std::vector<Instruction> entered_;
  // These are the elements that are yet to be taken of tuples.
  std::vector<int64_t> elements_;
};

}  // namespace

std::optional<Instruction> ArgumentMovedBy(Instruction collective) {
  if (collective.operands().empty()) return std::nullopt;
  return SourceWalk(collective.operands()[0]).FindArgument();
}

std::optional<Instruction> FirstConsumerOf(Instruction collective) {
  Instruction value = collective;
  for (int i = 0; i < kMostLinks && !value.users().empty(); ++i) {
    value = value.users()[0];
    if (value.opcode() == Opcode::kTuple) break;
    if (!KeepsValues(value)) return value;
  }
  return std::nullopt;
}

}  // namespace hlo::internal
