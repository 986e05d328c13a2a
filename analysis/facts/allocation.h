// Says where the arrays of an instruction's result take their memory.

#ifndef HLO_ANALYSIS_FACTS_ALLOCATION_H_
#define HLO_ANALYSIS_FACTS_ALLOCATION_H_

#include <cstdint>

#include "hlo/analysis/facts/call_targets.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/ir/semantics.h"

namespace hlo::internal {

enum class Allocation : uint8_t {
  // It makes arrays of its own.
  kOwn,
  // They are its caller's or, in the entry, the arguments.
  kParameter,
  // They are kept with the program.
  kConstant,
  // It only names its operands' arrays, as a tuple or a marker does.
  kAlias,
  // Its callees make them, running on whole arrays.
  kByCallees,
  // It is the start of an async operation, or an update or the done.
  kAsyncStart,
  kAsyncRest,
};

// Whether its callees run on whole arrays, which take memory while they do.
inline bool CalleesAllocate(Instruction instruction) {
  const CalleeRole role = CalleeRoleOf(instruction.opcode());
  // A scan's callee sees only slices.
  return role == CalleeRole::kCalled || role == CalleeRole::kAsync ||
         role == CalleeRole::kBranch || instruction.opcode() == Opcode::kWhile;
}

inline Allocation AllocationOf(Instruction instruction) {
  const AsyncRole role = AsyncRoleOf(instruction.opcode());
  if (role == AsyncRole::kStart) return Allocation::kAsyncStart;
  if (CalleesAllocate(instruction)) return Allocation::kByCallees;
  if (role != AsyncRole::kNone) return Allocation::kAsyncRest;
  const DataRule data = CostRulesOf(instruction).data;
  if (data == DataRule::kParameter) return Allocation::kParameter;
  if (data == DataRule::kConstant) return Allocation::kConstant;
  // A marker such as `Sharding` gives its operand back.
  const bool is_transparent = IsMarker(instruction) &&
                              instruction.operands().size() == 1 &&
                              FirstArray(instruction.shape()) ==
                                  FirstArray(instruction.operands()[0].shape());
  // The shards of an array take no more memory than the array.
  return is_transparent || !MovesData(data) ||
                 RoutineOf(instruction) == Routine::kToLocalShape
             ? Allocation::kAlias
             : Allocation::kOwn;
}

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_FACTS_ALLOCATION_H_
