// The shapes inside nested tuples. A leaf is any shape but a tuple, so `()` has
// none. Shape itself has the counts: subshape_count() and leaf_count().

#ifndef HLO_SHAPE_SUBSHAPES_H_
#define HLO_SHAPE_SUBSHAPES_H_

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "hlo/shape/shape.h"
#include "hlo/shape/shape_index.h"

namespace hlo {

absl::StatusOr<Shape> GetSubshape(const Shape& shape, ShapeIndexView index);

// Returns `shape` with `replacement` at `index`. The result is validated.
absl::StatusOr<Shape> ReplaceSubshape(const Shape& shape, ShapeIndexView index,
                                      const Shape& replacement);

// The index that a visitor gets lasts only as long as that call.
using SubshapeVisitor =
    absl::FunctionRef<void(const Shape& subshape, ShapeIndexView index)>;

// These visit in the order of the text: a tuple comes before its elements.
void ForEachSubshape(const Shape& shape, SubshapeVisitor visit);
void ForEachLeaf(const Shape& shape, SubshapeVisitor visit);

}  // namespace hlo

#endif  // HLO_SHAPE_SUBSHAPES_H_
