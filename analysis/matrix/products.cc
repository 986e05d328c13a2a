#include "hlo/analysis/matrix/products.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "hlo/analysis/facts/call_targets.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/analysis/matrix/internal/parts.h"
#include "hlo/analysis/matrix/internal/window_pairs.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/cost_rules.h"
#include "hlo/ir/module.h"
#include "hlo/ir/values.h"
#include "hlo/report/quantity.h"
#include "hlo/shape/element_type.h"
#include "hlo/shape/shape.h"

namespace hlo {
namespace internal {
namespace {

Quantity SizeOver(const Shape& array, absl::Span<const int64_t> dimensions) {
  Quantity size = 1;
  for (const int64_t dimension : dimensions)
    size *= SizeAlong(array, dimension);
  return size;
}

Quantity FreeSize(const DotOperand& operand) {
  absl::InlinedVector<bool, 8> is_bound(operand.shape.rank());
  for (const auto list : {operand.batch, operand.contracting, operand.groups}) {
    for (const int64_t dimension : list) {
      if (static_cast<size_t>(dimension) < is_bound.size())
        is_bound[dimension] = true;
    }
  }
  Quantity size = 1;
  for (int64_t i = 0; i < operand.shape.rank(); ++i) {
    if (!is_bound[i]) size *= SizeAlong(operand.shape, i);
  }
  return size;
}

// A dimension that the labels mark with `?` holds more features.
Quantity FeatureCount(const Shape& array, int64_t batch,
                      absl::Span<const int64_t> spatial) {
  return FreeSize({array, {batch}, spatial});
}

MatrixProduct ProductOfDot(Instruction dot) {
  const auto list = [&](AttributeKey<IntList> key) {
    const IntList* value = dot.Get(key);
    return value == nullptr ? absl::Span<const int64_t>()
                            : absl::MakeConstSpan(*value);
  };
  return DotProduct(
      {dot.operands()[0].shape(), list(attr::kLhsBatchDims),
       list(attr::kLhsContractingDims)},
      {dot.operands()[1].shape(), list(attr::kRhsBatchDims),
       list(attr::kRhsContractingDims), list(attr::kRhsGroupDims)},
      dot.shape().element_type());
}

// A TPU writes a dot's further dimensions as windows, in which each output
// meets just one kernel position.
void AddSpatialDimension(int64_t input, int64_t kernel, int64_t output,
                         Quantity pairs, MatrixProduct& product) {
  const bool is_one_to_one = kernel == output && pairs == output;
  if (is_one_to_one && input == output) {
    product.batch *= output;
  } else if (is_one_to_one && input == 1) {
    product.n *= output;
  } else {
    product.m *= output;
    product.k *= kernel;
  }
}

}  // namespace

MatrixProduct DotProduct(const DotOperand& lhs, const DotOperand& rhs,
                         ElementType result_type) {
  MatrixProduct product = {SizeOver(lhs.shape, lhs.batch),
                           FreeSize(lhs),
                           FreeSize(rhs),
                           SizeOver(lhs.shape, lhs.contracting),
                           lhs.shape.element_type(),
                           rhs.shape.element_type(),
                           result_type};
  product.flops = 2 * product.batch * product.m * product.n * product.k;
  return product;
}

std::optional<MatrixProduct> ConvolutionProduct(Instruction instruction,
                                                const Shape& input,
                                                const Shape& kernel,
                                                const Shape& output) {
  const DimensionLabels* labels = instruction.Get(attr::kDimLabels);
  const Window* window = instruction.Get(attr::kWindow);
  const size_t spatial_rank = window == nullptr ? 0 : window->size();
  if (labels == nullptr || labels->input_spatial.size() != spatial_rank ||
      labels->output_spatial.size() != spatial_rank) {
    return std::nullopt;
  }
  const auto count = [&](AttributeKey<int64_t> key) {
    const int64_t* value = instruction.Get(key);
    return value == nullptr ? 1 : std::max<int64_t>(*value, 1);
  };
  const int64_t feature_groups = count(attr::kFeatureGroupCount);
  const int64_t batch_groups = count(attr::kBatchGroupCount);
  const Quantity features =
      FeatureCount(output, labels->output_batch, labels->output_spatial);
  MatrixProduct product = {
      .batch = Quantity(feature_groups) * batch_groups,
      .m = SizeAlong(input, labels->input_batch) / batch_groups,
      .n = features / feature_groups / batch_groups,
      .k = FeatureCount(input, labels->input_batch, labels->input_spatial) /
           feature_groups,
      .lhs_type = input.element_type(),
      .rhs_type = kernel.element_type(),
      .result_type = output.element_type()};
  product.flops = 2 * product.m * features * product.k;
  for (size_t i = 0; i < spatial_rank; ++i) {
    const int64_t input_size = SizeAlong(input, labels->input_spatial[i]);
    const int64_t output_size = SizeAlong(output, labels->output_spatial[i]);
    const auto pairs = PairsOnInput((*window)[i], input_size, output_size);
    if (!pairs) return std::nullopt;
    product.flops *= *pairs;
    AddSpatialDimension(input_size, (*window)[i].size, output_size, *pairs,
                        product);
  }
  return product;
}

}  // namespace internal

bool IsMatrixProduct(Instruction instruction) {
  const internal::WorkRule rule = internal::CostRulesOf(instruction).work;
  return rule == internal::WorkRule::kDot ||
         rule == internal::WorkRule::kConvolution ||
         internal::RoutineOf(instruction) >= internal::Routine::kGemm;
}

std::vector<MatrixProduct> MatrixProductsOf(Instruction instruction) {
  const internal::WorkRule rule = internal::CostRulesOf(instruction).work;
  if (rule == internal::WorkRule::kDot) {
    const MatrixProduct product = internal::ProductOfDot(instruction);
    // A paste may have lost the attributes, which the result then contradicts.
    const bool fits = instruction.opcode() != Opcode::kDot ||
                      !instruction.shape().is_static() ||
                      product.batch * product.m * product.n ==
                          internal::ElementsIn(instruction.shape());
    return fits ? std::vector{product} : std::vector<MatrixProduct>();
  }
  if (rule == internal::WorkRule::kCustomCall)
    return internal::LibraryProducts(instruction);
  if (rule != internal::WorkRule::kConvolution) return {};
  const auto product = internal::ConvolutionProduct(
      instruction, instruction.operands()[0].shape(),
      instruction.operands()[1].shape(), instruction.shape());
  if (!product) return {};
  return {*product};
}

}  // namespace hlo
