// Checks whether a shape describes something that could exist.

#ifndef HLO_SHAPE_VALIDATE_H_
#define HLO_SHAPE_VALIDATE_H_

#include "absl/status/status.h"
#include "hlo/shape/layout.h"
#include "hlo/shape/shape.h"

namespace hlo {

// Checks the limits on nesting, and in every array the sizes, the layout, and
// that the size in bytes fits in an int64. The error is InvalidArgument, and
// names the array at fault.
absl::Status ValidateShape(const Shape& shape);

// Checks that `layout` would suit `shape`, whose own layout is ignored.
absl::Status ValidateLayout(const Layout& layout, const Shape& shape);

}  // namespace hlo

#endif  // HLO_SHAPE_VALIDATE_H_
