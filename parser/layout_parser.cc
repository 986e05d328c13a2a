// layout ::= '{' [integer {',' integer}] [':' {field}] '}'
// field  ::= letters '(' ... ')' {'(' ... ')'}

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>

#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"
#include "hlo/lexer/block_scanner.h"
#include "hlo/lexer/lexer.h"
#include "hlo/parser/internal/reader.h"
#include "hlo/parser/internal/shape_parser.h"
#include "hlo/shape/element_type.h"
#include "hlo/shape/layout.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {
namespace {

using enum DiagnosticCode;

bool ReadDimensionLevel(Reader& reader, DimensionLevel& level) {
  const std::string_view word = reader.PeekWord();
  if (word != "D" && word != "C" && word != "S" && word != "H") {
    return reader.Expected("a dimension level: D, C, S or H");
  }
  reader.Consume(word);
  level.kind = static_cast<DimensionLevel::Kind>(word[0]);
  level.unique = !reader.TryConsume('+');
  level.ordered = !reader.TryConsume('~');
  return true;
}

bool ReadDimensionLevels(Reader& reader, Layout& layout) {
  const char* start = reader.previous_end() - 1;
  if (!reader.ReadList('(', ')', [&] {
        return ReadDimensionLevel(reader,
                                  layout.dimension_levels.emplace_back());
      })) {
    return false;
  }
  reader.Warn(kOldSyntax, reader.TextFrom(start),
              Cat("dimension levels are from 2022 to 2025; ",
                  reader.strict() ? "dropped, as XLA does" : "kept as written"),
              /*drops_text=*/reader.strict());
  if (reader.strict()) layout.dimension_levels.clear();
  return true;
}

bool ReadTiles(Reader& reader, Layout& layout) {
  do {
    DimensionVector& sizes = layout.tiles.emplace_back().dimensions;
    if (!reader.ReadList('(', ')', [&] {
          int64_t& size = sizes.emplace_back(Tile::kCombine);
          return reader.TryConsume('*') || reader.ReadInt(size);
        })) {
      return false;
    }
  } while (reader.At('('));
  return true;
}

template <int64_t Layout::* kField>
bool ReadNumber(Reader& reader, Layout& layout) {
  return reader.Expect('(') && reader.ReadInt(layout.*kField) &&
         reader.Expect(')');
}

template <std::optional<ElementType> Layout::* kField>
bool ReadIndexType(Reader& reader, Layout& layout) {
  if (!reader.Expect('(')) return false;
  const std::string_view word = reader.PeekWord();
  const std::optional<ElementType> type = ElementTypeFromName(word);
  if (!type || !IsIntegral(*type)) return reader.Expected("an integer type");
  layout.*kField = type;
  reader.Consume(word);
  return reader.Expect(')');
}

bool ReadSplitConfigs(Reader& reader, Layout& layout) {
  do {
    SplitConfig& split = layout.split_configs.emplace_back();
    if (!reader.Expect('(') || !reader.ReadInt(split.dimension) ||
        !reader.Expect(':') ||
        !(reader.At(')') || reader.ReadInts(split.split_indices)) ||
        !reader.Expect(')')) {
      return false;
    }
  } while (reader.At('('));
  return true;
}

bool ReadPhysicalShape(Reader& reader, Layout& layout) {
  const std::string_view letter(reader.previous_end() - 1, 1);
  Shape shape;
  if (!reader.Tolerate(kOldSyntax, letter,
                       "a physical shape is from 2022 to 2025; kept as "
                       "written") ||
      !reader.Expect('(') ||
      !reader.Nested(Shape::kMaxDepth, [&] { return Read(reader, shape); })) {
    return false;
  }
  layout.physical_shape = std::make_shared<Shape>(std::move(shape));
  return reader.Expect(')');
}

struct Field {
  std::string_view name;
  bool (*read)(Reader&, Layout&);
};

// In the order in which they must be written.
constexpr Field kFields[] = {
    {"D", ReadDimensionLevels},
    {"T", ReadTiles},
    {"L", ReadNumber<&Layout::tail_padding_alignment>},
    {"#", ReadIndexType<&Layout::index_type>},
    {"*", ReadIndexType<&Layout::pointer_type>},
    {"E", ReadNumber<&Layout::element_size_in_bits>},
    {"S", ReadNumber<&Layout::memory_space>},
    {"SC", ReadSplitConfigs},
    {"P", ReadPhysicalShape},
    {"M", ReadNumber<&Layout::dynamic_shape_metadata_prefix_bytes>},
};

bool ReadUnknownField(Reader& reader, const Token& name, Layout& layout) {
  const char* end = Lexer::EndOf(name.text);
  if (name.kind != TokenKind::kWord || *end != '(') {
    return reader.Expected("a layout field, such as T(8,128), or '}'");
  }
  while (end != nullptr && *end == '(') {
    end = SkipBrackets(end, ')', reader.end());
  }
  if (end == nullptr) return reader.Expected("a whole layout field");
  layout.unknown_fields.emplace_back(name.text.data(), end);
  reader.AdvanceTo(end);
  return reader.Tolerate(kUnknownField, name.text,
                         Cat("unknown layout field ", Quoted(name.text)));
}

bool ReadLayoutFields(Reader& reader, Layout& layout) {
  const Field* earliest = kFields;
  while (!reader.At('}')) {
    const Token name = reader.Peek();
    const Field* field = std::ranges::find(kFields, name.text, &Field::name);
    if (field == std::end(kFields)) {
      if (!ReadUnknownField(reader, name, layout)) return false;
      continue;
    }
    if (field < earliest) {
      return reader.Fail(kMalformedShape, name.text,
                         "a layout's fields come once each, in the order "
                         "T L # * E S SC M");
    }
    earliest = field + 1;
    reader.Consume(name.text);
    if (!field->read(reader, layout)) return false;
  }
  return true;
}

}  // namespace

bool Read(Reader& reader, Layout& layout) {
  return reader.Expect('{') &&
         (!reader.AtInteger() || reader.ReadInts(layout.minor_to_major)) &&
         (!reader.TryConsume(':') || ReadLayoutFields(reader, layout)) &&
         reader.Expect('}', "to end the layout");
}

}  // namespace hlo::internal
