// Writes the JSON that the page draws. page/data.js has its schema.

#ifndef HLO_EXPORT_VIEWER_INTERNAL_PAGE_DATA_H_
#define HLO_EXPORT_VIEWER_INTERNAL_PAGE_DATA_H_

#include <cstdint>
#include <deque>
#include <functional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/numeric/int128.h"
#include "absl/types/span.h"
#include "hlo/analysis/collectives/collectives.h"
#include "hlo/analysis/cost/cost.h"
#include "hlo/analysis/stack_profile.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/json_writer.h"
#include "hlo/base/source.h"
#include "hlo/ir/module.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

// The name of the file without its folders, which may be private.
std::string_view BaseName(const Source& source);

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
  void WriteMemory();
  void WriteCommunication(const Communication& communication);
  // page_data.cc
  void WriteDiagnostics(const Diagnostics& diagnostics);
  // Last, as the others add to them.
  void WriteSharedTables();

  JsonWriter& json() { return json_; }

 private:
  // Positions in the order of the text, which stand for them in the page.
  int64_t PlaceOf(Instruction instruction) const {
    return instruction_places_[instruction.id()];
  }
  int64_t PlaceOf(Computation computation) const {
    return computation_places_[computation.id()];
  }
  // Positions in the shared tables.
  int64_t PlaceOf(std::string_view text);
  int64_t PlaceOf(const Shape& shape);
  int64_t PlaceOf(const Cost& cost);

  // An array of the numbers that `cell` gives for the rows.
  template <typename Rows, typename Cell>
  void WriteColumn(std::string_view key, const Rows& rows, Cell cell) {
    json_.Key(key).BeginArray();
    for (const auto& row : rows)
      json_.Int(static_cast<int64_t>(std::invoke(cell, row)));
    json_.EndArray();
  }

  // listing.cc
  class Text;
  void WriteComputations(Text& text);
  void WriteInstructions(Text& text);
  void WriteEdges();
  void WriteFrames();
  void WriteShardings();

  // findings.cc
  using Parts = absl::Span<const ModuleCost::Part>;
  // The few groups that have most of `metric`.
  void WriteRanking(Parts parts, CostGrouping by, CostMetric metric);
  // Two rankings: `wholes` by `by`, and `parts` by where they came from.
  void WriteLeaders(std::string_view key, Parts wholes, CostGrouping by,
                    Parts parts, CostMetric metric = CostMetric::kFlops);
  void WriteProfile(std::string_view key, Parts parts, StackKind kind);
  void WriteCollective(const Communication::Collective& one);

  const Module& module_;
  JsonWriter json_;
  std::vector<Instruction> instructions_;
  // By id.
  std::vector<uint32_t> instruction_places_;
  std::vector<uint32_t> computation_places_;

  // The keys of the maps are held by the lists.
  std::deque<std::string> texts_;
  absl::flat_hash_map<std::string_view, uint32_t> text_places_;
  std::vector<Shape> shapes_;
  absl::flat_hash_map<const void*, uint32_t> shape_places_;
  std::vector<Cost> costs_;
  absl::flat_hash_map<std::tuple<absl::uint128, absl::uint128, absl::uint128,
                                 absl::uint128, bool>,
                      uint32_t>
      cost_places_;
};

}  // namespace hlo::internal

#endif  // HLO_EXPORT_VIEWER_INTERNAL_PAGE_DATA_H_
