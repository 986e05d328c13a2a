#include "hlo/shape/internal/errors.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/types/span.h"
#include "hlo/shape/shape.h"
#include "hlo/shape/validate.h"

namespace hlo::internal {
namespace {

absl::Status RequireArray(const Shape& shape, bool dense, bool bounded) {
  if (!shape.is_array()) return ShapeError(shape, "not an array");
  if (dense && !shape.layout().is_dense())
    return ShapeError(shape, "the layout is not dense");
  if (bounded && shape.is_unbounded())
    return ShapeError(shape, "a dimension has no bound");
  return ValidateShape(shape);
}

}  // namespace

absl::Status ShapeError(const Shape& shape, std::string_view problem) {
  constexpr size_t kLongestText = 200;
  // A tuple that shares its elements may be far too long to print.
  const bool is_printable = shape.subshape_count() <= int64_t{kLongestText} &&
                            shape.depth() <= Shape::kMaxDepth;
  std::string text = is_printable ? shape.ToString() : "(...)";
  if (text.size() > kLongestText)
    text.replace(kLongestText, std::string::npos, "...");
  return absl::InvalidArgumentError(text.append(": ").append(problem));
}

std::string ListText(absl::Span<const int64_t> values) {
  return absl::StrCat("[", absl::StrJoin(values, ","), "]");
}

absl::Status RequireDense(const Shape& shape) {
  return RequireArray(shape, /*dense=*/true, /*bounded=*/false);
}

absl::Status RequireBounded(const Shape& shape) {
  return RequireArray(shape, /*dense=*/false, /*bounded=*/true);
}

absl::Status RequireDenseAndBounded(const Shape& shape) {
  return RequireArray(shape, /*dense=*/true, /*bounded=*/true);
}

}  // namespace hlo::internal
