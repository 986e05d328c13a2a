// Functions that give an array a new shape without moving its bytes, or say
// whether two shapes are such a pair.
//
// Each function asks for valid arrays with dense layouts.

#ifndef HLO_SHAPE_TRANSFORMS_H_
#define HLO_SHAPE_TRANSFORMS_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/shape/shape.h"

namespace hlo {

// New dimension i is old dimension permutation[i], as in `transpose`, and the
// layout follows so that no element moves: {2,0,1} takes f32[2,3,4]{0,1,2} to
// f32[4,2,3]{1,2,0}.
absl::StatusOr<Shape> PermuteDimensions(const Shape& array,
                                        absl::Span<const int64_t> permutation);

// Returns the permutation of `array` whose layout is descending: f32[2,3]{0,1}
// gives f32[3,2]{1,0}.
absl::StatusOr<Shape> DescendingShapeWithSamePhysicalLayout(const Shape& array);

// Adds a last dimension that is the most major: f32[2,3]{0,1} and 5 give
// f32[2,3,5]{0,1,2}.
absl::StatusOr<Shape> AppendMajorDimension(const Shape& array, int64_t size);

// Returns whether `output` is PermuteDimensions(input, permutation), apart from
// `<=` marks and the padding value.
absl::StatusOr<bool> TransposeIsBitcast(const Shape& input, const Shape& output,
                                        absl::Span<const int64_t> permutation);

// Returns whether a reshape from `input` to `output` leaves every element where
// it is, and the storage the same in size, element type and layout fields. The
// answer is exact for layouts without tiles or SC. With them, true is certain
// but false is not: the dimensions that they cover must stay, other than whole
// rows of tiles.
absl::StatusOr<bool> ReshapeIsBitcast(const Shape& input, const Shape& output);

}  // namespace hlo

#endif  // HLO_SHAPE_TRANSFORMS_H_
