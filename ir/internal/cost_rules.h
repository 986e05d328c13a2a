// The columns of opcodes.def that say what an operation costs. docs/costs.md
// has the formulas.

#ifndef HLO_IR_INTERNAL_COST_RULES_H_
#define HLO_IR_INTERNAL_COST_RULES_H_

#include <cstdint>

namespace hlo::internal {

// How its arithmetic is counted.
enum class WorkRule : uint8_t {
  kPlain,  // kArithmetic if it is elementwise, and otherwise kNone.
  kNone,
  kArithmetic,
  kTranscendental,
  kBatchNormGrad,
  kBatchNormInference,
  kBatchNormTraining,
  kCholesky,
  kConvolution,
  kCustomCall,
  kDot,
  kFft,
  kReduceScatter,
  kSort,
  kTopK,
  kTriangularSolve,
  // From here on, the work is that of the callees, each run so many times.
  kCall,
  kLoop,
  kMap,
  kReduce,
  kReduceWindow,
  kScatter,
  kSelectAndScatter,
};

constexpr bool IsDoneByCallees(WorkRule rule) {
  return rule >= WorkRule::kCall;
}

// What it reads, and where its result is stored.
enum class DataRule : uint8_t {
  kWhole,      // Reads its operands, and writes new buffers.
  kCopy,       // The same, and never over an operand.
  kTranspose,  // The same, unless no element moves.
  kSlice,      // Reads only as much of its first operand as it writes.
  kUpdate,     // Writes its second operand into its first, in place.
  kScatter,    // Combines its last operands with its first, in place.
  // From here on, nothing is read or written.
  kParameter,
  kConstant,
  kTuple,
  kElement,
  kAlias,  // Is its first operand under another name.
};

constexpr bool MovesData(DataRule rule) { return rule < DataRule::kParameter; }

// How a collective's data travels among the devices of a group.
enum class WireRule : uint8_t {
  kDirect,  // A device sends all that it holds.
  kRing,    // It sends all but its own part.
  kRingTwice,
};

// What the result of an async start holds, before any context. The row of its
// done says the same.
enum class StartResult : uint8_t {
  kOperandsThenResult,
  kResultThenOperands,
  kResultThenContext,
  kOperandsThenContext,
  kResultAlone,
};

// Which operands its results may be written over, if those die there.
enum class Overwrites : uint8_t {
  kAsItsDataSays,
  kEachOperand,  // Each result goes over the operand of the same number.
  kSecondOperand,
};

struct CostRules {
  WorkRule work = WorkRule::kPlain;
  DataRule data = DataRule::kWhole;
  WireRule wire = WireRule::kDirect;
  StartResult start = StartResult::kOperandsThenResult;
  Overwrites overwrites = Overwrites::kAsItsDataSays;
};

}  // namespace hlo::internal

#endif  // HLO_IR_INTERNAL_COST_RULES_H_
