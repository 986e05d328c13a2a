// The entry's arguments and outputs, which the caller of the program owns.

#ifndef HLO_ANALYSIS_MEMORY_INTERNAL_ENTRY_H_
#define HLO_ANALYSIS_MEMORY_INTERNAL_ENTRY_H_

#include <vector>

#include "hlo/analysis/memory/internal/arrays.h"
#include "hlo/analysis/memory/internal/plan.h"
#include "hlo/analysis/memory/memory.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

// Settles all plans again, of which the entry's is the last. Fills in
// `memory.donations`, their saving, and for each of the table's spaces the
// bytes of arguments and outputs.
void SettleEntry(const Module& module, ArrayTable& arrays,
                 const std::vector<Plan*>& plans, Donors donors,
                 MemoryUse& memory);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_MEMORY_INTERNAL_ENTRY_H_
