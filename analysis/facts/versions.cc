#include "hlo/analysis/facts/versions.h"

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "hlo/analysis/facts/allocation.h"
#include "hlo/analysis/facts/call_targets.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"

namespace hlo::internal {
namespace {

// Walks back from the outputs, through all that keeps each element in its
// place.
class VersionWalk {
 public:
  explicit VersionWalk(const Module& module)
      : is_updated_(module.entry().parameters().size()),
        steps_left_(kStepsForEach *
                    static_cast<int64_t>(module.instruction_count())) {
    const Instruction root = module.entry().root();
    if (!root.shape().is_tuple()) Visit(root, kWhole);
    for (int64_t i = 0;
         i < std::ssize(root.shape().tuple_shapes()) && steps_left_ > 0; ++i)
      Visit(root, i);
  }

  std::vector<bool> Run() && {
    while (!waiting_.empty() && steps_left_ > 0) {
      const auto [value, index] = waiting_.back();
      waiting_.pop_back();
      StepBack(value, index);
    }
    return std::move(is_updated_);
  }

 private:
  // A value is an array, or else one element of a tuple.
  static constexpr int64_t kWhole = -1;
  // Many loops may share a wide body, which would take quadratic time.
  static constexpr int64_t kStepsForEach = 32;

  void Visit(Instruction value, int64_t index) {
    --steps_left_;
    if (seen_.emplace(value, index).second) waiting_.emplace_back(value, index);
  }

  void VisitOperand(Instruction user, size_t position, int64_t index) {
    if (position < user.operands().size())
      Visit(user.operands()[position], index);
  }

  void StepBack(Instruction value, int64_t index) {
    const Opcode opcode = value.opcode();
    if (opcode == Opcode::kParameter) return StepToCallers(value, index);
    if (opcode == Opcode::kTuple) return VisitOperand(value, index, kWhole);
    if (opcode == Opcode::kGetTupleElement)
      return VisitOperand(value, 0, *value.Get(attr::kIndex));
    if (opcode == Opcode::kFusion || CalleesAllocate(value)) {
      for (const Computation callee : value.callees())
        Visit(callee.root(), index);
      if (opcode == Opcode::kWhile) VisitOperand(value, 0, index);
    } else if (UpdatedOperandCount(value) > 0) {
      VisitOperand(value, index == kWhole ? 0 : index, kWhole);
    } else if (IsElementwise(opcode) || opcode == Opcode::kReshape ||
               AllocationOf(value) == Allocation::kAlias || IsMarker(value)) {
      for (const Instruction operand : value.operands()) Visit(operand, index);
    }
  }

  void StepToCallers(Instruction parameter, int64_t index) {
    const auto number =
        static_cast<size_t>(*parameter.Get(attr::kParameterNumber));
    if (parameter.parent().is_entry() && number < is_updated_.size())
      is_updated_[number] = true;
    for (const Instruction caller : parameter.parent().callers()) {
      if (caller.opcode() != Opcode::kConditional) {
        VisitOperand(caller, number, index);
        continue;
      }
      for (size_t branch = 1; branch < caller.operands().size(); ++branch)
        VisitOperand(caller, branch, index);
    }
  }

  std::vector<bool> is_updated_;
  int64_t steps_left_;
  absl::flat_hash_set<std::pair<Instruction, int64_t>> seen_;
  std::vector<std::pair<Instruction, int64_t>> waiting_;
};

}  // namespace

std::vector<bool> FindUpdatedArguments(const Module& module) {
  return VersionWalk(module).Run();
}

}  // namespace hlo::internal
