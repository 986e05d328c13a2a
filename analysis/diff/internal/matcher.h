// Pairs up the instructions of two computations.

#ifndef HLO_ANALYSIS_DIFF_INTERNAL_MATCHER_H_
#define HLO_ANALYSIS_DIFF_INTERNAL_MATCHER_H_

#include "hlo/analysis/diff/internal/graph.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

// Sets DiffGraph::pair() for every instruction of the two: partners get the
// same number, from 1 up, and the rest get 0. The pairs depend on the graphs
// alone, except that the order of the text breaks ties.
void MatchInstructions(DiffGraph& before_graph, Computation before,
                       DiffGraph& after_graph, Computation after);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_DIFF_INTERNAL_MATCHER_H_
