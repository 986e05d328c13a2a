#include "hlo/stablehlo/internal/metadata.h"

#include <cstdint>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "hlo/ir/metadata.h"

namespace hlo::internal::stablehlo {
namespace {

// Returns the id of the row that `key` has, which is `row` if it is new.
template <typename Ids, typename Row>
int32_t IdOfRow(const typename Ids::key_type& key, Row row, Ids& ids,
                std::vector<Row>& table) {
  const auto [found, is_new] =
      ids.try_emplace(key, static_cast<int32_t>(table.size() + 1));
  if (is_new) table.push_back(std::move(row));
  return found->second;
}

}  // namespace

absl::Span<const MetadataEntry> MetadataTable::Of(const Location* location) {
  if (location == nullptr) return {};
  const auto [known, is_new] = made_.try_emplace(location);
  if (is_new) known->second = Make(*location);
  return known->second;
}

absl::Span<const MetadataEntry> MetadataTable::Make(const Location& location) {
  using enum MetadataField;
  MetadataEntries entries;
  const auto add_text = [&](MetadataField field, std::string_view text) {
    if (!text.empty())
      entries.emplace_back(field,
                           std::string_view(module_.arena.CopyText(text)));
  };
  add_text(kOpType, location.op_type);
  add_text(kOpName, location.op_name);
  if (const Frame* place = location.frame; location.is_place) {
    add_text(kSourceFile, place->file);
    for (const auto& [field, number] :
         {std::pair(kSourceLine, place->line),
          std::pair(kSourceEndLine, place->end_line),
          std::pair(kSourceColumn, place->column),
          std::pair(kSourceEndColumn, place->end_column)}) {
      if (number != 0) entries.emplace_back(field, number);
    }
  } else if (place != nullptr) {
    entries.emplace_back(kStackFrameId, IdOf(place));
  }
  return module_.arena.Copy<MetadataEntry>(entries);
}

// A caller must have a lower id than the frames that it calls.
int32_t MetadataTable::IdOf(const Frame* frame) {
  std::vector<const Frame*> unlisted;
  for (; frame != nullptr && !frame_ids_.contains(frame); frame = frame->caller)
    unlisted.push_back(frame);
  int32_t id = frame == nullptr ? 0 : frame_ids_[frame];
  std::vector<StackFrameTables::Frame>& table =
      module_.stack_frame_tables.stack_frames;
  for (const Frame* each : std::views::reverse(unlisted)) {
    table.push_back({PlaceIdOf(*each), id});
    frame_ids_[each] = id = static_cast<int32_t>(table.size());
  }
  return id;
}

int32_t MetadataTable::PlaceIdOf(const Frame& frame) {
  StackFrameTables& tables = module_.stack_frame_tables;
  const int32_t file = IdOfRow(frame.file, std::string(frame.file), file_ids_,
                               tables.file_names);
  const int32_t function = IdOfRow(frame.function, std::string(frame.function),
                                   function_ids_, tables.function_names);
  return IdOfRow(
      {file, function, frame.line, frame.end_line, frame.column,
       frame.end_column},
      StackFrameTables::Location{file, function, frame.line, frame.end_line,
                                 frame.column, frame.end_column},
      place_ids_, tables.file_locations);
}

}  // namespace hlo::internal::stablehlo
