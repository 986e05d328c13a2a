// Finds what is in the host's memory before the compiler has said so in
// layouts.

#ifndef HLO_ANALYSIS_MEMORY_INTERNAL_OFFLOADING_H_
#define HLO_ANALYSIS_MEMORY_INTERNAL_OFFLOADING_H_

#include <vector>

#include "hlo/analysis/memory/internal/arrays.h"
#include "hlo/analysis/memory/internal/plan.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

// Whether the module is not scheduled, and yet keeps something on the host.
bool Offloads(const Module& module);

// Moves to the host's space the arguments that the header puts
// there, and what `MoveToHost` feeds, up to `MoveToDevice`. The entry's plan is
// the last.
void MoveToHost(const Module& module, const std::vector<Plan*>& plans,
                ArrayTable& arrays);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_MEMORY_INTERNAL_OFFLOADING_H_
