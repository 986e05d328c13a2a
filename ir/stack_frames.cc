#include "hlo/ir/internal/stack_frames.h"

#include <cstdint>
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

std::string_view NameWithId(const std::vector<std::string>& names, int32_t id) {
  const std::string* name = internal::RowWithId(names, id);
  return name == nullptr ? std::string_view() : *name;
}

std::vector<StackFrame> FramesFrom(const StackFrameTables& tables, int32_t id) {
  std::vector<StackFrame> frames;
  absl::flat_hash_set<int32_t> seen;
  while (const auto* frame = internal::RowWithId(tables.stack_frames, id)) {
    if (!seen.insert(id).second) break;
    if (const auto* location = internal::RowWithId(tables.file_locations,
                                                   frame->file_location_id)) {
      frames.push_back(
          {NameWithId(tables.file_names, location->file_name_id),
           NameWithId(tables.function_names, location->function_name_id),
           location->line, location->end_line, location->column,
           location->end_column});
    }
    id = frame->parent_frame_id;
  }
  return frames;
}

}  // namespace

std::vector<StackFrame> Instruction::stack_frames() const {
  using internal::MetadataField;
  const auto number = [this](MetadataField field) {
    const auto* entry = internal::FindEntry(record_->metadata(), field);
    return entry == nullptr ? 0 : entry->number();
  };
  std::vector<StackFrame> frames =
      FramesFrom(record_->parent->module->stack_frame_tables,
                 number(MetadataField::kStackFrameId));
  const auto* file =
      internal::FindEntry(record_->metadata(), MetadataField::kSourceFile);
  if (frames.empty() && file != nullptr) {
    frames.push_back({.file = file->text(),
                      .line = number(MetadataField::kSourceLine),
                      .end_line = number(MetadataField::kSourceEndLine),
                      .column = number(MetadataField::kSourceColumn),
                      .end_column = number(MetadataField::kSourceEndColumn)});
  }
  return frames;
}

}  // namespace hlo
