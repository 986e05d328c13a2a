// The arithmetic of one instruction, by the rule in its row of opcodes.def.

#include <bit>
#include <cstdint>
#include <optional>

#include "absl/numeric/int128.h"
#include "hlo/analysis/cost/cost.h"
#include "hlo/analysis/cost/internal/model.h"
#include "hlo/analysis/facts/call_targets.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/analysis/matrix/internal/parts.h"
#include "hlo/analysis/matrix/products.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/cost_rules.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/report/quantity.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {
namespace {

constexpr auto kUnknownOperation = ModuleCost::Gap::Kind::kOperation;

int64_t CeilLog2(Quantity value) {
  const absl::uint128 below = (value - 1).value();
  const uint64_t high = absl::Uint128High64(below);
  return static_cast<int64_t>(high != 0
                                  ? 64 + std::bit_width(high)
                                  : std::bit_width(absl::Uint128Low64(below)));
}

// Of an array, or of a tuple of arrays.
Quantity AllElementsIn(const Shape& shape) {
  if (!shape.is_tuple()) return ElementsIn(shape);
  Quantity count;
  for (const Shape& element : shape.tuple_shapes())
    count += ElementsIn(element);
  return count;
}

Quantity OperandElements(Instruction instruction) {
  Quantity count;
  for (const Instruction operand : instruction.operands()) {
    count += ElementsIn(operand.shape());
  }
  return count;
}

Work Flops(Quantity flops) { return {.cost = {.flops = flops}}; }

Work MatrixWork(Instruction instruction) {
  Work work = {.products = MatrixProductsOf(instruction)};
  for (const MatrixProduct& product : work.products)
    work.cost.flops += product.flops;
  work.cost.matrix_flops = work.cost.flops;
  if (work.products.empty()) work.gap = kUnknownOperation;
  return work;
}

Work CustomCallWork(Instruction call) {
  if (IsMarker(call)) return {.states_bytes = true};
  if (IsMatrixProduct(call)) return MatrixWork(call);
  const std::optional<StatedCost> stated = StatedCostOf(call);
  if (!stated) return {.gap = kUnknownOperation};
  return {.cost = {.flops = stated->flops,
                   .transcendentals = stated->transcendentals,
                   .bytes_accessed = stated->bytes_accessed},
          .states_bytes = stated->bytes_accessed != 0};
}

// One reciprocal root for each feature.
Work BatchNormWork(Instruction norm, int64_t flops_for_each_element) {
  return {.cost = {.flops = flops_for_each_element *
                            ElementsIn(norm.operands()[0].shape()),
                   .transcendentals = ElementsIn(norm.operands()[1].shape())}};
}

Work FftWork(Instruction fft) {
  Quantity flops = 8 * ElementsIn(fft.operands()[0].shape());
  if (const IntList* lengths = fft.Get(attr::kFftLength)) {
    for (const int64_t length : *lengths)
      flops *= CeilLog2(Quantity(length) + 1) - 1;
  }
  return Flops(flops);
}

}  // namespace

Work WorkOf(Instruction instruction) {
  if (instruction.opcode() == Opcode::kUnknown)
    return {.gap = kUnknownOperation};
  const Shape& result = instruction.shape();
  const auto operand = [&](int number) -> const Shape& {
    return instruction.operands()[number].shape();
  };
  switch (CostRulesOf(instruction).work) {
    case WorkRule::kPlain:
      return Flops(IsElementwise(instruction.opcode()) ? ElementsIn(result)
                                                       : 0);
    case WorkRule::kArithmetic:
      return Flops(AllElementsIn(result));
    case WorkRule::kTranscendental:
      return {.cost = {.transcendentals = AllElementsIn(result)}};
    case WorkRule::kBatchNormGrad:
      return BatchNormWork(instruction, 9);
    case WorkRule::kBatchNormInference:
      return BatchNormWork(instruction, 4);
    case WorkRule::kBatchNormTraining:
      return BatchNormWork(instruction, 7);
    case WorkRule::kCholesky:
      return Flops(ElementsIn(result) * SizeAlong(result, result.rank() - 1) /
                   3);
    case WorkRule::kConvolution:
    case WorkRule::kDot:
      return MatrixWork(instruction);
    case WorkRule::kCustomCall:
      return CustomCallWork(instruction);
    case WorkRule::kFft:
      return FftWork(instruction);
    case WorkRule::kReduceScatter:
      return Flops(OperandElements(instruction) - AllElementsIn(result));
    case WorkRule::kSort:
      return Flops(ElementsIn(operand(0)) * CeilLog2(ElementsIn(operand(0))));
    case WorkRule::kTopK: {
      const Shape& kept = FirstArray(result);
      return Flops(ElementsIn(operand(0)) *
                   CeilLog2(Quantity(SizeAlong(kept, kept.rank() - 1)) + 1));
    }
    case WorkRule::kTriangularSolve:
      return Flops(2 * ElementsIn(operand(1)) *
                   SizeAlong(operand(0), operand(0).rank() - 1));
    default:
      return {};
  }
}

}  // namespace hlo::internal
