// A rough sorting of operations, by which pictures colour them.

#ifndef HLO_IR_INTERNAL_OPERATION_FAMILY_H_
#define HLO_IR_INTERNAL_OPERATION_FAMILY_H_

#include <cstdint>

#include "hlo/ir/module.h"

namespace hlo::internal {

enum class OperationFamily : uint8_t {
  kEffect,     // Collectives, and what has a side effect.
  kInput,      // What has no operands.
  kReduction,  // What calls a computation on scalars.
  kCall,       // Any other caller.
  kMatrix,     // Products, convolutions and solvers.
  kElementwise,
  kMovement,  // What makes any other array.
  kPlumbing,  // Tuples, tokens and the like.
};

// Each link of an async chain is of the family of what it runs.
OperationFamily FamilyOf(Instruction instruction);

}  // namespace hlo::internal

#endif  // HLO_IR_INTERNAL_OPERATION_FAMILY_H_
