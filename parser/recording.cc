// The rules that read and record at once. Keeping them apart leaves a parse
// without a map a few tests that always fail.

#include <cstddef>
#include <memory>
#include <string_view>
#include <utility>

#include "hlo/lexer/lexer.h"
#include "hlo/parser/internal/module_parser.h"
#include "hlo/parser/internal/shape_parser.h"

namespace hlo::internal {

// Records the head, which was read already, and goes on to the attributes.
bool ModuleParser::ReadAndRecordRest(InstructionDraft& draft,
                                     std::string_view root_keyword,
                                     bool has_head) {
  draft.node =
      recorder_->Open(NodeKind::kInstruction,
                      root_keyword.empty() ? draft.start : root_keyword.data());
  if (!root_keyword.empty()) recorder_->Add(NodeKind::kKeyword, root_keyword);
  if (!draft.written_name.text.empty())
    recorder_->Add(NodeKind::kDefinition, draft.written_name.text);
  return has_head && ReadAndRecordOperation(draft) && ReadAttributes(draft);
}

bool ModuleParser::ReadAndRecordOperation(InstructionDraft& draft) {
  if (draft.shape != nullptr)
    recorder_->Add(NodeKind::kShape, draft.shape_text, draft.shape);
  recorder_->Add(NodeKind::kOpcode, draft.opcode_text);
  if (draft.schema->in_parentheses().empty()) return ReadOperands(draft);
  const char* start = reader_.cursor();
  if (!ReadParentheses(draft)) return false;
  recorder_->Add(NodeKind::kLiteral, reader_.TextFrom(start),
                 draft.attributes.back());
  return true;
}

bool ModuleParser::ReadAndRecordAttributes(InstructionDraft& draft) {
  while (reader_.At(',')) {
    Lexer key = reader_;
    key.TryConsume(',');
    const bool is_metadata = key.At("metadata=") && draft.is_of_instruction();
    const size_t node = recorder_->Open(
        is_metadata ? NodeKind::kMetadata : NodeKind::kAttribute, key.cursor());
    const size_t count = draft.attributes.size();
    const bool succeeded = TryReadUsualAttribute(draft) ||
                           (reader_.TryConsume(',') && ReadAttribute(draft));
    recorder_->Close(node, reader_.previous_end());
    if (draft.attributes.size() > count)
      recorder_->SetSubject(node, draft.attributes.back());
    if (!succeeded) return false;
  }
  return true;
}

// Its names need not be defined, as in loose instructions.
std::unique_ptr<ModuleData> ModuleParser::ReadOneStatement() {
  reader_.Try([this] {
    if (reader_.PeekWord() == "HloModule") return ReadHeader();
    OpenLoneEntry();
    Lexer after_name = reader_;
    after_name.Next();
    InstructionDraft user;
    return after_name.At('=') || AtShape(reader_) ? ReadInstruction()
                                                  : ReadInlineOperand(user);
  });
  recorder_->Finish(module_.get());
  return std::move(module_);
}

}  // namespace hlo::internal
