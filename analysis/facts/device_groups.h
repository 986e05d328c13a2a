// Says who takes part in a collective, and when two lists of devices are the
// same.

#ifndef HLO_ANALYSIS_FACTS_DEVICE_GROUPS_H_
#define HLO_ANALYSIS_FACTS_DEVICE_GROUPS_H_

#include <cstdint>
#include <optional>

#include "hlo/ir/attribute.h"
#include "hlo/ir/enums.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

// Returns what the ids in its groups or pairs stand for, which follows from its
// channel and from use_global_device_ids.
GroupMode GroupModeOf(Instruction collective);

// Returns attr::kReplicaCount or attr::kNumPartitions, or 1 if it is not given.
int64_t HeaderCount(const Module& module, AttributeKey<int64_t> key);
// Returns nothing if the header gives neither count.
std::optional<int64_t> DevicesInModule(const Module& module);

// Returns nothing for a collective-permute, for uneven groups, and for `{}` if
// the header does not say how many devices there are.
std::optional<int64_t> DevicesInGroup(Instruction collective,
                                      const Module& module, int64_t partitions);

// Each returns numbers that are equal just if the same devices are meant,
// whether they are listed, an iota or a mesh. Time is linear in the text, not
// in the devices. Groups give nothing if they are inconsistent, or if a mesh of
// over 65,536 devices cuts across the axes of its own iota.
IntList CanonicalDevices(const DeviceList& devices);
std::optional<IntList> CanonicalDevices(const ReplicaGroups& groups);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_FACTS_DEVICE_GROUPS_H_
