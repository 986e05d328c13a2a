// What a SourceMap holds.

#ifndef HLO_PARSER_SOURCE_MAP_INTERNAL_MAP_DATA_H_
#define HLO_PARSER_SOURCE_MAP_INTERNAL_MAP_DATA_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/base/call_once.h"
#include "absl/types/span.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/parser/source_map/source_map.h"

namespace hlo::internal {

// An edit replaces each of these rather than changing it in place, so to
// remember where they were is enough to tell what was edited.
struct WrittenInstruction {
  const char* name = nullptr;
  const ShapeRecord* shape = nullptr;
  const Attribute* attributes = nullptr;
  const MetadataEntry* metadata = nullptr;
  uint32_t first_operand = 0;  // In SourceMapData::operands.
  uint32_t operand_count = 0;
  uint8_t attribute_count = 0;
};

struct WrittenComputation {
  const char* name = nullptr;
  absl::Span<const Attribute> attributes;
  InstructionRecord* root = nullptr;
  size_t instruction_count = 0;
  size_t parameter_count = 0;
};

struct SourceMapData {
  static const SourceMapData& Of(const SourceMap& map) { return *map.data_; }
  static SourceMap ToMap(std::shared_ptr<const SourceMapData> data) {
    return SourceMap(std::move(data));
  }

  const ModuleData* module = nullptr;
  SourceRange extent;
  // Whether it has only the instructions near comments, and no module as read.
  bool is_sparse = false;
  // No comment starts here or later.
  uint32_t comments_end = 0;
  std::vector<SourceNode> nodes;
  // The uses of computations, which are few, in the order of the text.
  std::vector<const SourceNode*> calls;

  // The module as it was read. The first two are by id.
  std::vector<WrittenInstruction> instructions;
  std::vector<WrittenComputation> computations;
  std::vector<Instruction> operands;
  const char* name = nullptr;
  std::vector<Attribute> attributes;
  size_t frame_count = 0;

  // Each is found on first use. Uses are sorted by what they name.
  mutable absl::once_flag comments_found;
  mutable std::vector<SourceComment> comments;
  mutable absl::once_flag uses_sorted;
  mutable std::vector<const SourceNode*> uses;
};

// 0 if `text` starts with none, or with one that is never closed.
size_t CommentSize(std::string_view text);

std::vector<SourceComment> FindComments(const SourceMap& map);

// Returns the offset of all that may start a comment, with no map to go by.
// Returns nothing if it takes a map to tell.
std::optional<std::vector<uint32_t>> FindCommentStarts(const Source& source);

// Whether the module's file also holds a log or a program.
inline bool IsAmongOtherText(const Module& module) {
  return Access::Data(module).parsed_text.text() != module.source().text();
}

// Whether the text defines the part's name, which it does not if shorthand made
// it up. `Part` is an Instruction or a Computation.
template <typename Part>
bool HasWrittenName(Part part, const SourceMap& map) {
  const SourceNode* node = map.NodeOf(part);
  return node != nullptr &&
         node->Child(SourceNode::Kind::kDefinition) != nullptr;
}

// Just past the line break, if only spaces and comments lie between `offset`
// and it. Otherwise `offset`.
uint32_t PastRestOfLine(std::string_view text, uint32_t offset);

}  // namespace hlo::internal

#endif  // HLO_PARSER_SOURCE_MAP_INTERNAL_MAP_DATA_H_
