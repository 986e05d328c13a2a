#include "hlo/analysis/facts/device_groups.h"

#include <cstdint>
#include <optional>

#include "hlo/ir/attribute.h"
#include "hlo/ir/devices.h"
#include "hlo/ir/enums.h"
#include "hlo/ir/module.h"
#include "hlo/report/quantity.h"

namespace hlo::internal {

GroupMode GroupModeOf(Instruction collective) {
  if (!collective.Has(attr::kChannelId)) return GroupMode::kCrossReplica;
  const bool* global_ids = collective.Get(attr::kUseGlobalDeviceIds);
  if (global_ids == nullptr) return GroupMode::kCrossPartition;
  return *global_ids ? GroupMode::kFlattenedId
                     : GroupMode::kCrossReplicaAndPartition;
}

int64_t HeaderCount(const Module& module, AttributeKey<int64_t> key) {
  const int64_t* count = module.Get(key);
  return count == nullptr ? 1 : *count;
}

std::optional<int64_t> DevicesInModule(const Module& module) {
  if (!module.Has(attr::kReplicaCount) && !module.Has(attr::kNumPartitions)) {
    return std::nullopt;
  }
  return (Quantity(HeaderCount(module, attr::kReplicaCount)) *
          HeaderCount(module, attr::kNumPartitions))
      .ToInt64();
}

std::optional<int64_t> DevicesInGroup(Instruction collective,
                                      const Module& module,
                                      int64_t partitions) {
  const ReplicaGroups* groups = collective.Get(attr::kReplicaGroups);
  if (groups == nullptr) return std::nullopt;
  const GroupMode mode = GroupModeOf(collective);
  if (groups->form != ReplicaGroups::Form::kList || !groups->groups.empty()) {
    const std::optional<int64_t> ids = groups->group_size();
    if (!ids || mode != GroupMode::kCrossReplicaAndPartition) return ids;
    return (Quantity(*ids) * partitions).ToInt64();
  }
  const std::optional<int64_t> all = DevicesInModule(module);
  if (!all) return std::nullopt;
  if (mode == GroupMode::kCrossReplica)
    return HeaderCount(module, attr::kReplicaCount);
  return mode == GroupMode::kCrossPartition ? partitions : *all;
}

}  // namespace hlo::internal
