// Layouts, shapes and program shapes as XLA prints them.

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <limits>
#include <optional>
#include <ostream>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "hlo/shape/element_type.h"
#include "hlo/shape/layout.h"
#include "hlo/shape/shape.h"

namespace hlo {
namespace {

// A comment gives the position of every fifth element of a tuple.
constexpr size_t kIndexCommentInterval = 5;

void AppendInteger(int64_t value, std::string* out) {
  if (value >= 0 && value <= 9)
    return out->push_back(static_cast<char>('0' + value));
  char digits[std::numeric_limits<int64_t>::digits10 + 2];
  out->append(digits,
              std::to_chars(digits, std::end(digits), value).ptr - digits);
}

void AppendIntegers(absl::Span<const int64_t> values, std::string* out) {
  for (size_t i = 0; i < values.size(); ++i) {
    if (i > 0) out->push_back(',');
    AppendInteger(values[i], out);
  }
}

void AppendLevels(absl::Span<const DimensionLevel> levels, std::string* out) {
  if (levels.empty()) return;
  const char* before = "D(";
  for (const DimensionLevel& level : levels) {
    out->append(before).push_back(static_cast<char>(level.kind));
    if (!level.unique) out->push_back('+');
    if (!level.ordered) out->push_back('~');
    before = ",";
  }
  out->push_back(')');
}

void AppendTile(const Tile& tile, std::string* out) {
  out->push_back('(');
  for (size_t i = 0; i < tile.dimensions.size(); ++i) {
    if (i > 0) out->push_back(',');
    if (tile.dimensions[i] == Tile::kCombine) {
      out->push_back('*');
    } else {
      AppendInteger(tile.dimensions[i], out);
    }
  }
  out->push_back(')');
}

void AppendNumberField(const char* name, int64_t value, int64_t default_value,
                       std::string* out) {
  if (value != default_value) absl::StrAppend(out, name, "(", value, ")");
}

void AppendTypeField(const char* name, std::optional<ElementType> type,
                     std::string* out) {
  if (type)
    out->append(name).append("(").append(ElementTypeName(*type)).append(")");
}

void AppendFields(const Layout& layout, std::string* out) {
  AppendLevels(layout.dimension_levels, out);
  if (!layout.tiles.empty()) out->push_back('T');
  for (const Tile& tile : layout.tiles) AppendTile(tile, out);
  AppendNumberField("L", layout.tail_padding_alignment, 1, out);
  AppendTypeField("#", layout.index_type, out);
  AppendTypeField("*", layout.pointer_type, out);
  AppendNumberField("E", layout.element_size_in_bits, 0, out);
  AppendNumberField("S", layout.memory_space, 0, out);
  if (!layout.split_configs.empty()) out->append("SC");
  for (const SplitConfig& split : layout.split_configs) {
    absl::StrAppend(out, "(", split.dimension, ":");
    AppendIntegers(split.split_indices, out);
    out->push_back(')');
  }
  if (layout.physical_shape) {
    out->append("P(");
    AppendShape(*layout.physical_shape, /*with_layout=*/true, out);
    out->push_back(')');
  }
  AppendNumberField("M", layout.dynamic_shape_metadata_prefix_bytes, 0, out);
  for (const std::string& field : layout.unknown_fields) out->append(field);
}

void AppendDimensions(const Shape& shape, std::string* out) {
  out->push_back('[');
  for (int64_t i = 0; i < shape.rank(); ++i) {
    if (i > 0) out->push_back(',');
    const int64_t size = shape.dimensions()[i];
    if (size == Shape::kUnbounded) {
      out->push_back('?');
    } else {
      if (shape.is_dynamic_dimension(i)) out->append("<=");
      AppendInteger(size, out);
    }
  }
  out->push_back(']');
}

void AppendTuple(absl::Span<const Shape> elements, bool with_layout,
                 std::string* out) {
  out->push_back('(');
  for (size_t i = 0; i < elements.size(); ++i) {
    if (i > 0) out->append(", ");
    if (i > 0 && i % kIndexCommentInterval == 0)
      absl::StrAppend(out, "/*index=", i, "*/");
    AppendShape(elements[i], with_layout, out);
  }
  out->push_back(')');
}

// A scalar's `{}` is left out: it would read as the start of a body.
bool HasLayoutText(const Shape& shape) {
  const Layout& layout = shape.layout();
  return shape.is_array() &&
         (shape.rank() > 0 || layout.format == LayoutFormat::kSparse ||
          !layout.minor_to_major.empty() || layout.has_fields());
}

std::string ShapeText(const Shape& shape, bool with_layout) {
  std::string text;
  AppendShape(shape, with_layout, &text);
  return text;
}

std::string ProgramShapeText(const ProgramShape& shape, bool with_layout) {
  std::string text = "(";
  for (size_t i = 0; i < shape.parameters.size(); ++i) {
    if (i > 0) text.append(", ");
    if (i < shape.parameter_names.size() && !shape.parameter_names[i].empty()) {
      text.append(shape.parameter_names[i]).append(": ");
    }
    AppendShape(shape.parameters[i], with_layout, &text);
  }
  text.append(") -> ");
  AppendShape(shape.result, with_layout, &text);
  return text;
}

}  // namespace

void AppendLayout(const Layout& layout, std::string* out) {
  switch (layout.format) {
    case LayoutFormat::kNone:
      out->append("invalid{");
      break;
    case LayoutFormat::kSparse:
      absl::StrAppend(out, "sparse{", layout.max_sparse_elements);
      break;
    case LayoutFormat::kDense:
      out->push_back('{');
      AppendIntegers(layout.minor_to_major, out);
      break;
  }
  if (layout.has_fields()) {
    out->push_back(':');
    AppendFields(layout, out);
  }
  out->push_back('}');
}

void AppendShape(const Shape& shape, bool with_layout, std::string* out) {
  if (shape.is_tuple()) {
    AppendTuple(shape.tuple_shapes(), with_layout, out);
  } else if (shape.is_buffer()) {
    out->append("b(");
    AppendShape(shape.buffer_shape(), with_layout, out);
    out->push_back(')');
  } else {
    out->append(ElementTypeName(shape.element_type()));
    AppendDimensions(shape, out);
    if (with_layout && HasLayoutText(shape)) AppendLayout(shape.layout(), out);
  }
}

std::string Layout::ToString() const {
  std::string text;
  AppendLayout(*this, &text);
  return text;
}

std::string Shape::ToString() const {
  return ShapeText(*this, /*with_layout=*/true);
}

std::string Shape::ToStringWithoutLayout() const {
  return ShapeText(*this, /*with_layout=*/false);
}

std::string ProgramShape::ToString() const {
  return ProgramShapeText(*this, /*with_layout=*/true);
}

std::string ProgramShape::ToStringWithoutLayout() const {
  return ProgramShapeText(*this, /*with_layout=*/false);
}

std::ostream& operator<<(std::ostream& out, const Layout& layout) {
  return out << layout.ToString();
}

std::ostream& operator<<(std::ostream& out, const Shape& shape) {
  return out << shape.ToString();
}

std::ostream& operator<<(std::ostream& out, const ProgramShape& shape) {
  return out << shape.ToString();
}

}  // namespace hlo
