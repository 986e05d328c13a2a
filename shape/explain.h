// Explains everything that there is to say about a shape, for a person or a
// program.

#ifndef HLO_SHAPE_EXPLAIN_H_
#define HLO_SHAPE_EXPLAIN_H_

#include <string>

#include "absl/status/statusor.h"
#include "hlo/shape/shape.h"

namespace hlo {

// Returns lines of text on the type, the dimensions, their order in memory, the
// strides, the bytes and the bytes lost to padding; for a tuple, a line for
// each leaf. The wording may change between releases. An invalid shape is an
// error.
absl::StatusOr<std::string> ExplainShape(const Shape& shape);

// Returns the same facts as one JSON object, on one line with no newline.
// Pointers take 8 bytes, and what does not exist is null. docs/shapes.md lists
// the keys.
absl::StatusOr<std::string> ExplainShapeAsJson(const Shape& shape);

}  // namespace hlo

#endif  // HLO_SHAPE_EXPLAIN_H_
