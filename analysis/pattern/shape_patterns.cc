// shape ::= '_' | '(' list of shape ')' | 'b' '(' shape ')'
//         | (type | '_') '[' list of size ']' [layout]
// size  ::= '_' | '?' | ['<='] (integer | '_')

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "hlo/analysis/pattern/internal/tree.h"
#include "hlo/analysis/pattern/pattern.h"
#include "hlo/parser/internal/reader.h"
#include "hlo/parser/internal/shape_parser.h"
#include "hlo/shape/element_type.h"
#include "hlo/shape/layout.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {
namespace {

struct SizePattern {
  std::optional<int64_t> size;
  std::optional<bool> is_dynamic;
};

bool ReadSizePattern(Reader& reader, SizePattern& pattern) {
  if (reader.TryConsumeWord("_")) return true;
  if (reader.TryConsume('?')) {
    pattern = {Shape::kUnbounded, true};
    return true;
  }
  pattern.is_dynamic = reader.TryConsume("<=");
  if (reader.TryConsumeWord("_")) return true;
  if (!IsDigit(*reader.cursor()))
    return reader.Expected("a size, '_' or '...'");
  return reader.ReadInt(pattern.size.emplace());
}

// The order must agree, and of the other fields those that were written.
struct LayoutPattern {
  bool Matches(const Layout& actual) const {
    const auto holds = [&](auto Layout::* field) {
      return wanted.*field == Layout().*field || wanted.*field == actual.*field;
    };
    return wanted.minor_to_major == actual.minor_to_major &&
           (!has_memory_space || wanted.memory_space == actual.memory_space) &&
           holds(&Layout::tiles) && holds(&Layout::tail_padding_alignment) &&
           holds(&Layout::index_type) && holds(&Layout::pointer_type) &&
           holds(&Layout::element_size_in_bits) &&
           holds(&Layout::split_configs) &&
           holds(&Layout::dynamic_shape_metadata_prefix_bytes) &&
           holds(&Layout::dimension_levels) && holds(&Layout::unknown_fields);
  }

  Layout wanted;
  bool has_memory_space = false;  // Even `S(0)`, which is the default.
};

bool ReadLayoutPattern(Reader& reader, LayoutPattern& pattern) {
  const char* start = reader.cursor();
  if (!Read(reader, pattern.wanted)) return false;
  pattern.has_memory_space =
      reader.TextFrom(start).find("S(") != std::string_view::npos;
  return true;
}

bool ReadArrayPattern(Reader& reader, ShapeTest& test) {
  std::optional<ElementType> type;
  ListPattern<SizePattern> sizes;
  std::optional<LayoutPattern> layout;
  if (!(reader.TryConsumeWord("_") ||
        ReadElementType(reader, type.emplace())) ||
      !sizes.Read(
          reader, '[', ']',
          [&](SizePattern& size) { return ReadSizePattern(reader, size); }) ||
      (AtLayout(reader) && !ReadLayoutPattern(reader, layout.emplace()))) {
    return false;
  }
  test = [=](const Shape& shape) {
    const auto has_size = [&](const SizePattern& pattern, size_t place) {
      const int64_t size = shape.dimensions()[place];
      const bool is_dynamic =
          shape.is_dynamic_dimension(static_cast<int64_t>(place));
      return pattern.size.value_or(size) == size &&
             pattern.is_dynamic.value_or(is_dynamic) == is_dynamic;
    };
    return (type ? shape.element_type() == *type : shape.is_array()) &&
           sizes.MatchesList(shape.dimensions().size(), has_size) &&
           (!layout || layout->Matches(shape.layout()));
  };
  return true;
}

bool ReadTuplePattern(Reader& reader, ShapeTest& test) {
  ListPattern<ShapeTest> elements;
  if (!elements.Read(reader, '(', ')', [&](ShapeTest& element) {
        return ReadShapePattern(reader, element);
      })) {
    return false;
  }
  test = [elements = std::move(elements)](const Shape& shape) {
    const auto all = shape.tuple_shapes();
    return shape.is_tuple() &&
           elements.MatchesList(all.size(),
                                [&](const ShapeTest& matches, size_t i) {
                                  return matches(all[i]);
                                });
  };
  return true;
}

bool ReadBufferPattern(Reader& reader, ShapeTest& test) {
  ShapeTest array;
  if (!ReadShapePattern(reader, array)) return false;
  test = [array = std::move(array)](const Shape& shape) {
    return shape.is_buffer() && array(shape.buffer_shape());
  };
  return reader.Expect(')', "to end the buffer");
}

}  // namespace

bool ReadShapePattern(Reader& reader, ShapeTest& test) {
  if (!AtShape(reader) && reader.TryConsumeWord("_")) {
    test = [](const Shape&) { return true; };
    return true;
  }
  return reader.Nested(Pattern::kMaxDepth, [&] {
    if (reader.At('(')) return ReadTuplePattern(reader, test);
    return reader.TryConsume("b(") ? ReadBufferPattern(reader, test)
                                   : ReadArrayPattern(reader, test);
  });
}

}  // namespace hlo::internal
