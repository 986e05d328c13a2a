#include "hlo/printer/internal/frame_numbering.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "hlo/ir/internal/metadata_fields.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/stack_frame_fields.h"
#include "hlo/ir/metadata.h"
#include "hlo/printer/internal/text_buffer.h"
#include "hlo/printer/internal/value_printer.h"

namespace hlo::internal {
namespace {

using Frame = StackFrameTables::Frame;
using Location = StackFrameTables::Location;

// Rows have no padding, so equal rows have equal bytes.
template <typename Row>
std::string_view BytesOf(const Row& row) {
  if constexpr (std::is_same_v<Row, std::string>) {
    return row;
  } else {
    static_assert(std::has_unique_object_representations_v<Row>);
    return {reinterpret_cast<const char*>(&row), sizeof(row)};
  }
}

// Copies rows of one table into another on demand, each distinct row once.
template <typename Row>
class TableCopier {
 public:
  TableCopier(const std::vector<Row>& from, std::vector<Row>& to)
      : from_(from), to_(to), new_ids_(from.size() + 1) {
    // So that rows, which the keys point into, never move.
    to_.reserve(from.size());
    ids_by_contents_.reserve(from.size());
  }

  bool IsValid(int32_t id) const { return id > 0 && id < std::ssize(new_ids_); }
  bool IsPending(int32_t id) const { return IsValid(id) && new_ids_[id] == 0; }
  int32_t size() const { return static_cast<int32_t>(from_.size()); }
  int32_t NewId(int32_t id) const { return IsValid(id) ? new_ids_[id] : 0; }
  std::vector<int32_t> TakeNewIds() { return std::move(new_ids_); }

  // `renumber` rewrites the ids in the copy.
  template <typename Renumber>
  int32_t Copy(int32_t id, Renumber renumber) {
    if (!IsPending(id)) return NewId(id);
    renumber(to_.emplace_back(from_[id - 1]));
    const auto [entry, is_new] = ids_by_contents_.try_emplace(
        BytesOf(to_.back()), static_cast<int32_t>(to_.size()));
    if (!is_new) to_.pop_back();
    return new_ids_[id] = entry->second;
  }
  int32_t Copy(int32_t id) {
    return Copy(id, [](Row&) {});
  }

 private:
  const std::vector<Row>& from_;
  std::vector<Row>& to_;
  std::vector<int32_t> new_ids_;
  absl::flat_hash_map<std::string_view, int32_t> ids_by_contents_;
};

class TablesCopier {
 public:
  TablesCopier(const StackFrameTables& from, StackFrameTables& to)
      : from_(from),
        files_(from.file_names, to.file_names),
        functions_(from.function_names, to.function_names),
        locations_(from.file_locations, to.file_locations),
        frames_(from.stack_frames, to.stack_frames) {}

  // Outermost caller first.
  void CopyStack(int32_t id) {
    while (frames_.IsPending(id)) {
      pending_.push_back(id);
      const int32_t parent = from_.stack_frames[id - 1].parent_frame_id;
      id = parent < id ? parent : 0;
    }
    for (; !pending_.empty(); pending_.pop_back()) {
      frames_.Copy(pending_.back(), [this](Frame& frame) {
        frame = {CopyLocation(frame.file_location_id),
                 frames_.NewId(frame.parent_frame_id)};
      });
    }
  }

  void CopyRest() {
    for (int32_t id = 1; id <= frames_.size(); ++id) CopyStack(id);
    for (int32_t id = 1; id <= locations_.size(); ++id) CopyLocation(id);
    for (int32_t id = 1; id <= files_.size(); ++id) files_.Copy(id);
    for (int32_t id = 1; id <= functions_.size(); ++id) functions_.Copy(id);
  }

  std::vector<int32_t> TakeFrameIds() { return frames_.TakeNewIds(); }

 private:
  int32_t CopyLocation(int32_t id) {
    return locations_.Copy(id, [this](Location& location) {
      location.file_name_id = files_.Copy(location.file_name_id);
      location.function_name_id = functions_.Copy(location.function_name_id);
    });
  }

  const StackFrameTables& from_;
  TableCopier<std::string> files_;
  TableCopier<std::string> functions_;
  TableCopier<Location> locations_;
  TableCopier<Frame> frames_;
  std::vector<int32_t> pending_;
};

template <typename Row, size_t kCount>
void PrintRow(const Row& row, const RowField<Row> (&fields)[kCount],
              TextBuffer& out) {
  out << '{';
  out.Join(fields, " ", [&](const RowField<Row>& field) {
    out << field.key << row.*field.member + field.offset;
  });
  out << '}';
}

template <typename Row, typename Print>
void PrintTable(std::string_view title, const std::vector<Row>& rows,
                TextBuffer& out, Print print) {
  out << title << '\n';
  int64_t id = 0;
  for (const Row& row : rows) {
    out << ++id << ' ';
    print(row);
    out << '\n';
  }
  out << '\n';
}

}  // namespace

FrameNumbering::FrameNumbering(const Module& module, const PrintOrder& order,
                               const Losses& losses)
    : keeps_dangling_(!losses.stray_frames) {
  if (module.stack_frame_tables() == StackFrameTables()) return;
  TablesCopier copier(module.stack_frame_tables(), tables_);
  XlaDefinitionOrder defined(module);
  for (const Computation computation :
       losses.stable_order ? module.computations() : order.computations()) {
    for (const Instruction instruction : losses.stable_order
                                             ? defined.Of(computation)
                                             : order.Of(computation)) {
      const MetadataEntry* id = FindEntry(
          Access::Record(instruction).metadata(), MetadataField::kStackFrameId);
      if (id != nullptr) copier.CopyStack(id->number());
    }
  }
  if (!losses.stray_frames) copier.CopyRest();
  new_ids_ = copier.TakeFrameIds();
}

void FrameNumbering::PrintTables(const PrintOptions& options,
                                 TextBuffer& out) const {
  if (tables_ == StackFrameTables()) return;
  const auto print_name = [&](const std::string& name) {
    ValuePrinter(options, out).PrintString(name);
  };
  PrintTable("FileNames", tables_.file_names, out, print_name);
  PrintTable("FunctionNames", tables_.function_names, out, print_name);
  PrintTable("FileLocations", tables_.file_locations, out,
             [&](const Location& row) { PrintRow(row, kLocationFields, out); });
  PrintTable("StackFrames", tables_.stack_frames, out,
             [&](const Frame& row) { PrintRow(row, kFrameFields, out); });
  out << '\n';
}

}  // namespace hlo::internal
