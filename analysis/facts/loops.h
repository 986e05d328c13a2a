// Says how often a loop runs, and which instructions count its trips.

#ifndef HLO_ANALYSIS_FACTS_LOOPS_H_
#define HLO_ANALYSIS_FACTS_LOOPS_H_

#include <cstdint>
#include <optional>

#include "absl/container/flat_hash_set.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

// Returns how often the body of a `while` or a `scan` runs, if that can be
// told.
std::optional<int64_t> TripCount(Instruction loop);

// Returns the scalar integers that the condition of a `while` tests, with all
// that its body makes them of. To change one may make the loop endless.
absl::flat_hash_set<Instruction> LoopCounters(const Module& module);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_FACTS_LOOPS_H_
