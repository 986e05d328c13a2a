#ifndef HLO_SHAPE_INTERNAL_BRIEF_TEXT_H_
#define HLO_SHAPE_INTERNAL_BRIEF_TEXT_H_

#include <cstdint>
#include <string>

#include "hlo/shape/shape.h"

namespace hlo::internal {

// A shape for a table or a picture: a layout is shown only if it is not the
// default, and a long tuple is cut short, as in `(f32[2], s32[], +9 more)`.
std::string BriefShapeText(const Shape& shape);

// With no layouts, for a message: whole, unless it is a very large tuple. One
// that was inferred can be far longer than the text that is at fault.
std::string ShapeInMessage(const Shape& shape);

// "96 B", "8.0 KiB".
std::string BriefByteText(int64_t bytes);

}  // namespace hlo::internal

#endif  // HLO_SHAPE_INTERNAL_BRIEF_TEXT_H_
