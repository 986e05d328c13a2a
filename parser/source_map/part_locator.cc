#include "hlo/parser/source_map/internal/part_locator.h"

#include <cstddef>
#include <cstdint>

#include "hlo/lexer/lexer.h"
#include "hlo/parser/internal/module_parser.h"
#include "hlo/parser/internal/reader.h"

namespace hlo::internal {

const SourceNode* PartLocator::NodeAt(uint32_t offset) {
  if (!map_ || offset != offset_) {
    Reader reader(text_, text_, {.source_maps = true});
    reader.AdvanceTo(text_.text().data() + offset);
    module_ = ModuleParser(reader, text_).ReadOneStatement();
    map_ = reader.TakeSourceMaps()[0];
    offset_ = offset;
  }
  if (map_->nodes().empty()) return nullptr;
  // An instruction that is written inline is inside an operand.
  const SourceNode* first = map_->nodes().data();
  return first->kind() == NodeKind::kOperand
             ? first->Child(NodeKind::kInstruction)
             : first;
}

SourceRange PartLocator::Find(SourceRange statement, Part part) {
  if (is_translated_) return statement;
  const SourceRange first_word =
      Lexer(text_.text(), statement.begin).Peek().range;
  if (part.kind == Part::Kind::kName) return first_word;
  const SourceNode* node = NodeAt(statement.begin);
  if (node == nullptr) return statement;
  size_t operand = 0;
  for (const SourceNode* child : node->children()) {
    const bool is_part =
        part.kind == Part::Kind::kShape ? child->kind() == NodeKind::kShape
        : part.kind == Part::Kind::kOperand
            ? child->kind() == NodeKind::kOperand && operand++ == part.operand
            : part.kind == Part::Kind::kAttribute &&
                  child->kind() >= NodeKind::kAttribute &&
                  WordAt(&text_.text()[child->range().begin]) == part.attribute;
    if (is_part) return child->range();
  }
  const SourceNode* opcode = node->Child(NodeKind::kOpcode);
  return opcode == nullptr ? first_word : opcode->range();
}

}  // namespace hlo::internal
