#ifndef HLO_ANALYSIS_MEMORY_INTERNAL_PLANNER_H_
#define HLO_ANALYSIS_MEMORY_INTERNAL_PLANNER_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/types/span.h"
#include "hlo/analysis/memory/internal/arrays.h"
#include "hlo/analysis/memory/internal/plan.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

// Walks computations in the order in which they run, and notes each buffer's
// birth and last use. It trusts no shape to agree with another.
class Planner {
 public:
  Planner(const Module& module, ArrayTable& arrays);

  // Its callees must have settled plans. Cut short if `arrays` meets a limit.
  Plan& Make(Computation computation);

  int64_t constant_bytes() const { return constant_bytes_; }
  bool offloads() const { return offloads_; }
  bool has_met_lost_callee() const { return has_met_lost_callee_; }

 private:
  // The buffer of each leaf of an instruction's result.
  using Leaves = std::vector<BufferId>;

  // One call of one callee.
  struct Run {
    Plan* callee;
    Leaves arguments;
  };

  void AddParameters(Computation computation);
  void Add(Instruction instruction);
  void AddConstant(Instruction constant);
  void AddAlias(Instruction instruction);
  void AddOperation(Instruction instruction);
  void AddMove(Instruction marker, Flow::Kind direction);
  void NoteFlows(Instruction instruction);
  void AddStart(Instruction start);
  void AddDone(Instruction done);

  std::vector<Run> RunCallees(Instruction caller);
  void RunCallee(Instruction caller, StepId own_step, Run& run);
  // Returns the leaves of its proper result.
  Leaves ResultsOf(Instruction caller, absl::Span<const Run> runs);
  void NoteFlowsOfResult(absl::Span<const Run> runs, size_t leaf,
                         BufferId result);
  static std::optional<BufferId> PassedThrough(absl::Span<const Run> runs,
                                               size_t leaf, bool is_loop);

  void OfferOperands(Instruction instruction, LeafRange results);
  void OfferOverwritten(Instruction instruction, LeafRange results);
  void OfferFusionOperands(Instruction fusion, Computation fused,
                           LeafRange results);
  void OfferInPlace(LeafRange operand, LeafRange results);
  void OfferElementwise(LeafRange operand, LeafRange results);

  StepId now() const { return static_cast<StepId>(plan_->steps.size() - 1); }
  BufferId NewBuffer(const Array& array, Instruction origin);
  // Appends a buffer to `leaves_` for each leaf.
  LeafRange NewBuffers(const Shape& shape, Instruction origin);
  void UseOperands(Instruction instruction);
  Leaves LeavesOf(absl::Span<const Instruction> values);
  // The part of an instruction's value that is under `index`.
  LeafRange PartOf(Instruction value, absl::Span<const int64_t> index);
  // With new buffers instead if they are not as many as the shape has leaves.
  void Define(Instruction instruction, LeafRange value);
  void Define(Instruction instruction, const Leaves& leaves);

  ArrayTable& arrays_;
  bool is_scheduled_;
  bool offloads_;
  int64_t constant_bytes_ = 0;
  bool has_met_lost_callee_ = false;
  std::vector<std::unique_ptr<Plan>> plans_;  // By the computation's id.
  Plan* plan_ = nullptr;
  // By the instruction's id; ranges of `leaves_`.
  std::vector<LeafRange> values_;
  Leaves leaves_;
  absl::flat_hash_map<Computation, FusedReuse> reuses_;
  std::vector<bool> is_read_across_;
};

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_MEMORY_INTERNAL_PLANNER_H_
