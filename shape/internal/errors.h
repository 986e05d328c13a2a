// The errors that the functions of the shape core share.

#ifndef HLO_SHAPE_INTERNAL_ERRORS_H_
#define HLO_SHAPE_INTERNAL_ERRORS_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

// InvalidArgument: "SHAPE: PROBLEM", with a long shape clipped.
absl::Status ShapeError(const Shape& shape, std::string_view problem);

// "[2,3]".
std::string ListText(absl::Span<const int64_t> values);

// Each asks for a valid array, and for a dense layout, no `?` dimension, or
// both.
absl::Status RequireDense(const Shape& shape);
absl::Status RequireBounded(const Shape& shape);
absl::Status RequireDenseAndBounded(const Shape& shape);

}  // namespace hlo::internal

#endif  // HLO_SHAPE_INTERNAL_ERRORS_H_
