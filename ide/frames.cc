// From a place in the text to the frames of the user's program.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hlo/base/source.h"
#include "hlo/ide/symbols.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/stack_frames.h"
#include "hlo/ir/metadata.h"
#include "hlo/lexer/lexer.h"
#include "hlo/parser/source_map/internal/map_data.h"
#include "hlo/parser/source_map/source_map.h"

namespace hlo::internal {
namespace {

struct TableRow {
  std::string_view title;
  int32_t id = 0;  // 0 on the title.
};

// Rows count from 1, whatever numbers they are given.
TableRow RowAt(const SourceMap& map, SourceRange tables, uint32_t offset) {
  TableRow row;
  bool in_braces = false;
  Lexer lexer(ParsedSource(map).text(), tables.begin);
  while (!lexer.AtEnd() && lexer.OffsetOf(lexer.cursor()) <= offset) {
    const Token token = lexer.Next();
    if (token.Is("{") || token.Is("}")) in_braces = token.Is("{");
    if (in_braces) continue;
    if (token.kind == TokenKind::kWord) row = {token.text};
    if (token.kind == TokenKind::kInteger) ++row.id;
  }
  return row;
}

std::vector<StackFrame> FramesOfRow(const StackFrameTables& tables,
                                    TableRow row) {
  if (row.title == "StackFrames") return FramesFrom(tables, row.id);
  std::optional<StackFrame> frame;
  if (row.title == "FileLocations") {
    frame = Resolved(tables, {.file_location_id = row.id});
  } else if (row.title == "FileNames") {
    if (const std::string* file = RowWithId(tables.file_names, row.id))
      frame = {.file = *file};
  }
  if (frame) return {*frame};
  return {};
}

}  // namespace

std::vector<StackFrame> FramesAt(const SourceMap& map, uint32_t offset) {
  const SourceNode* node = map.At(offset);
  if (node == nullptr) return {};
  if (node->kind() == SourceNode::Kind::kFrameTables) {
    return FramesOfRow(SourceMapData::Of(map).module->stack_frame_tables,
                       RowAt(map, node->range(), offset));
  }
  if (node->kind() != SourceNode::Kind::kMetadata) return {};
  const std::optional<Instruction> owner = node->parent()->instruction();
  return owner ? owner->stack_frames() : std::vector<StackFrame>();
}

}  // namespace hlo::internal
