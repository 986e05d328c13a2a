// Names in a mapped text: what one refers to, and where else it stands. Text
// that the parser gave up on has no nodes, so there names are matched by their
// spelling. Nothing here indexes the module: each call reads one scope.

#ifndef HLO_PARSER_SOURCE_MAP_INTERNAL_SYMBOLS_H_
#define HLO_PARSER_SOURCE_MAP_INTERNAL_SYMBOLS_H_

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "hlo/base/source.h"
#include "hlo/ir/metadata.h"
#include "hlo/ir/module.h"
#include "hlo/parser/source_map/source_map.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

// The source as the parser saw it, with what surrounds the module blanked.
const Source& ParsedSource(const SourceMap& map);
std::string_view ParsedText(const SourceMap& map, SourceRange range);

// `node` or its nearest ancestor of that kind; null if there is none.
const SourceNode* Enclosing(const SourceNode* node, SourceNode::Kind kind);
// The one of the module's own computations that `node` is in, or null.
const SourceNode* OuterComputation(const SourceNode* node);
// The last header, table, computation or instruction to begin before `offset`,
// or null. Tokens can be read from its start.
const SourceNode* StatementBefore(const SourceMap& map, uint32_t offset);
// The header, the tables and the module's own computations.
std::vector<const SourceNode*> TopNodes(const SourceMap& map);

// Empty unless it is a computation.
std::vector<const SourceNode*> InstructionsOf(const SourceNode& computation);
// The name of a header, a computation or an instruction; null if it has none,
// or `node` is null.
const SourceNode* DefinitionIn(const SourceNode* node);

// Then the module has stand-ins, and is not to be printed or analysed whole.
bool HasSyntaxError(const SourceMap& map);
// Null for a stand-in that has none.
const Shape* KnownShapeOf(Instruction instruction);
// That of an operand, or at an opcode of the result, if the text leaves it out.
const Shape* UnwrittenShapeAt(const SourceNode& node);

struct NameAtCursor {
  SourceRange range;  // Without `%`.
  // Of an instruction, a computation or the module.
  const SourceNode* definition;
};
// `offset` may be on its `%`, or just past it.
std::optional<NameAtCursor> FindName(const SourceMap& map, uint32_t offset);

// A kDefinition and its uses, in the order of the text.
std::vector<SourceRange> FindOccurrences(const SourceMap& map,
                                         const SourceNode& definition);

// The definitions that could be used at `offset`, nearest first.
std::vector<const SourceNode*> InstructionsInScope(const SourceMap& map,
                                                   uint32_t offset);
std::vector<const SourceNode*> ComputationsInScope(const SourceMap& map,
                                                   uint32_t offset);

// What the instruction's metadata, or the row of the stack-frame tables, at
// `offset` tells of the user's program. Innermost first.
std::vector<StackFrame> FramesAt(const SourceMap& map, uint32_t offset);

}  // namespace hlo::internal

#endif  // HLO_PARSER_SOURCE_MAP_INTERNAL_SYMBOLS_H_
