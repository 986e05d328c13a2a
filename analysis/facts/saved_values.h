// Finds what made a value that a loop saves on each trip. JAX stacks a scan's
// outputs and residuals with updates that carry the line of the scan itself,
// which says nothing of what is saved.

#ifndef HLO_ANALYSIS_FACTS_SAVED_VALUES_H_
#define HLO_ANALYSIS_FACTS_SAVED_VALUES_H_

#include <optional>

#include "hlo/ir/module.h"

namespace hlo::internal {

// If `instruction` is such an update in a loop's body, alone, fused or called,
// returns the instruction with another line that made the value.
std::optional<Instruction> MakerOfSavedValue(Instruction instruction);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_FACTS_SAVED_VALUES_H_
