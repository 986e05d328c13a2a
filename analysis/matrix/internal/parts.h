// What opcodes and library calls share in counting matrix products.

#ifndef HLO_ANALYSIS_MATRIX_INTERNAL_PARTS_H_
#define HLO_ANALYSIS_MATRIX_INTERNAL_PARTS_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/types/span.h"
#include "hlo/analysis/facts/json_reader.h"
#include "hlo/analysis/matrix/products.h"
#include "hlo/ir/module.h"
#include "hlo/report/quantity.h"
#include "hlo/shape/element_type.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

struct DotOperand {
  const Shape& shape;
  absl::Span<const int64_t> batch;
  absl::Span<const int64_t> contracting;
  // Only a ragged dot has groups, and each row meets just one.
  absl::Span<const int64_t> groups;
};

MatrixProduct DotProduct(const DotOperand& lhs, const DotOperand& rhs,
                         ElementType result_type);

// It takes the window, labels and groups of `instruction`.
std::optional<MatrixProduct> ConvolutionProduct(Instruction instruction,
                                                const Shape& input,
                                                const Shape& kernel,
                                                const Shape& output);

// Returns the dot that a config's `numbers` describe, for the result of `call`.
MatrixProduct ConfiguredDot(const Json& numbers, const Shape& lhs,
                            const Shape& rhs, Instruction call,
                            const IntList& groups = {});

// Each returns none if the config does not say enough.
std::vector<MatrixProduct> CudnnAttentionProducts(Instruction call);
std::vector<MatrixProduct> EngineAttentionProducts(Instruction call);
std::vector<MatrixProduct> LibraryProducts(Instruction call);

// This is the `cost_estimate` of a Pallas or Mosaic kernel.
struct StatedCost {
  Quantity flops;
  Quantity transcendentals;
  Quantity bytes_accessed;
};
std::optional<StatedCost> StatedCostOf(Instruction call);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_MATRIX_INTERNAL_PARTS_H_
