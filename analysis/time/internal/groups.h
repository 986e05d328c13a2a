// Sums the rows of a module's time by source, scope, opcode or instruction.

#ifndef HLO_ANALYSIS_TIME_INTERNAL_GROUPS_H_
#define HLO_ANALYSIS_TIME_INTERNAL_GROUPS_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "hlo/analysis/cost/cost.h"
#include "hlo/analysis/facts/grouping.h"
#include "hlo/analysis/stack_profile.h"
#include "hlo/analysis/time/time.h"
#include "hlo/ir/module.h"
#include "hlo/report/amount.h"
#include "hlo/report/quantity.h"

namespace hlo::internal {

struct TimeGroup {
  std::string name;
  // This one takes longest, if any is known.
  std::optional<Instruction> instruction;
  // These are there if the group is time that could be of any of them.
  std::vector<Instruction> candidates;
  Quantity time;
  // This is a bound if some of the time could be of several instructions.
  Amount calls;
  // This covers all executions, and is a bound if some have no known cost.
  Cost cost;
  // At the device's rates, the work would take at least so many seconds.
  double least_seconds = 0;
};

CostGrouping BestGroupingFor(const ModuleTime& time);

// Returns the slowest first. `rates` has 0 for one that is not known.
std::vector<TimeGroup> GroupTime(const ModuleTime& time, CostGrouping by,
                                 const TimedDevice& rates);

// Adds its nanoseconds and calls to `profile`, and returns the position of each
// row's sample. A row that is not of one instruction stands under its own name.
std::vector<size_t> AddStacks(const ModuleTime& time, StackKind kind,
                              StackProfile& profile);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_TIME_INTERNAL_GROUPS_H_
