// The order of a scheduled module, which the graph leaves out.

#ifndef HLO_ANALYSIS_DIFF_INTERNAL_SCHEDULE_H_
#define HLO_ANALYSIS_DIFF_INTERNAL_SCHEDULE_H_

#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "hlo/analysis/diff/diff.h"
#include "hlo/analysis/diff/internal/graph.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

// What Differ needs to know of one module's schedule.
class Schedule {
 public:
  // `graph` must not have been used for matching yet.
  Schedule(const Module& module, const DiffGraph& graph);

  // Not so inside a fusion, a reducer or the like, which is one step.
  bool Orders(Computation computation) const {
    return !is_one_step_[computation.id()];
  }
  // Of two computations with one graph, equal if they and their callees run
  // in the same order.
  uint64_t hash(Computation computation) const {
    return hashes_[computation.id()];
  }

 private:
  // By computation id.
  std::vector<bool> is_one_step_;
  std::vector<uint64_t> hashes_;
};

// Of two matched computations, the fewest instructions whose moving turns one
// order into the other. The keys are in `after`.
using Moves = absl::flat_hash_map<Instruction, FieldChange>;
Moves FindMoves(const DiffGraph& before_graph, Computation before,
                const DiffGraph& after_graph, Computation after);

inline constexpr std::string_view kNameField = "name";

// For computations that are known to be one graph, in which any other change is
// a slip of the matching.
void KeepOnlyMovesAndNames(ComputationChange& change);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_DIFF_INTERNAL_SCHEDULE_H_
