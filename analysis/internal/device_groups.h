// Who takes part in a collective.

#ifndef HLO_ANALYSIS_INTERNAL_DEVICE_GROUPS_H_
#define HLO_ANALYSIS_INTERNAL_DEVICE_GROUPS_H_

#include <cstdint>
#include <optional>

#include "hlo/ir/attribute.h"
#include "hlo/ir/enums.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

// What the ids in its groups or pairs stand for, which follows from its channel
// and from use_global_device_ids.
GroupMode GroupModeOf(Instruction collective);

// attr::kReplicaCount or attr::kNumPartitions; 1 if it is not given.
int64_t HeaderCount(const Module& module, AttributeKey<int64_t> key);
// Absent if the header says nothing of it.
std::optional<int64_t> DevicesInModule(const Module& module);

// Absent for a collective-permute, for uneven groups, and for `{}` if the
// header does not say how many devices there are.
std::optional<int64_t> DevicesInGroup(Instruction collective,
                                      const Module& module);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_INTERNAL_DEVICE_GROUPS_H_
