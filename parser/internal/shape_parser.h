// Shapes and layouts.

#ifndef HLO_PARSER_INTERNAL_SHAPE_PARSER_H_
#define HLO_PARSER_INTERNAL_SHAPE_PARSER_H_

#include <string_view>

#include "hlo/base/internal/inlining.h"
#include "hlo/base/internal/spelling_map.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/lexer/lexer.h"
#include "hlo/parser/internal/reader.h"
#include "hlo/shape/layout.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

// Whether a shape comes next, rather than a name or an opcode. `word` is
// lexer.PeekWord().
bool IsShapeAfter(std::string_view word, const Lexer& lexer);
inline bool AtShape(const Lexer& lexer) {
  return IsShapeAfter(lexer.PeekWord(), lexer);
}

// A `{` after a shape opens a layout only before an integer or `:`.
bool AtLayout(Lexer lexer);

bool ReadElementType(Reader& reader, ElementType& type);
bool Read(Reader& reader, Shape& shape);
bool Read(Reader& reader, Layout& layout);
// An array up to its `]`, for when the `{` after it opens a value.
bool ReadArrayWithoutLayout(Reader& reader, Shape& shape);

// One instruction in a hundred has a shape that is new, so each spelling is
// parsed once and then only looked up.
class ShapeCache {
 public:
  explicit ShapeCache(ModuleData& module) : module_(module) {}

  // Null unless a shape was spelt exactly so. `text` is a part of the source.
  HLO_ALWAYS_INLINE const ShapeRecord* Find(std::string_view text) {
    const ShapeRecord** found = shapes_.Find(Spelling(text));
    return found == nullptr ? nullptr : *found;
  }
  // Null after an error.
  const ShapeRecord* Read(Reader& reader);

 private:
  HLO_OUT_OF_LINE const ShapeRecord* ReadNew(Reader& reader);

  ModuleData& module_;
  SpellingMap<const ShapeRecord*> shapes_;
};

}  // namespace hlo::internal

#endif  // HLO_PARSER_INTERNAL_SHAPE_PARSER_H_
