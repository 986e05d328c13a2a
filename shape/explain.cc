#include "hlo/shape/explain.h"

#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "hlo/base/json_writer.h"
#include "hlo/base/strings.h"
#include "hlo/base/utf8.h"
#include "hlo/shape/brief_text.h"
#include "hlo/shape/element_type.h"
#include "hlo/shape/indices.h"
#include "hlo/shape/layout.h"
#include "hlo/shape/permutation.h"
#include "hlo/shape/shape.h"
#include "hlo/shape/shape_index.h"
#include "hlo/shape/sizes.h"
#include "hlo/shape/subshapes.h"
#include "hlo/shape/validate.h"

namespace hlo {
namespace {

using internal::Cat;
using internal::Counted;
using internal::JsonWriter;

// What the array would not need if it had no padded dimensions, tiles or L(n).
std::optional<int64_t> PaddingBytes(const Shape& array) {
  const Layout& layout = array.layout();
  if (!layout.is_dense() || !layout.split_configs.empty()) return std::nullopt;
  Layout unpadded = layout;
  unpadded.padded_dimensions.clear();
  const absl::StatusOr<int64_t> needed =
      ByteSize(array.WithLayout(std::move(unpadded)));
  const absl::StatusOr<int64_t> allocated = AllocatedSize(array);
  if (!needed.ok() || !allocated.ok()) return std::nullopt;
  return *allocated - *needed;
}

// "96 bytes", "8192 bytes (8.0 KiB)".
std::string BytesText(int64_t bytes) {
  if (bytes < 1024) return Counted(bytes, "byte");
  return absl::StrCat(bytes, " bytes (", internal::BriefByteText(bytes), ")");
}

// Why a valid shape has no size.
const char* NoSizeText(const Shape& shape) {
  bool has_levels = false;
  ForEachLeaf(shape, [&](const Shape& leaf, ShapeIndexView) {
    const Layout& layout = leaf.buffer_shape().layout();
    has_levels |= layout.format == LayoutFormat::kDense && !layout.is_dense();
  });
  if (has_levels) return "unknown: it depends on how many elements are stored";
  return shape.is_unbounded() ? "unknown: a dimension has no bound"
                              : "more than 2^63-1 bytes";
}

std::string SizeText(const Shape& shape, const absl::StatusOr<int64_t>& size) {
  return size.ok() ? BytesText(*size) : NoSizeText(shape);
}

std::string TypeText(ElementType type) {
  const std::string start =
      Cat(ElementTypeName(type), ", ", BitWidth(type), "-bit ");
  if (const FloatFormat* format = FloatFormatOf(type)) {
    return Cat(start, "float (", format->exponent_bits, " exponent, ",
               format->mantissa_bits, " mantissa)");
  }
  if (IsComplex(type))
    return Cat(start, "complex (two ",
               ElementTypeName(ComplexComponentType(type)), ")");
  if (IsIntegral(type))
    return Cat(start, IsSignedIntegral(type) ? "signed" : "unsigned",
               " integer");
  return "pred, true or false";
}

std::string DimensionsText(const Shape& array) {
  if (array.is_scalar()) return "none: a scalar";
  std::string text;
  for (int64_t d = 0; d < array.rank(); ++d) {
    const int64_t size = array.dimensions()[d];
    if (d > 0) text += " x ";
    text += size == Shape::kUnbounded
                ? "?"
                : Cat(array.is_dynamic_dimension(d) ? "<=" : "", size);
  }
  const absl::StatusOr<int64_t> count = ElementCount(array);
  if (!count.ok()) return text;
  return Cat(text, array.is_static() ? " (" : " (up to ",
             Counted(*count, "element"), ")");
}

std::string OrderText(const Layout& layout) {
  const DimensionVector& order = layout.minor_to_major;
  const char* name = layout.is_descending()         ? " (row-major)"
                     : IsIdentityPermutation(order) ? " (column-major)"
                                                    : "";
  return Cat("dimensions ", absl::StrJoin(order.rbegin(), order.rend(), ", "),
             " from slowest to fastest", name);
}

std::string TilesText(const Layout& layout) {
  return absl::StrJoin(
      layout.tiles, ", then ", [](std::string* out, const Tile& tile) {
        *out += absl::StrJoin(
            tile.dimensions, " x ", [](std::string* text, int64_t size) {
              *text += size == Tile::kCombine ? "*" : Cat(size);
            });
      });
}

// Lines of a label and a text, in two columns.
class Report {
 public:
  explicit Report(const Shape& shape) {
    Line("shape", shape.ToString());
    if (shape.is_tuple()) {
      Tuple(shape);
    } else if (shape.buffer_shape().is_array()) {
      if (shape.is_buffer())
        Line("kind", "a buffer: an array that can be changed in place");
      Array(shape.buffer_shape());
    } else {
      Line("kind",
           shape.is_token()
               ? "a token: it orders side effects and holds no data"
               : "an opaque: a pointer that only the backend understands");
      Line("size", SizeText(shape, ByteSize(shape)));
    }
  }

  const std::string& text() const { return text_; }

 private:
  void Line(const std::string& label, std::string_view text) {
    // Layout fields of other dialects are text from the input.
    absl::StrAppendFormat(&text_, "%-11s %s\n", label,
                          internal::EscapeForTerminal(text));
  }

  void Array(const Shape& array) {
    const Layout& layout = array.layout();
    Line("type", TypeText(array.element_type()));
    Line("dimensions", DimensionsText(array));
    if (layout.format == LayoutFormat::kSparse) {
      Line("sparse",
           Cat("room for ", Counted(layout.max_sparse_elements, "element")));
      Line("values", SizeText(array, ByteSizeOfElements(array)));
      Line("indices", SizeText(array, ByteSizeOfSparseIndices(array)));
    } else if (layout.is_dense()) {
      Arrangement(array);
    }
    Fields(layout);
    Sizes(array);
  }

  void Arrangement(const Shape& array) {
    const Layout& layout = array.layout();
    if (array.rank() > 1) Line("order", OrderText(layout));
    if (!layout.padded_dimensions.empty())
      Line("padded to", absl::StrJoin(layout.padded_dimensions, " x "));
    if (const auto strides = Strides(array);
        strides.ok() && !array.is_scalar()) {
      Line("strides", Cat(absl::StrJoin(*strides, ", "), " (in elements",
                          layout.tiles.empty() ? ")" : ", before tiling)"));
    }
    if (!layout.tiles.empty()) Line("tiles", TilesText(layout));
  }

  void Fields(const Layout& layout) {
    if (layout.tail_padding_alignment != 1) {
      Line("tail",
           Cat("padded to a multiple of ", layout.tail_padding_alignment,
               " elements",
               layout.tiles.empty() ? " (not counted without a tile)" : ""));
    }
    if (layout.element_size_in_bits != 0)
      Line("packing",
           Cat(Counted(layout.element_size_in_bits, "bit"), " an element"));
    if (layout.memory_space != 0)
      Line("memory", Cat("space ", layout.memory_space));
    for (const SplitConfig& split : layout.split_configs) {
      const int64_t dimension = layout.minor_to_major.rbegin()[split.dimension];
      Line("split", Cat("dimension ", dimension, " at {",
                        absl::StrJoin(split.split_indices, ","), "}"));
    }
    for (const std::string& field : layout.unknown_fields)
      Line("unknown", Cat(field, " (not counted in the sizes)"));
  }

  void Sizes(const Shape& array) {
    const Layout& layout = array.layout();
    const absl::StatusOr<int64_t> size = ByteSize(array);
    Line("size", SizeText(array, size));
    if (!size.ok()) return;
    const absl::StatusOr<int64_t> allocated = AllocatedSize(array);
    if (!layout.tiles.empty())
      Line("allocated",
           Cat(SizeText(array, allocated),
               layout.split_configs.empty() ? "" : " for the largest part"));
    const std::optional<int64_t> padding = PaddingBytes(array);
    if (!padding) return;
    if (*padding == 0) return Line("padding", "none");
    const double share =
        static_cast<double>(*padding) / static_cast<double>(*allocated);
    Line("padding", absl::StrFormat("%s, %.1f%% of the allocation",
                                    BytesText(*padding), 100 * share));
  }

  void Tuple(const Shape& tuple) {
    Line("kind", Cat("a tuple of ",
                     Counted(std::ssize(tuple.tuple_shapes()), "element")));
    Line("size",
         Cat(SizeText(tuple, ByteSize(tuple)), " for its table of pointers"));
    if (tuple.leaf_count() == 0) return;
    Line("leaves", Totals(tuple));
    ForEachLeaf(tuple, [this](const Shape& leaf, ShapeIndexView index) {
      Line("  " + index.ToString(), Cat(leaf.ToString(), ": ", Totals(leaf)));
    });
  }

  static std::string Totals(const Shape& shape) {
    const std::string size = SizeText(shape, TotalByteSize(shape));
    const std::string allocated = SizeText(shape, TotalAllocatedSize(shape));
    return allocated == size ? size : Cat(size, ", allocated ", allocated);
  }

  std::string text_;
};

void WriteSize(std::string_view key, const absl::StatusOr<int64_t>& size,
               JsonWriter& json) {
  json.Key(key);
  size.ok() ? json.Int(*size) : json.Null();
}

void WriteDimensions(const Shape& array, JsonWriter& json) {
  json.Key("dimensions").BeginArray();
  for (const int64_t size : array.dimensions())
    size == Shape::kUnbounded ? json.Null() : json.Int(size);
  json.EndArray().Key("dynamic_dimensions").BeginArray();
  for (int64_t d = 0; d < array.rank(); ++d)
    json.Bool(array.is_dynamic_dimension(d));
  json.EndArray();
}

void WriteArray(const Shape& array, JsonWriter& json) {
  const Layout& layout = array.layout();
  WriteSize("allocated_size", AllocatedSize(array), json);
  const std::optional<int64_t> padding = PaddingBytes(array);
  json.Key("padding_size");
  padding ? json.Int(*padding) : json.Null();
  json.Key("element_type").String(ElementTypeName(array.element_type()));
  WriteSize("element_count", ElementCount(array), json);
  WriteDimensions(array, json);
  json.Key("layout").String(layout.ToString()).Key("minor_to_major");
  layout.format == LayoutFormat::kDense ? json.IntArray(layout.minor_to_major)
                                        : json.Null();
  const absl::StatusOr<DimensionVector> strides = Strides(array);
  json.Key("strides");
  strides.ok() ? json.IntArray(*strides) : json.Null();
  json.Key("memory_space").Int(layout.memory_space);
}

void WriteMembers(const Shape& shape, JsonWriter& json) {
  json.Key("shape").String(shape.ToString());
  json.Key("kind").String(
      shape.is_array() ? "array" : ElementTypeName(shape.element_type()));
  WriteSize("byte_size", ByteSize(shape), json);
  if (shape.buffer_shape().is_array()) WriteArray(shape.buffer_shape(), json);
  if (!shape.is_tuple()) return;
  WriteSize("total_byte_size", TotalByteSize(shape), json);
  WriteSize("total_allocated_size", TotalAllocatedSize(shape), json);
  json.Key("leaves").BeginArray();
  ForEachLeaf(shape, [&json](const Shape& leaf, ShapeIndexView index) {
    json.BeginObject().Key("index").IntArray(index);
    WriteMembers(leaf, json);
    json.EndObject();
  });
  json.EndArray();
}

}  // namespace

absl::StatusOr<std::string> ExplainShape(const Shape& shape) {
  if (auto status = ValidateShape(shape); !status.ok()) return status;
  return Report(shape).text();
}

absl::StatusOr<std::string> ExplainShapeAsJson(const Shape& shape) {
  if (auto status = ValidateShape(shape); !status.ok()) return status;
  std::string text;
  JsonWriter json(&text);
  json.BeginObject();
  WriteMembers(shape, json);
  json.EndObject();
  return text;
}

}  // namespace hlo
