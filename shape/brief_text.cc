#include "hlo/shape/brief_text.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/types/span.h"
#include "hlo/shape/layout.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {
namespace {

// No element of a tuple starts beyond this many characters.
constexpr size_t kBriefWidth = 32;

void AppendBriefly(const Shape& shape, std::string& out) {
  if (!shape.is_tuple()) {
    const Layout& layout = shape.buffer_shape().layout();
    AppendShape(shape, !layout.is_descending() || layout.has_fields(), &out);
    return;
  }
  const absl::Span<const Shape> elements = shape.tuple_shapes();
  out += '(';
  for (size_t i = 0; i < elements.size(); ++i) {
    if (i > 0) out += ", ";
    if (out.size() > kBriefWidth) {
      absl::StrAppend(&out, "+", elements.size() - i, " more");
      break;
    }
    AppendBriefly(elements[i], out);
  }
  out += ')';
}

}  // namespace

std::string BriefShapeText(const Shape& shape) {
  std::string text;
  AppendBriefly(shape, text);
  return text;
}

std::string ShapeInMessage(const Shape& shape) {
  constexpr int64_t kMostSubshapes = 256;
  return shape.subshape_count() > kMostSubshapes
             ? BriefShapeText(shape)
             : shape.ToStringWithoutLayout();
}

std::string ShapeInPlaceOf(std::string_view written, const Shape& shape) {
  constexpr int64_t kMostSubshapes = 1 << 16;
  if (shape.subshape_count() > kMostSubshapes) return "";
  return written.find('{') == std::string_view::npos
             ? shape.ToStringWithoutLayout()
             : shape.ToString();
}

std::string BriefByteText(int64_t bytes) {
  constexpr const char* kUnits[] = {"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  if (bytes < 1024) return absl::StrCat(bytes, " B");
  double amount = static_cast<double>(bytes) / 1024;
  size_t unit = 0;
  for (; amount >= 1024; ++unit) amount /= 1024;
  return absl::StrFormat("%.1f %s", amount, kUnits[unit]);
}

}  // namespace hlo::internal
