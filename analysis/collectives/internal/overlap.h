// Finds the work that a schedule puts behind each collective, and how much of
// its traffic that could hide.

#ifndef HLO_ANALYSIS_COLLECTIVES_INTERNAL_OVERLAP_H_
#define HLO_ANALYSIS_COLLECTIVES_INTERNAL_OVERLAP_H_

#include <vector>

#include "hlo/analysis/collectives/collectives.h"
#include "hlo/analysis/facts/calls.h"

namespace hlo::internal {

// Sets the `overlap` of those that are async, and lowers their `exposed_bytes`.
void AddOverlaps(const CallContexts& contexts,
                 std::vector<Communication::Collective>& collectives);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_COLLECTIVES_INTERNAL_OVERLAP_H_
