// Finds matrix products, however a backend writes them.

#ifndef HLO_ANALYSIS_MATRIX_PRODUCTS_H_
#define HLO_ANALYSIS_MATRIX_PRODUCTS_H_

#include <vector>

#include "hlo/ir/module.h"
#include "hlo/report/quantity.h"
#include "hlo/shape/element_type.h"

namespace hlo {

// Describes `batch` products of an m x k and a k x n matrix.
struct MatrixProduct {
  Quantity batch = 1;
  Quantity m = 1;
  Quantity n = 1;
  Quantity k = 1;
  ElementType lhs_type = ElementType::kF32;
  ElementType rhs_type = ElementType::kF32;
  ElementType result_type = ElementType::kF32;
  // This is 2 * batch * m * n * k, less what a convolution spends on padding.
  Quantity flops;

  auto operator<=>(const MatrixProduct&) const = default;
};

// Returns whether `instruction` is a dot of any kind, a convolution, or a call
// to a library for one of those or for attention. A fusion is not,
// whatever it holds.
bool IsMatrixProduct(Instruction instruction);

// Returns one product for most instructions that IsMatrixProduct(), two for
// attention and four for its gradient. Returns none if the attributes do not
// say enough.
std::vector<MatrixProduct> MatrixProductsOf(Instruction instruction);

}  // namespace hlo

#endif  // HLO_ANALYSIS_MATRIX_PRODUCTS_H_
