// Makers that do not validate, for the parser and for shape inference, which
// must represent shapes that are merely wrong.
//
// The functions of the shape core recurse, so whoever nests shapes refuses a
// result whose depth() or subshape_count() is over Shape's limit.

#ifndef HLO_SHAPE_INTERNAL_UNCHECKED_H_
#define HLO_SHAPE_INTERNAL_UNCHECKED_H_

#include <vector>

#include "hlo/shape/element_type.h"
#include "hlo/shape/layout.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

// `dynamic` is cut or extended to the rank, and an unbounded dimension is
// always dynamic. A layout of no format stands for the descending one. kToken
// and kOpaque give that shape, and kTuple and kBuffer the empty tuple.
Shape UncheckedArray(ElementType type, DimensionVector dimensions,
                     DynamicDimensions dynamic, Layout layout);
Shape UncheckedArray(ElementType type, DimensionVector dimensions,
                     DynamicDimensions dynamic = {});
Shape UncheckedTuple(std::vector<Shape> elements);
Shape UncheckedBuffer(Shape array);

}  // namespace hlo::internal

#endif  // HLO_SHAPE_INTERNAL_UNCHECKED_H_
