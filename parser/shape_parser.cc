// shape     ::= '(' [shape {',' shape}] ')' | 'b' '(' shape ')' | array
// array     ::= type '[' [dimension {',' dimension}] ']' [layout]
// dimension ::= ['<='] integer | '?'

#include "hlo/parser/internal/shape_parser.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "hlo/base/diagnostic.h"
#include "hlo/base/internal/inlining.h"
#include "hlo/base/internal/spelling_map.h"
#include "hlo/base/strings.h"
#include "hlo/base/suggestion.h"
#include "hlo/lexer/lexer.h"
#include "hlo/parser/internal/reader.h"
#include "hlo/parser/internal/spelling_extents.h"
#include "hlo/shape/element_type.h"
#include "hlo/shape/internal/unchecked.h"
#include "hlo/shape/layout.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {
namespace {

using enum DiagnosticCode;

struct ArrayParts {
  ElementType type = ElementType::kPred;
  DimensionVector dimensions;
  DynamicDimensions dynamic;
};

bool ReadDimension(Reader& reader, ArrayParts& array) {
  int64_t& size = array.dimensions.emplace_back(Shape::kUnbounded);
  if (reader.TryConsume('?')) {
    array.dynamic.push_back(true);
    return true;
  }
  array.dynamic.push_back(reader.TryConsume("<="));
  const char* start = reader.cursor();
  return reader.ReadInt(size) &&
         (size >= 0 || reader.Fail(kMalformedShape, reader.TextFrom(start),
                                   "a dimension cannot be negative"));
}

bool ReadArrayParts(Reader& reader, ArrayParts& array) {
  return ReadElementType(reader, array.type) && reader.ReadList('[', ']', [&] {
    return ReadDimension(reader, array);
  });
}

// Until 2022 a word could come between the dimensions and the layout.
bool ReadOldLayout(Reader& reader, Layout& layout) {
  const std::string_view word = reader.PeekWord();
  reader.Consume(word);
  if (word == "dense") {
    return reader.Tolerate(kOldSyntax, word,
                           "'dense' before a layout is from 2018; dropped") &&
           Read(reader, layout);
  }
  if (word == "invalid") {
    layout.format = LayoutFormat::kNone;
    return reader.Tolerate(kOldSyntax, word,
                           "'invalid{}' is from 2019 to 2022; read as the "
                           "default layout") &&
           reader.Expect('{') && reader.Expect('}');
  }
  layout.format = LayoutFormat::kSparse;
  return reader.Tolerate(kOldSyntax, word,
                         "a sparse layout is from 2018 to 2020; kept as "
                         "written") &&
         reader.Expect('{') && reader.ReadInt(layout.max_sparse_elements) &&
         reader.Expect('}');
}

bool AtOldLayout(const Reader& reader) {
  return reader.IsAdjacent() &&
         (reader.At("dense{") || reader.At("sparse{") || reader.At("invalid{"));
}

bool ReadArray(Reader& reader, Shape& shape) {
  const char* start = reader.cursor();
  ArrayParts array;
  if (!ReadArrayParts(reader, array)) return false;
  const char* layout_start = reader.cursor();
  Layout layout = {.format = LayoutFormat::kNone};
  if (AtOldLayout(reader) || AtLayout(reader)) {
    layout.format = LayoutFormat::kDense;
    if (!(reader.At('{') ? Read(reader, layout)
                         : ReadOldLayout(reader, layout))) {
      return false;
    }
  }
  const size_t rank = array.dimensions.size();
  if (!IsArrayType(array.type) &&
      (rank != 0 || layout.format != LayoutFormat::kNone)) {
    return reader.Fail(kMalformedShape, reader.TextFrom(start),
                       Cat(Quoted(ElementTypeName(array.type)),
                           " has no dimensions and no layout"));
  }
  if (layout.format == LayoutFormat::kDense &&
      layout.minor_to_major.size() != rank) {
    return reader.Fail(
        kMalformedShape, reader.TextFrom(layout_start),
        Cat("the array has ", Counted(rank, "dimension"),
            ", but its layout lists ", layout.minor_to_major.size()));
  }
  shape = UncheckedArray(array.type, std::move(array.dimensions),
                         std::move(array.dynamic), std::move(layout));
  return true;
}

bool ReadTuple(Reader& reader, Shape& shape) {
  std::vector<Shape> elements;
  if (!reader.ReadList('(', ')',
                       [&] { return Read(reader, elements.emplace_back()); })) {
    return false;
  }
  shape = UncheckedTuple(std::move(elements));
  return true;
}

bool ReadBuffer(Reader& reader, Shape& shape) {
  const char* start = reader.cursor();
  if (!Read(reader, shape)) return false;
  if (!shape.is_array()) {
    return reader.Fail(kMalformedShape, reader.TextFrom(start),
                       "a buffer must hold an array");
  }
  shape = UncheckedBuffer(shape);
  return reader.Expect(')', "to end the buffer");
}

bool ReadUncached(Reader& reader, Shape& shape) {
  if (!reader.At('(') && !reader.At("b(")) return ReadArray(reader, shape);
  return reader.Nested(Shape::kMaxDepth, [&] {
    return reader.TryConsume("b(") ? ReadBuffer(reader, shape)
                                   : ReadTuple(reader, shape);
  });
}

}  // namespace

bool IsShapeAfter(std::string_view word, const Lexer& lexer) {
  if (word.empty()) return lexer.At('(');
  const char next = *Lexer::EndOf(word);
  if (next == '(') return word == "b";
  if (next == '[' || next == ',' || next == ')') return next == '[';
  Lexer ahead = lexer;
  ahead.Consume(word);
  return ahead.At('[');
}

bool ReadElementType(Reader& reader, ElementType& type) {
  const std::string_view word = reader.PeekWord();
  const std::optional<ElementType> found = ElementTypeFromName(word);
  if (found && found != ElementType::kTuple && found != ElementType::kBuffer) {
    type = *found;
    reader.Consume(word);
    return true;
  }
  if (!IsShapeAfter(word, reader)) return reader.Expected("a shape");
  Suggestion suggestion(word);
  for (const ElementType known : AllElementTypes()) {
    suggestion.Consider(ElementTypeName(known));
  }
  return reader.WithFix(reader.Fail(kUnknownType, word,
                                    Cat("unknown element type ", Quoted(word),
                                        suggestion.ToClause())),
                        suggestion);
}

bool AtLayout(Lexer lexer) {
  return lexer.TryConsume('{') && (lexer.AtInteger() || lexer.At(':'));
}

bool Read(Reader& reader, Shape& shape) {
  if (reader.shape_cache() == nullptr) return ReadUncached(reader, shape);
  const ShapeRecord* record = reader.shape_cache()->Read(reader);
  if (record != nullptr) shape = record->shape;
  return record != nullptr;
}

bool ReadArrayWithoutLayout(Reader& reader, Shape& shape) {
  ArrayParts array;
  if (!ReadArrayParts(reader, array)) return false;
  shape = UncheckedArray(array.type, std::move(array.dimensions),
                         std::move(array.dynamic));
  return true;
}

HLO_FLATTEN const ShapeRecord* ShapeCache::Read(Reader& reader) {
  const char* start = reader.cursor();
  const std::string_view guess(start, GuessEndOfShape(start, reader.end()));
  if (const ShapeRecord* known = Find(guess)) {
    reader.Consume(guess);
    if (!reader.At('{') || !AtLayout(reader)) return known;
    reader.AdvanceTo(start);
  }
  return ReadNew(reader);
}

const ShapeRecord* ShapeCache::ReadNew(Reader& reader) {
  const char* start = reader.cursor();
  Shape shape;
  if (!ReadUncached(reader, shape)) return nullptr;
  const Spelling actual(reader.TextFrom(start));
  // Unusual spacing defeats the guess, but need not cost memory too.
  if (const ShapeRecord** found = shapes_.Find(actual)) return *found;
  const ShapeRecord* record = module_.AddShape(shape);
  shapes_.Insert(actual, record);
  return record;
}

}  // namespace hlo::internal
