// Says what a collective moves, and for whom.

#ifndef HLO_ANALYSIS_COLLECTIVES_INTERNAL_ENDPOINTS_H_
#define HLO_ANALYSIS_COLLECTIVES_INTERNAL_ENDPOINTS_H_

#include <optional>

#include "hlo/ir/module.h"

namespace hlo::internal {

// Returns the entry's parameter that its data is, a part of, or a conversion
// of.
std::optional<Instruction> ArgumentMovedBy(Instruction collective);

// Returns the first instruction that computes with its result.
std::optional<Instruction> FirstConsumerOf(Instruction collective);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_COLLECTIVES_INTERNAL_ENDPOINTS_H_
