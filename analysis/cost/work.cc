// Counts the arithmetic of one instruction, by the rule in its row of
// opcodes.def.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/numeric/int128.h"
#include "hlo/analysis/cost/cost.h"
#include "hlo/analysis/cost/internal/model.h"
#include "hlo/analysis/facts/call_targets.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/analysis/facts/partitioning.h"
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

// Counts those of an array, or of a tuple of arrays.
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

Work CholeskyWork(const Shape& factor) {
  return Flops(ElementsIn(factor) * SizeAlong(factor, factor.rank() - 1) / 3);
}

Work TriangularSolveWork(const Shape& a, const Shape& b) {
  return Flops(2 * ElementsIn(b) * SizeAlong(a, a.rank() - 1));
}

Work SortWork(const Shape& keys) {
  return Flops(ElementsIn(keys) * CeilLog2(ElementsIn(keys)));
}

Work TopKWork(const Shape& input, const Shape& kept) {
  return Flops(ElementsIn(input) *
               CeilLog2(Quantity(SizeAlong(kept, kept.rank() - 1)) + 1));
}

// Counts the elimination of the first `steps` rows and columns of each matrix.
// Each step multiplies and adds once for each element that is left, which for a
// square matrix comes to the textbook's 2/3 n^3.
Quantity EliminationFlops(const Shape& matrices, Quantity steps) {
  const Quantity m = SizeAlong(matrices, matrices.rank() - 2);
  const Quantity n = SizeAlong(matrices, matrices.rank() - 1);
  const Quantity k = std::min({m, n, steps});
  const Quantity each = 2 * m * n * k + 2 * k * k * k / 3 - (m + n) * k * k;
  return ElementsIn(matrices) / (m * n) * each;
}

// Older calls pass sizes and flags as scalars, before their arrays.
std::optional<Work> SolverWork(Instruction call) {
  std::vector<const Shape*> arrays;
  for (const Instruction operand : call.operands()) {
    if (operand.shape().rank() > 0) arrays.push_back(&operand.shape());
  }
  if (arrays.empty()) return std::nullopt;
  const Shape& result = FirstArray(call.shape());
  const Shape& last = *arrays.back();
  // A reflector takes twice the work of a step of elimination.
  switch (RoutineOf(call)) {
    case Routine::kSort:
      return SortWork(*arrays[0]);
    case Routine::kTopK:
      return TopKWork(*arrays[0], result);
    case Routine::kTriangularSolve:
      return TriangularSolveWork(*arrays[0], last);
    case Routine::kCholesky:
      return CholeskyWork(result);
    case Routine::kLu:
      return Flops(EliminationFlops(result, Quantity::Max()));
    case Routine::kQr:
      return Flops(2 * EliminationFlops(result, Quantity::Max()));
    case Routine::kHouseholderProduct:
      return Flops(2 *
                   EliminationFlops(result, SizeAlong(last, last.rank() - 1)));
    default:
      return std::nullopt;
  }
}

Work CustomCallWork(Instruction call) {
  if (EndsInlinedShardMap(call))
    return {.states_bytes = true, .gap = ModuleCost::Gap::Kind::kShardCount};
  if (IsMarker(call)) return {.states_bytes = true};
  if (IsMatrixProduct(call)) return MatrixWork(call);
  if (const std::optional<Work> work = SolverWork(call)) return *work;
  const std::optional<StatedCost> stated = StatedCostOf(call);
  if (!stated) return {.gap = kUnknownOperation};
  return {.cost = {.flops = stated->flops,
                   .transcendentals = stated->transcendentals,
                   .bytes_accessed = stated->bytes_accessed},
          .states_bytes = stated->bytes_accessed != 0};
}

// It takes one reciprocal root for each feature.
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
      return CholeskyWork(result);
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
      return SortWork(operand(0));
    case WorkRule::kTopK:
      return TopKWork(operand(0), FirstArray(result));
    case WorkRule::kTriangularSolve:
      return TriangularSolveWork(operand(0), operand(1));
    default:
      return {};
  }
}

}  // namespace hlo::internal
