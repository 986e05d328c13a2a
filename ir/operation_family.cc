#include "hlo/ir/internal/operation_family.h"

#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/ir/semantics.h"

namespace hlo::internal {

OperationFamily FamilyOf(Instruction instruction) {
  using enum OperationFamily;
  const Opcode run = instruction.async_wrapped().value_or(instruction).opcode();
  const Opcode opcode = SynchronousForm(StartOf(run).value_or(run));
  const OpcodeInfo& info = InfoOf(opcode);
  if (info.Has(kCollective) || info.Has(kSideEffect)) return kEffect;
  if (info.arity.least == 0 && !info.arity.is_variadic) return kInput;
  if (info.callees == CalleeRole::kPerElement) return kReduction;
  if (info.callees != CalleeRole::kNone) return kCall;
  if (SchemaOf(opcode).allowed().Contains(attr::kOperandPrecision) ||
      info.rule == ShapeRule::kCholesky || info.rule == ShapeRule::kFft ||
      info.rule == ShapeRule::kTriangularSolve) {
    return kMatrix;
  }
  if (info.Has(internal::kElementwise)) return kElementwise;
  const bool makes_array =
      instruction.shape().is_array() && !info.Has(kExactResult);
  return makes_array ? kMovement : kPlumbing;
}

}  // namespace hlo::internal
