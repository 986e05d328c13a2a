// The cost of one execution of an instruction or a computation.

#ifndef HLO_ANALYSIS_COST_INTERNAL_MODEL_H_
#define HLO_ANALYSIS_COST_INTERNAL_MODEL_H_

#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "hlo/analysis/cost/cost.h"
#include "hlo/analysis/facts/byte_counter.h"
#include "hlo/analysis/facts/grouping.h"
#include "hlo/analysis/facts/partitioning.h"
#include "hlo/analysis/matrix/products.h"
#include "hlo/ir/module.h"
#include "hlo/report/quantity.h"
#include "hlo/report/report.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

// The rows of kMetrics are in the order of CostMetric.
struct MetricInfo {
  Quantity Cost::* member;
  const char* flag;
  const char* key;
};
inline constexpr MetricInfo kMetrics[] = {
    {&Cost::flops, "flops", "flops"},
    {&Cost::matrix_flops, "matrix-flops", "matrix_flops"},
    {&Cost::transcendentals, "transcendentals", "transcendentals"},
    {&Cost::bytes_accessed, "bytes", "bytes_accessed"},
};
inline Quantity Measure(const Cost& cost, CostMetric metric) {
  return cost.*kMetrics[static_cast<size_t>(metric)].member;
}
inline Cost Uniform(Quantity value) { return {value, value, value, value}; }
// Multiplies each quantity by its own factor.
Cost Scaled(const Cost& cost, const Cost& factors);
bool IsFree(const Cost& cost);
// Returns the keys that a cost has in JSON.
Record FieldsOf(const Cost& cost);

// Returns what each of some parts or groups adds to `metric`.
template <typename Parts>
std::vector<Contribution> ContributionsOf(const Parts& parts,
                                          CostMetric metric) {
  std::vector<Contribution> all;
  all.reserve(parts.size());
  for (const auto& part : parts)
    all.push_back({part.instruction, Measure(part.cost, metric),
                   part.cost.bytes_accessed});
  return all;
}

// What an instruction computes, its callees aside.
struct Work {
  Cost cost;
  // A kernel may state its own bytes.
  bool states_bytes = false;
  std::optional<ModuleCost::Gap::Kind> gap;
  std::vector<MatrixProduct> products;
};
Work WorkOf(Instruction instruction);

// Returns a sentence for each surprising rule that counts at least a hundredth
// of the FLOPs.
std::vector<std::string> ConventionsIn(const ModuleCost& cost);

// Remembers each computation that it meets.
class CostModel {
 public:
  // These count all that it calls.
  Cost Of(Instruction instruction);
  Cost Of(Computation computation) { return SummaryOf(computation).cost; }
  // This counts its bytes, and reducers and the like, but no other callee.
  Work Own(Instruction instruction);

 private:
  // How much of a parameter a fusion reads.
  struct Read {
    bool is_whole = false;
    Quantity part;
  };

  struct Summary {
    Cost cost;
    // The rest matters only if it is fused.
    absl::InlinedVector<Read, 2> reads;
    Quantity written;
  };

  const Summary& SummaryOf(Computation computation);
  Summary Summarize(Computation computation);
  Cost OfCallees(Instruction instruction);

  Quantity BytesOf(const Shape& shape);
  Quantity BytesOf(absl::Span<const Instruction> values);
  Quantity BytesAccessed(Instruction instruction);
  Quantity BytesOfFusion(Instruction fusion);
  Quantity BytesOfLibraryCall(Instruction call);
  Quantity BytesUpdated(Instruction update);
  Quantity BytesWritten(Instruction output);
  void NoteReads(Instruction reader, Summary& summary);

  ByteCounter bytes_;
  ShardCounter shards_;
  bool met_unknown_size_ = false;
  // These point into `summaries_`, which keeps its elements in place.
  absl::flat_hash_map<Computation, const Summary*> places_;
  std::deque<Summary> summaries_;
  // Custom calls are remembered, since reading a backend config is slow.
  absl::flat_hash_map<Instruction, Work> custom_calls_;
};

// Returns the largest first.
std::vector<ModuleCost::Group> GroupParts(
    const std::vector<ModuleCost::Part>& parts, CostGrouping by,
    CostMetric metric);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_COST_INTERNAL_MODEL_H_
