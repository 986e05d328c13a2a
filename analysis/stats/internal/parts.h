// The parts of ComputeStats().

#ifndef HLO_ANALYSIS_STATS_INTERNAL_PARTS_H_
#define HLO_ANALYSIS_STATS_INTERNAL_PARTS_H_

#include <vector>

#include "hlo/analysis/internal/byte_counter.h"
#include "hlo/analysis/internal/call_contexts.h"
#include "hlo/analysis/stats/stats.h"
#include "hlo/ir/module.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

// In the order of their first instructions.
std::vector<Stats::Tensor> CollectTensors(const Module& module,
                                          const CallContexts& contexts);

std::vector<Stats::Collective> CollectCollectives(const Module& module,
                                                  const CallContexts& contexts,
                                                  ByteCounter& bytes);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_STATS_INTERNAL_PARTS_H_
