// The JSON of shapes and literals.

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "hlo/base/json_writer.h"
#include "hlo/export/json/internal/values.h"
#include "hlo/ir/internal/float_codec.h"
#include "hlo/ir/literal.h"
#include "hlo/shape/element_type.h"
#include "hlo/shape/layout.h"
#include "hlo/shape/shape.h"
#include "hlo/shape/sizes.h"

namespace hlo::internal {
namespace {

// `marker` is the number that stands for a `?` or a `*`.
void WriteSizes(absl::Span<const int64_t> sizes, int64_t marker,
                JsonWriter& json) {
  json.BeginArray();
  for (const int64_t size : sizes) {
    size == marker ? json.Null() : json.Int(size);
  }
  json.EndArray();
}

void WriteArrayFields(const Shape& array, JsonWriter& json) {
  WriteSizes(array.dimensions(), Shape::kUnbounded, json.Key("dimensions"));
  if (!array.is_static()) {
    json.Key("dynamic_dimensions").BeginArray();
    for (const bool dynamic : array.dynamic_dimensions()) json.Bool(dynamic);
    json.EndArray();
  }
  const Layout& layout = array.layout();
  json.Key("minor_to_major").IntArray(layout.minor_to_major);
  if (!layout.tiles.empty()) {
    json.Key("tiles").BeginArray();
    for (const Tile& tile : layout.tiles) {
      WriteSizes(tile.dimensions, Tile::kCombine, json);
    }
    json.EndArray();
  }
  if (layout.memory_space != 0) {
    json.Key("memory_space").Int(layout.memory_space);
  }
  const absl::StatusOr<int64_t> bytes = ByteSize(array);
  bytes.ok() ? json.Key("bytes").Int(*bytes) : json.Key("bytes").Null();
}

// Text at every level of nested tuples would make the size quadratic.
void WriteShapeTree(const Shape& shape, bool is_nested, JsonWriter& json,
                    absl::FunctionRef<void()> after_element) {
  json.BeginObject();
  if (!is_nested || !shape.is_tuple())
    json.Key("text").String(shape.ToString());
  json.Key("type").String(ElementTypeName(shape.element_type()));
  if (shape.is_array()) {
    WriteArrayFields(shape, json);
  } else if (shape.is_buffer()) {
    WriteShapeTree(shape.buffer_shape(), true, json.Key("array"),
                   after_element);
  } else if (shape.is_tuple()) {
    json.Key("elements").BeginArray();
    for (const Shape& element : shape.tuple_shapes()) {
      WriteShapeTree(element, true, json, after_element);
      after_element();
    }
    json.EndArray();
  }
  json.EndObject();
}

// As HLO spells it, so that the sign and the payload survive.
std::string NanSpelling(double nan, std::optional<uint64_t> payload) {
  std::string text = std::signbit(nan) ? "-nan" : "nan";
  if (payload) absl::StrAppend(&text, "(0x", absl::Hex(*payload), ")");
  return text;
}

}  // namespace

void JsonValueWriter::Write(const Shape& shape) {
  // Inferred tuples can double with each line, so a vast one is never held
  // whole.
  constexpr int64_t kMostSubshapesKept = int64_t{1} << 14;
  if (shape.subshape_count() > kMostSubshapesKept) {
    return WriteShapeTree(shape, /*is_nested=*/false, json_, may_flush_);
  }
  std::string& text = shapes_[shape.identity()];
  if (text.empty()) {
    JsonWriter json(&text);
    WriteShapeTree(shape, /*is_nested=*/false, json, [] {});
  }
  json_.Raw(text);
}

void JsonValueWriter::Write(const ProgramShape& shape) {
  json_.BeginObject();
  Field("parameters", shape.parameters);
  Field("result", shape.result);
  json_.EndObject();
}

void JsonValueWriter::Write(const Literal& literal) {
  json_.BeginObject();
  Field("shape", literal.shape());
  json_.Key("values");
  if (!literal.is_known()) {
    json_.Null();
  } else if (literal.shape().is_tuple()) {
    WriteEach(literal.tuple_elements());
  } else {
    WriteElements(literal);
  }
  if (literal.shape().layout().format == LayoutFormat::kSparse) {
    json_.Key("sparse_indices").IntArray(literal.sparse_indices());
  }
  json_.EndObject();
}

void JsonValueWriter::WriteElements(const Literal& literal) {
  const bool is_complex = IsComplex(literal.shape().element_type());
  const ElementType type = ComplexComponentType(literal.shape().element_type());
  const auto width = static_cast<size_t>(ByteWidth(type));
  const std::optional<FloatCodec> codec =
      IsFloating(type) ? std::optional(FloatCodec(type)) : std::nullopt;
  const std::byte* next = literal.bytes().data();
  const auto write_next = [&] {
    const uint64_t bits = LoadBits(next, width);
    next += width;
    if (type == ElementType::kPred) return Write(bits != 0);
    if (IsSignedIntegral(type)) return Write(SignExtend(bits, width));
    if (!codec) return void(json_.Unsigned(bits));
    const double value = codec->Decode(bits);
    if (std::isnan(value)) {
      return Write(NanSpelling(value, codec->NanPayload(bits)));
    }
    type == ElementType::kF64 ? Write(value) : Write(static_cast<float>(value));
  };
  json_.BeginArray();
  for (size_t i = literal.size(); i > 0; --i) {
    if (is_complex) json_.BeginArray();
    write_next();
    if (is_complex) {
      write_next();
      json_.EndArray();
    }
  }
  json_.EndArray();
}

}  // namespace hlo::internal
