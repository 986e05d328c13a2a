// The cost of one execution of an instruction or a computation.

#ifndef HLO_ANALYSIS_COST_INTERNAL_MODEL_H_
#define HLO_ANALYSIS_COST_INTERNAL_MODEL_H_

#include <cstddef>
#include <deque>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "hlo/analysis/cost/cost.h"
#include "hlo/analysis/internal/byte_counter.h"
#include "hlo/analysis/matrix/products.h"
#include "hlo/analysis/quantity.h"
#include "hlo/base/json_writer.h"
#include "hlo/ir/module.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

// In the order of CostMetric.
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
// In the order of CostGrouping.
inline constexpr const char* kGroupingNames[] = {"opcode", "source", "op-name",
                                                 "computation", "instruction"};

inline Quantity Measure(const Cost& cost, CostMetric metric) {
  return cost.*kMetrics[static_cast<size_t>(metric)].member;
}
inline Cost Uniform(Quantity value) { return {value, value, value, value}; }
// Each quantity times its own factor.
Cost Scaled(const Cost& cost, const Cost& factors);
bool IsFree(const Cost& cost);
void WriteCost(const Cost& cost, JsonWriter& json);

// What an instruction computes, its callees aside.
struct Work {
  Cost cost;
  // A kernel may state its own bytes.
  bool states_bytes = false;
  std::optional<ModuleCost::Gap::Kind> gap;
  std::vector<MatrixProduct> products;
};
Work WorkOf(Instruction instruction);

// Remembers each computation that it meets.
class CostModel {
 public:
  // With all that it calls.
  Cost Of(Instruction instruction);
  Cost Of(Computation computation) { return SummaryOf(computation).cost; }
  // With its bytes, and with reducers and the like, but no other callee.
  Work Own(Instruction instruction);

 private:
  // How much of a parameter a fusion reads.
  struct Read {
    bool is_whole = false;
    Quantity part;
  };

  struct Summary {
    Cost cost;
    // If it is fused.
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
  bool met_unknown_size_ = false;
  // In `summaries_`, which keeps its elements in place.
  absl::flat_hash_map<Computation, const Summary*> places_;
  std::deque<Summary> summaries_;
  // Reading a backend config is dear.
  absl::flat_hash_map<Instruction, Work> custom_calls_;
};

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_COST_INTERNAL_MODEL_H_
