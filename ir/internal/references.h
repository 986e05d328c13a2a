// The edges of the graph that run through attributes.

#ifndef HLO_IR_INTERNAL_REFERENCES_H_
#define HLO_IR_INTERNAL_REFERENCES_H_

#include <vector>

#include "absl/functional/function_ref.h"
#include "hlo/base/internal/inlining.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

inline bool NamesCallees(AttributeId id) {
  return id != AttributeId::kUnknown &&
         (AttributeKind(id) == ValueKind::kComputation ||
          AttributeKind(id) == ValueKind::kComputationList);
}

// What a value refers to.
struct References {
  void Add(const AttributeValue& value);
  bool empty() const { return instructions.empty() && computations.empty(); }

  std::vector<Instruction> instructions;
  std::vector<Computation> computations;
};

// In the order of Instruction::callees(), names in raw text included.
void ForEachCallee(Instruction instruction,
                   absl::FunctionRef<void(Computation)> visit);

// Whether its module was read from a proto. XLA's parser loses some things that
// its loader of protos keeps.
bool IsFromProto(Instruction instruction);

// XLA parses no callees for a custom-call that constrains its operands'
// layouts.
inline bool XlaForgetsCallees(Instruction instruction) {
  return instruction.Has(attr::kOperandLayoutConstraints) &&
         !IsFromProto(instruction);
}

// Control predecessors, and instructions named in raw text. Not operands.
HLO_OUT_OF_LINE void ForEachReferencedInstruction(
    Instruction instruction, absl::FunctionRef<void(Instruction)> visit);

}  // namespace hlo::internal

#endif  // HLO_IR_INTERNAL_REFERENCES_H_
