// Names in a mapped text: what one refers to, and where else it stands. Text
// that the parser gave up on has no nodes, so there names are matched by their
// spelling. Nothing here indexes the module: each call reads one scope.

#ifndef HLO_IDE_SYMBOLS_H_
#define HLO_IDE_SYMBOLS_H_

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

// Returns the source as the parser saw it, with what surrounds the module
// blanked.
const Source& ParsedSource(const SourceMap& map);
std::string_view ParsedText(const SourceMap& map, SourceRange range);

// Returns `node` or its nearest ancestor of that kind, or null.
const SourceNode* Enclosing(const SourceNode* node, SourceNode::Kind kind);
// Returns the module's own computation that `node` is in, or null.
const SourceNode* OuterComputation(const SourceNode* node);
// Returns the last header, table, computation or instruction to begin before
// `offset`, or null. Tokens can be read from its start.
const SourceNode* StatementBefore(const SourceMap& map, uint32_t offset);
// Returns the header, the tables and the module's own computations.
std::vector<const SourceNode*> TopNodes(const SourceMap& map);

// Returns nothing for a node that is no computation.
std::vector<const SourceNode*> InstructionsOf(const SourceNode& computation);
// Returns the name of a header, a computation or an instruction; null if it has
// none, or `node` is null.
const SourceNode* DefinitionIn(const SourceNode* node);

// A module with a syntax error has stand-ins, and is not to be printed or
// analysed whole.
bool HasSyntaxError(const SourceMap& map);
// Returns null for a stand-in that has no shape.
const Shape* KnownShapeOf(Instruction instruction);
// Returns an operand's shape, or at an opcode the result's, if the text leaves
// it out.
const Shape* UnwrittenShapeAt(const SourceNode& node);

struct NameAtCursor {
  SourceRange range;  // Without `%`.
  // It defines an instruction, a computation or the module.
  const SourceNode* definition;
};
// Finds the name at `offset`, which may be on its `%` or just past its end.
std::optional<NameAtCursor> FindName(const SourceMap& map, uint32_t offset);

// Returns a kDefinition and its uses, in the order of the text.
std::vector<SourceRange> FindOccurrences(const SourceMap& map,
                                         const SourceNode& definition);

// These return the definitions that could be used at `offset`, nearest first.
std::vector<const SourceNode*> InstructionsInScope(const SourceMap& map,
                                                   uint32_t offset);
std::vector<const SourceNode*> ComputationsInScope(const SourceMap& map,
                                                   uint32_t offset);

// Returns what the instruction's metadata, or the row of the stack-frame
// tables, at `offset` tells of the user's program, innermost first.
std::vector<StackFrame> FramesAt(const SourceMap& map, uint32_t offset);

}  // namespace hlo::internal

#endif  // HLO_IDE_SYMBOLS_H_
