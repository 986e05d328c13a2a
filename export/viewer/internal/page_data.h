// Writes the JSON that the page draws. page/data.js has its schema.

#ifndef HLO_EXPORT_VIEWER_INTERNAL_PAGE_DATA_H_
#define HLO_EXPORT_VIEWER_INTERNAL_PAGE_DATA_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/numeric/int128.h"
#include "hlo/analysis/collectives/collectives.h"
#include "hlo/analysis/cost/cost.h"
#include "hlo/analysis/facts/grouping.h"
#include "hlo/analysis/memory/memory.h"
#include "hlo/analysis/stack_profile.h"
#include "hlo/analysis/time/time.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/json_writer.h"
#include "hlo/base/source.h"
#include "hlo/ir/module.h"
#include "hlo/lint/lint.h"
#include "hlo/report/report.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

// Returns the name of the file without its folders, which may be private.
std::string_view BaseName(const Source& source);

// The overview lists so many rows of each ranking.
inline constexpr size_t kRanks = 5;

// Most of the data is in columns, which compress and load better than objects.
class PageData {
 public:
  PageData(const Module& module, std::string* out);

  // Each writes some keys of an object that is open.

  // listing.cc
  void WriteListing();
  // findings.cc
  void WriteSize();
  void WriteCosts();
  void WriteMemory(const std::optional<BufferAssignment>& assignment);
  void WriteCommunication(const Communication& communication);
  void WriteAdvice(const Advice& advice);
  // time.cc
  // It writes nothing if the module is not one of those in `profile`.
  void WriteTime(const MeasuredTime& profile, TimeView view);
  // page_data.cc
  void WriteDiagnostics(const Diagnostics& diagnostics);
  // This comes last, as the others add to the tables.
  void WriteSharedTables();

  JsonWriter& json() { return json_; }

 private:
  // These return a position in the order of the text, which stands for the part
  // in the page.
  int64_t IndexOf(Instruction instruction) const {
    return instruction_indices_[instruction.id()];
  }
  int64_t IndexOf(std::optional<Instruction> instruction) const {
    return instruction ? IndexOf(*instruction) : -1;
  }
  int64_t IndexOf(Computation computation) const {
    return computation_indices_[computation.id()];
  }
  // These return a position in one of the shared tables.
  int64_t IndexOf(std::string_view text);
  int64_t IndexOf(const Shape& shape);
  int64_t IndexOf(const Cost& cost);

  // Writes an array of the numbers that `cell` gives for the rows.
  template <typename Rows, typename Cell>
  void WriteColumn(std::string_view key, const Rows& rows, Cell cell) {
    json_.Key(key).BeginArray();
    for (const auto& row : rows)
      json_.Int(static_cast<int64_t>(std::invoke(cell, row)));
    json_.EndArray();
  }

  // Writes an array of objects, whose keys and values `write_fields` writes.
  template <typename Rows, typename Write>
  void WriteObjects(std::string_view key, Rows&& rows, Write write_fields) {
    json_.Key(key).BeginArray();
    for (const auto& row : rows) {
      json_.BeginObject();
      write_fields(row);
      json_.EndObject();
    }
    json_.EndArray();
  }

  // listing.cc
  class Text;
  void WriteComputations(Text& text);
  void WriteInstructions(Text& text);
  void WriteEdges();
  void WriteArguments();
  void WriteFrames();
  void WriteShardings();

  // reports.cc
  // Writes what a report shows a person, with every cell as its text.
  void WriteReport(const Report& report);
  void WriteTable(const Table& table);
  void WriteCell(const Value& value);
  // Writes the few groups that have most of a total, whose `style` they take.
  void WriteRanking(CostGrouping by,
                    const std::vector<Contribution>& contributions,
                    Value::Style style);
  // `add_parts` adds stacks to a profile, and returns the sample of each part.
  void WriteProfiles(
      absl::FunctionRef<std::vector<size_t>(StackKind, StackProfile&)>
          add_parts);

  // findings.cc
  void WriteSpace(const MemoryUse& memory, const MemoryUse::Space& space);
  void WriteBuffers(const std::vector<MemoryUse::Buffer>& buffers);

  // time.cc
  void WriteTimedInstructions(const ModuleTime& time);

  // page_data.cc
  std::optional<Instruction> Find(std::string_view computation,
                                  std::string_view instruction) const;

  const Module& module_;
  JsonWriter json_;
  std::vector<Instruction> instructions_;
  // These are indexed by id.
  std::vector<uint32_t> instruction_indices_;
  std::vector<uint32_t> computation_indices_;

  // The keys of the maps are held by the lists.
  std::deque<std::string> texts_;
  absl::flat_hash_map<std::string_view, uint32_t> text_indices_;
  std::vector<Shape> shapes_;
  absl::flat_hash_map<const void*, uint32_t> shape_indices_;
  std::vector<Cost> costs_;
  absl::flat_hash_map<std::tuple<absl::uint128, absl::uint128, absl::uint128,
                                 absl::uint128, bool>,
                      uint32_t>
      cost_indices_;
};

}  // namespace hlo::internal

#endif  // HLO_EXPORT_VIEWER_INTERNAL_PAGE_DATA_H_
