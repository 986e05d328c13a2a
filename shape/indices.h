// Functions that say where in memory an array's elements are. Everything is
// counted in elements, not bytes.
//
// Each function asks for a valid array with a dense layout and no `?`
// dimension; a bounded dimension counts at its bound. All take padded
// dimensions into account, but only TiledOffset does so for tiles.

#ifndef HLO_SHAPE_INDICES_H_
#define HLO_SHAPE_INDICES_H_

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/shape/layout.h"
#include "hlo/shape/shape.h"

namespace hlo {

// These return how far apart neighbours are along each dimension, or along one.
absl::StatusOr<DimensionVector> Strides(const Shape& array);
absl::StatusOr<int64_t> Stride(const Shape& array, int64_t dimension);

// Returns the sum of index[d] * stride[d].
absl::StatusOr<int64_t> LinearIndex(const Shape& array,
                                    absl::Span<const int64_t> index);

// Inverts LinearIndex. A place in the padding is an error.
absl::StatusOr<DimensionVector> MultiIndex(const Shape& array,
                                           int64_t linear_index);

// Returns an element's place once every tile has been applied; with no tile,
// its LinearIndex. It is an error if a later tile would need more room than the
// first gives, or if SC spreads the array over several memories.
absl::StatusOr<int64_t> TiledOffset(const Shape& array,
                                    absl::Span<const int64_t> index);

// Visits the elements in the order of their LinearIndex, until `visit` returns
// false.
absl::Status ForEachIndex(
    const Shape& array,
    absl::FunctionRef<bool(absl::Span<const int64_t> index)> visit);

}  // namespace hlo

#endif  // HLO_SHAPE_INDICES_H_
