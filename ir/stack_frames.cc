#include "hlo/ir/internal/stack_frames.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "hlo/ir/internal/metadata_fields.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/metadata.h"
#include "hlo/ir/module.h"

namespace hlo {
namespace {

using internal::InstructionRecord;
using internal::MetadataField;

std::string_view NameWithId(const std::vector<std::string>& names, int32_t id) {
  const std::string* name = internal::RowWithId(names, id);
  return name == nullptr ? std::string_view() : *name;
}

int32_t MetadataNumber(const InstructionRecord& record, MetadataField field) {
  const auto* entry = internal::FindEntry(record.metadata(), field);
  return entry == nullptr ? 0 : entry->number();
}

std::optional<StackFrame> FrameInMetadata(const InstructionRecord& record) {
  const auto* file =
      internal::FindEntry(record.metadata(), MetadataField::kSourceFile);
  if (file == nullptr) return std::nullopt;
  return StackFrame{
      .file = file->text(),
      .line = MetadataNumber(record, MetadataField::kSourceLine),
      .end_line = MetadataNumber(record, MetadataField::kSourceEndLine),
      .column = MetadataNumber(record, MetadataField::kSourceColumn),
      .end_column = MetadataNumber(record, MetadataField::kSourceEndColumn)};
}

}  // namespace

std::optional<StackFrame> internal::Resolved(
    const StackFrameTables& tables, const StackFrameTables::Frame& frame) {
  const auto* location =
      internal::RowWithId(tables.file_locations, frame.file_location_id);
  if (location == nullptr) return std::nullopt;
  return StackFrame{
      NameWithId(tables.file_names, location->file_name_id),
      NameWithId(tables.function_names, location->function_name_id),
      location->line,
      location->end_line,
      location->column,
      location->end_column};
}

std::vector<StackFrame> internal::FramesFrom(const StackFrameTables& tables,
                                             int32_t id) {
  std::vector<StackFrame> frames;
  absl::flat_hash_set<int32_t> seen;
  while (const auto* frame = RowWithId(tables.stack_frames, id)) {
    if (!seen.insert(id).second) break;
    if (const auto resolved = Resolved(tables, *frame))
      frames.push_back(*resolved);
    id = frame->parent_frame_id;
  }
  return frames;
}

int32_t internal::StackFrameId(Instruction instruction) {
  return MetadataNumber(Access::Record(instruction),
                        MetadataField::kStackFrameId);
}

std::vector<StackFrame> Instruction::stack_frames() const {
  std::vector<StackFrame> frames = internal::FramesFrom(
      record_->parent->module->stack_frame_tables,
      MetadataNumber(*record_, MetadataField::kStackFrameId));
  if (!frames.empty()) return frames;
  if (const auto frame = FrameInMetadata(*record_)) frames.push_back(*frame);
  return frames;
}

std::optional<StackFrame> internal::InnermostFrame(Instruction instruction) {
  const InstructionRecord& record = Access::Record(instruction);
  const StackFrameTables& tables = record.parent->module->stack_frame_tables;
  const auto* frame =
      RowWithId(tables.stack_frames,
                MetadataNumber(record, MetadataField::kStackFrameId));
  const auto resolved =
      frame == nullptr ? std::nullopt : Resolved(tables, *frame);
  return resolved ? resolved : FrameInMetadata(record);
}

}  // namespace hlo
