// Counts the arrays that a module makes, by shape.

#ifndef HLO_ANALYSIS_STATS_INTERNAL_TENSORS_H_
#define HLO_ANALYSIS_STATS_INTERNAL_TENSORS_H_

#include <vector>

#include "hlo/analysis/facts/calls.h"
#include "hlo/analysis/stats/stats.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

// Returns them in the order of their first instructions.
std::vector<Stats::Tensor> CollectTensors(const Module& module,
                                          const CallContexts& contexts);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_STATS_INTERNAL_TENSORS_H_
