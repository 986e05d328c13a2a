// The entry's arguments and outputs, which the caller of the program owns.

#ifndef HLO_ANALYSIS_MEMORY_INTERNAL_ENTRY_H_
#define HLO_ANALYSIS_MEMORY_INTERNAL_ENTRY_H_

#include "hlo/analysis/memory/internal/arrays.h"
#include "hlo/analysis/memory/internal/plan.h"
#include "hlo/analysis/memory/memory.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

// Settles the entry's plan. Fills in `memory.donations`, their saving, and for
// each of the table's spaces the bytes of arguments and outputs.
void SettleEntry(const Module& module, ArrayTable& arrays, Plan& plan,
                 MemoryUse& memory);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_MEMORY_INTERNAL_ENTRY_H_
