// What sizes, indices and validation all need to know of an array's storage.

#ifndef HLO_SHAPE_INTERNAL_STORAGE_H_
#define HLO_SHAPE_INTERNAL_STORAGE_H_

#include <cstdint>

#include "absl/types/span.h"
#include "hlo/shape/internal/checked_int.h"
#include "hlo/shape/layout.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

// The room that each dimension takes: its padded size, or else its size.
inline absl::Span<const int64_t> Extents(const Shape& array) {
  const DimensionVector& padded = array.layout().padded_dimensions;
  return padded.empty() ? array.dimensions() : padded;
}

// `values`, one for each dimension, from the most major dimension to the most
// minor. The array is valid and dense.
inline DimensionVector InMemoryOrder(const Shape& array,
                                     absl::Span<const int64_t> values) {
  const DimensionVector& order = array.layout().minor_to_major;
  DimensionVector result(order.rbegin(), order.rend());
  for (int64_t& entry : result) entry = values[entry];
  return result;
}

// A sparse array keeps an int64 for each dimension of each entry.
inline CheckedInt SparseIndexBytes(const Shape& array) {
  return CheckedInt(array.layout().max_sparse_elements) * array.rank() *
         int64_t{sizeof(int64_t)};
}

}  // namespace hlo::internal

#endif  // HLO_SHAPE_INTERNAL_STORAGE_H_
