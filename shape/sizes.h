// Functions that count how many elements and bytes a shape has.
//
// A bounded dimension counts at its bound, and a buffer as its array. There is
// an error in place of a size if the shape is invalid, if the size exceeds
// 2^63-1, or if it depends on the data: a `?` dimension, or a dimension level
// that is not dense.

#ifndef HLO_SHAPE_SIZES_H_
#define HLO_SHAPE_SIZES_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "hlo/shape/shape.h"

namespace hlo {

inline constexpr int64_t kDefaultPointerSize = 8;

// Returns the product of an array's dimensions, whatever its layout.
absl::StatusOr<int64_t> ElementCount(const Shape& array);

// Returns the bytes of an array's values: with padded dimensions and E(n),
// without tiles and L(n). A sparse array has as many values as its capacity.
absl::StatusOr<int64_t> ByteSizeOfElements(const Shape& array);

// Returns the bytes of the indices of an array in the sparse format.
absl::StatusOr<int64_t> ByteSizeOfSparseIndices(const Shape& array);

// Returns the bytes of one pointer for each element of a tuple. `pointer_size`
// must be positive.
absl::StatusOr<int64_t> ByteSizeOfTupleIndexTable(
    const Shape& tuple, int64_t pointer_size = kDefaultPointerSize);

// Returns the plain size of any shape: an array's values and sparse indices, a
// tuple's index table without its elements, 0 for a token and a pointer for an
// opaque.
absl::StatusOr<int64_t> ByteSize(const Shape& shape,
                                 int64_t pointer_size = kDefaultPointerSize);

// Returns the ByteSize of an array, with the padding that its tiles and L(n)
// add. As in XLA, a layout with no tile ignores L(n) and SC, and one with both
// a tile and SC gives the size of the largest part.
absl::StatusOr<int64_t> AllocatedSize(const Shape& array);

// These return the sums of ByteSize and of AllocatedSize over the leaves, so
// without index tables. A token or an opaque counts at its ByteSize in both.
absl::StatusOr<int64_t> TotalByteSize(
    const Shape& shape, int64_t pointer_size = kDefaultPointerSize);
absl::StatusOr<int64_t> TotalAllocatedSize(
    const Shape& shape, int64_t pointer_size = kDefaultPointerSize);

}  // namespace hlo

#endif  // HLO_SHAPE_SIZES_H_
