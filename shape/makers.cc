// The makers of shape.h that validate what they are given.

#include <cstdint>
#include <iterator>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "hlo/shape/element_type.h"
#include "hlo/shape/internal/unchecked.h"
#include "hlo/shape/layout.h"
#include "hlo/shape/shape.h"
#include "hlo/shape/validate.h"

namespace hlo {
namespace {

absl::StatusOr<Shape> Validated(Shape shape) {
  if (auto status = ValidateShape(shape); !status.ok()) return status;
  return shape;
}

DimensionVector Copy(absl::Span<const int64_t> values) {
  return {values.begin(), values.end()};
}

}  // namespace

absl::StatusOr<Shape> MakeArrayShape(ElementType type,
                                     absl::Span<const int64_t> dimensions) {
  return MakeArrayShape(type, dimensions,
                        Layout::Descending(std::ssize(dimensions)));
}

absl::StatusOr<Shape> MakeArrayShape(ElementType type,
                                     absl::Span<const int64_t> dimensions,
                                     Layout layout,
                                     absl::Span<const bool> dynamic) {
  if (!IsArrayType(type))
    return absl::InvalidArgumentError(
        "an array cannot hold tuples, tokens, opaques or buffers");
  if (layout.format == LayoutFormat::kNone)
    return absl::InvalidArgumentError(
        "an array's layout must be dense or sparse");
  if (!dynamic.empty() && dynamic.size() != dimensions.size()) {
    return absl::InvalidArgumentError(
        absl::StrCat("the rank is ", dimensions.size(),
                     ", but `dynamic` has length ", dynamic.size()));
  }
  return Validated(internal::UncheckedArray(
      type, Copy(dimensions), DynamicDimensions(dynamic.begin(), dynamic.end()),
      std::move(layout)));
}

absl::StatusOr<Shape> MakeDenseShape(ElementType type,
                                     absl::Span<const int64_t> dimensions,
                                     absl::Span<const int64_t> minor_to_major) {
  return MakeArrayShape(type, dimensions,
                        {.minor_to_major = Copy(minor_to_major)});
}

absl::StatusOr<Shape> MakePaddedShape(
    ElementType type, absl::Span<const int64_t> dimensions,
    absl::Span<const int64_t> minor_to_major,
    absl::Span<const int64_t> padded_dimensions, PaddingValue padding_value) {
  return MakeArrayShape(type, dimensions,
                        {.minor_to_major = Copy(minor_to_major),
                         .padded_dimensions = Copy(padded_dimensions),
                         .padding_value = padding_value});
}

absl::StatusOr<Shape> MakeSparseShape(ElementType type,
                                      absl::Span<const int64_t> dimensions,
                                      int64_t max_sparse_elements) {
  return MakeArrayShape(type, dimensions,
                        {.format = LayoutFormat::kSparse,
                         .max_sparse_elements = max_sparse_elements});
}

absl::StatusOr<Shape> MakeScalarShape(ElementType type) {
  return MakeArrayShape(type, {});
}

absl::StatusOr<Shape> MakeTupleShape(std::vector<Shape> elements) {
  return Validated(internal::UncheckedTuple(std::move(elements)));
}

absl::StatusOr<Shape> MakeBufferShape(Shape array) {
  return Validated(internal::UncheckedBuffer(std::move(array)));
}

}  // namespace hlo
