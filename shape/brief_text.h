// Shapes and sizes as short text for a person.

#ifndef HLO_SHAPE_BRIEF_TEXT_H_
#define HLO_SHAPE_BRIEF_TEXT_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "hlo/shape/shape.h"

namespace hlo::internal {

// Returns a shape for a table or a picture: a layout is shown only if it is not
// the default, and a long tuple is cut short, as in `(f32[2], s32[], +9 more)`.
std::string BriefShapeText(const Shape& shape);

// Returns a shape without layouts, for a message. Only a very large tuple is
// cut short, since an inferred one can be far longer than the text at fault.
std::string ShapeInMessage(const Shape& shape);

// Returns the text to put in place of the shape `written`, which has layouts if
// that has. It is empty for a tuple that is too large to write out.
std::string ShapeInPlaceOf(std::string_view written, const Shape& shape);

// Returns a size such as "96 B" or "8.0 KiB".
std::string BriefByteText(int64_t bytes);

}  // namespace hlo::internal

#endif  // HLO_SHAPE_BRIEF_TEXT_H_
