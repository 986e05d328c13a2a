#ifndef HLO_ANALYSIS_COST_INTERNAL_GROUPS_H_
#define HLO_ANALYSIS_COST_INTERNAL_GROUPS_H_

#include <vector>

#include "absl/types/span.h"
#include "hlo/analysis/cost/cost.h"

namespace hlo::internal {

// The one that says most about the user's program.
CostGrouping BestGrouping(absl::Span<const ModuleCost::Part> parts);

// Largest first.
std::vector<ModuleCost::Group> GroupParts(
    absl::Span<const ModuleCost::Part> parts, CostGrouping by,
    CostMetric metric);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_COST_INTERNAL_GROUPS_H_
