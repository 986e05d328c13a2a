// What opcodes and library calls share in counting matrix products.

#ifndef HLO_ANALYSIS_MATRIX_INTERNAL_PARTS_H_
#define HLO_ANALYSIS_MATRIX_INTERNAL_PARTS_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/types/span.h"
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
  // Of a ragged dot: each row meets only one group.
  absl::Span<const int64_t> groups;
};

MatrixProduct DotProduct(const DotOperand& lhs, const DotOperand& rhs,
                         ElementType result_type);

// With the window, labels and groups of `instruction`.
std::optional<MatrixProduct> ConvolutionProduct(Instruction instruction,
                                                const Shape& input,
                                                const Shape& kernel,
                                                const Shape& output);

bool IsLibraryProduct(Instruction call);
std::vector<MatrixProduct> LibraryProducts(Instruction call);

// The `cost_estimate` of a Pallas or Mosaic kernel.
struct StatedCost {
  Quantity flops;
  Quantity transcendentals;
  Quantity bytes_accessed;
};
std::optional<StatedCost> StatedCostOf(Instruction call);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_MATRIX_INTERNAL_PARTS_H_
