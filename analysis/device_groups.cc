#include "hlo/analysis/internal/device_groups.h"

#include <cstdint>
#include <optional>

#include "hlo/analysis/internal/byte_counter.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/devices.h"
#include "hlo/ir/enums.h"
#include "hlo/ir/module.h"
#include "hlo/shape/internal/checked_int.h"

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
  return IfKnown(CheckedInt(HeaderCount(module, attr::kReplicaCount)) *
                 HeaderCount(module, attr::kNumPartitions));
}

std::optional<int64_t> DevicesInGroup(Instruction collective,
                                      const Module& module) {
  const ReplicaGroups* groups = collective.Get(attr::kReplicaGroups);
  if (groups == nullptr) return std::nullopt;
  const GroupMode mode = GroupModeOf(collective);
  const CheckedInt partitions = HeaderCount(module, attr::kNumPartitions);
  if (groups->form != ReplicaGroups::Form::kList || !groups->groups.empty()) {
    const CheckedInt ids = groups->group_size().value_or(kUnknownAmount);
    return IfKnown(
        mode == GroupMode::kCrossReplicaAndPartition ? ids * partitions : ids);
  }
  const std::optional<int64_t> all = DevicesInModule(module);
  if (!all) return std::nullopt;
  if (mode == GroupMode::kCrossReplica)
    return HeaderCount(module, attr::kReplicaCount);
  return mode == GroupMode::kCrossPartition ? partitions.value() : *all;
}

}  // namespace hlo::internal
