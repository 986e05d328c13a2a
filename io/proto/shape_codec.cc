// ShapeProto, LayoutProto and ProgramShapeProto.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"
#include "hlo/editor/internal/read_back.h"
#include "hlo/io/proto/internal/codec.h"
#include "hlo/io/proto/internal/schema.h"
#include "hlo/shape/internal/unchecked.h"
#include "hlo/shape/layout.h"
#include "hlo/shape/shape.h"

namespace hlo::internal::proto {
namespace {

Shape DecodeShape(const Field& field, int64_t depth);

std::optional<ElementType> DecodeTypeIfAny(const Field& field) {
  if (field.is_blank()) return std::nullopt;
  return Decoded<ElementType>(field);
}

std::vector<DimensionLevel> DecodeLevels(Message& layout) {
  const auto kinds = Decoded<std::vector<DimensionLevel::Kind>>(
      layout[LayoutProto::kDimLevelTypes]);
  const auto unique = Decoded<BoolList>(layout[LayoutProto::kDimUnique]);
  const auto ordered = Decoded<BoolList>(layout[LayoutProto::kDimOrdered]);
  std::vector<DimensionLevel> levels;
  levels.reserve(kinds.size());
  for (size_t i = 0; i < kinds.size(); ++i) {
    levels.push_back({kinds[i], i >= unique.size() || unique[i],
                      i >= ordered.size() || ordered[i]});
  }
  // XLA used to spell out the ordinary level, and never printed it.
  const auto is_ordinary = [](auto level) { return level == DimensionLevel(); };
  if (std::ranges::all_of(levels, is_ordinary)) levels.clear();
  return levels;
}

Layout DecodeLayout(const Field& field, int64_t depth) {
  using enum LayoutProto::Number;
  Message in(field, "LayoutProto");
  Layout layout;
  Decode(in[kMinorToMajor], layout.minor_to_major);
  Decode(in[kTiles], layout.tiles);
  if (const int64_t alignment = in[kTailPaddingAlignment].Int()) {
    layout.tail_padding_alignment = alignment;
  }
  layout.index_type = DecodeTypeIfAny(in[kIndexType]);
  layout.pointer_type = DecodeTypeIfAny(in[kPointerType]);
  Decode(in[kElementSizeInBits], layout.element_size_in_bits);
  Decode(in[kMemorySpace], layout.memory_space);
  Decode(in[kSplitConfigs], layout.split_configs);
  Decode(in[kMetadataPrefixBytes], layout.dynamic_shape_metadata_prefix_bytes);
  layout.dimension_levels = DecodeLevels(in);
  if (in.Has(kPhysicalShape)) {
    layout.physical_shape =
        std::make_shared<Shape>(DecodeShape(in[kPhysicalShape], depth + 1));
  }
  constexpr int64_t kDenseFormat = 1;
  if (in[kRetiredFormat].Int() > kDenseFormat) {
    in[kRetiredFormat].Fail("is a sparse format, which XLA no longer has");
  }
  return layout;
}

Shape DecodeArray(Message& in, ElementType type, int64_t depth) {
  auto dimensions = Decoded<DimensionVector>(in[ShapeProto::kDimensions]);
  DynamicDimensions dynamic;
  in[ShapeProto::kIsDynamicDimension].ForEachInt(
      [&](int64_t flag) { dynamic.push_back(flag != 0); });
  if (!dynamic.empty() && dynamic.size() != dimensions.size()) {
    in[ShapeProto::kIsDynamicDimension].Fail(
        Cat("has ", Counted(std::ssize(dynamic), "flag"), " for ",
            Counted(std::ssize(dimensions), "dimension")));
  }
  Layout layout = in.Has(ShapeProto::kLayout)
                      ? DecodeLayout(in[ShapeProto::kLayout], depth)
                      : Layout{.format = LayoutFormat::kNone};
  return UncheckedArray(type, std::move(dimensions), std::move(dynamic),
                        std::move(layout));
}

Shape DecodeNewShape(const Field& field, int64_t depth) {
  Decoder& decoder = field.decoder();
  Message in(field, "ShapeProto");
  if (!in.Has(ShapeProto::kElementType)) {
    decoder.Fail(DiagnosticCode::kMissingShape, "a shape has no element type");
  }
  const auto type = Decoded<ElementType>(in[ShapeProto::kElementType]);
  if (IsArrayType(type)) return DecodeArray(in, type, depth);
  in.Ignore({ShapeProto::kLayout});  // Old releases wrote an empty one.
  if (type == ElementType::kToken) return MakeTokenShape();
  if (type == ElementType::kOpaque) return MakeOpaqueShape();
  std::vector<Shape> parts;
  in[ShapeProto::kTupleShapes].ForEach([&](const Field& part) {
    parts.push_back(DecodeShape(part, depth + 1));
  });
  if (type == ElementType::kTuple) return UncheckedTuple(std::move(parts));
  if (parts.size() == 1) return UncheckedBuffer(parts[0]);
  decoder.Fail(DiagnosticCode::kMalformedShape, "a buffer holds one array");
  return {};
}

// Text holds a tuple if it holds the leaves, so only they are read back, and
// each distinct one once.
Shape DecodeShape(const Field& field, int64_t depth) {
  Decoder& decoder = field.decoder();
  if (depth > Shape::kMaxDepth) {
    decoder.Fail(DiagnosticCode::kLimitExceeded,
                 Cat("a shape may be nested ", Shape::kMaxDepth, " deep"));
  }
  const absl::string_view bytes = ToAbsl(field.OnlyBytes());
  if (!decoder.ok()) return {};
  if (const auto known = decoder.leaf_shapes.find(bytes);
      known != decoder.leaf_shapes.end())
    return known->second;
  Shape shape = DecodeNewShape(field, depth);
  const bool is_sound_tuple = shape.is_tuple() &&
                              shape.depth() <= Shape::kMaxDepth &&
                              shape.subshape_count() <= Shape::kMaxSubshapes;
  if (is_sound_tuple || !decoder.ok()) return shape;
  if (const absl::Status status = CheckReadsBack(shape); !status.ok()) {
    decoder.Fail(DiagnosticCode::kMalformedShape, ToStd(status.message()));
  } else if (shape.layout().physical_shape ==
             nullptr) {  // That adds to the depth.
    decoder.leaf_shapes.emplace(bytes, shape);
  }
  return shape;
}

void EncodeLayout(Encoder& out, const Layout& layout) {
  using enum LayoutProto::Number;
  // XLA writes the `*` of a tile, and then does not load it.
  const auto combines = [](const Tile& tile) {
    return std::ranges::count(tile.dimensions, Tile::kCombine) > 0;
  };
  if (!layout.is_dense() || std::ranges::any_of(layout.tiles, combines) ||
      !layout.padded_dimensions.empty() || !layout.unknown_fields.empty()) {
    out.Refuse(Cat("the layout ", Quoted(layout.ToString())));
  }
  Encode(out, kMinorToMajor, layout.minor_to_major);
  Encode(out, kTiles, layout.tiles);
  EncodeUnlessBlank(out, kElementSizeInBits, layout.element_size_in_bits);
  EncodeUnlessBlank(out, kMemorySpace, layout.memory_space);
  if (layout.physical_shape)
    Encode(out, kPhysicalShape, *layout.physical_shape);
  Encode(out, kIndexType, layout.index_type);
  Encode(out, kPointerType, layout.pointer_type);
  EncodeUnlessBlank(out, kMetadataPrefixBytes,
                    layout.dynamic_shape_metadata_prefix_bytes);
  Encode(out, kTailPaddingAlignment, layout.tail_padding_alignment);
  Encode(out, kSplitConfigs, layout.split_configs);
}

void EncodeArray(Encoder& out, const Shape& array) {
  out.Ints(ShapeProto::kDimensions, array.dimensions());
  out.Message(ShapeProto::kLayout, [&] { EncodeLayout(out, array.layout()); });
  DimensionVector dynamic;
  for (int64_t i = 0; i < array.rank(); ++i) {
    dynamic.push_back(array.is_dynamic_dimension(i) ? 1 : 0);
  }
  out.Ints(ShapeProto::kIsDynamicDimension, dynamic);
}

}  // namespace

void Decode(const Field& field, Shape& value) { value = DecodeShape(field, 0); }

void Encode(Encoder& out, uint32_t number, const Shape& value) {
  out.Message(number, [&] {
    Encode(out, ShapeProto::kElementType, value.element_type());
    if (value.is_array()) EncodeArray(out, value);
    if (value.is_buffer()) {
      Encode(out, ShapeProto::kTupleShapes, value.buffer_shape());
    }
    for (const Shape& element : value.tuple_shapes()) {
      Encode(out, ShapeProto::kTupleShapes, element);
    }
  });
}

void Decode(const Field& field, ProgramShape& value) {
  Message in(field, "ProgramShapeProto");
  Decode(in[ProgramShapeProto::kParameters], value.parameters);
  Decode(in[ProgramShapeProto::kResult], value.result);
  in.Ignore({ProgramShapeProto::kParameterNames});
}

// XLA wants a name for each parameter.
void Encode(Encoder& out, uint32_t number, const ProgramShape& value) {
  out.Message(number, [&] {
    Encode(out, ProgramShapeProto::kParameters, value.parameters);
    Encode(out, ProgramShapeProto::kResult, value.result);
    for (size_t i = 0; i < value.parameters.size(); ++i) {
      out.Bytes(ProgramShapeProto::kParameterNames, Cat("p", i));
    }
  });
}

}  // namespace hlo::internal::proto
