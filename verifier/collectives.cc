// Who takes part in a collective, against the devices that the module has.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "hlo/infer/internal/rules.h"
#include "hlo/shape/internal/checked_int.h"
#include "hlo/verifier/internal/checks.h"

namespace hlo::internal {
namespace {

template <typename... Values>
Fault BadGroups(std::string_view text, const Values&... values) {
  return FaultAt(DiagnosticCode::kInvalidDevices,
                 Part::Of(attr::kReplicaGroups), text, values...);
}

// What the ids in a collective's groups count.
struct IdSpace {
  std::string_view noun;
  int64_t size = 1;  // 1 if the header does not say.
  // How many devices each id stands for within a group.
  int64_t devices_per_id = 1;
  bool needs_groups = false;
};

IdSpace IdSpaceOf(const Operation& operation, DeviceCounts devices) {
  const bool* is_global = operation.Find(attr::kUseGlobalDeviceIds);
  if (operation.Find(attr::kChannelId) == nullptr) {
    return {"replica", devices.replicas};
  }
  if (is_global == nullptr) return {"partition", devices.partitions};
  if (!*is_global) return {"replica", devices.replicas, devices.partitions};
  return {"device", (CheckedInt(devices.replicas) * devices.partitions).value(),
          1, true};
}

// Listed groups hold each id from 0 up once.
Finding CheckPartition(const IntLists& groups, size_t total, IdSpace space) {
  std::vector<bool> seen(total);
  for (const IntList& group : groups) {
    if (group.empty()) return BadGroups("a group is empty");
    for (const int64_t id : group) {
      if (id < 0 || std::cmp_greater_equal(id, total)) {
        return BadGroups(
            "the groups hold {}, so their ids must be from 0 to {}, not {}",
            Count(total, space.noun), total - 1, id);
      }
      if (seen[id]) return BadGroups("{} {} is listed twice", space.noun, id);
      seen[id] = true;
    }
  }
  return std::nullopt;
}

Finding CheckGroups(const ReplicaGroups& groups, IdSpace space,
                    bool must_be_uniform) {
  int64_t total = 0;
  if (groups.form == ReplicaGroups::Form::kList) {
    if (groups.groups.empty()) {
      if (!space.needs_groups) return std::nullopt;
      return BadGroups("use_global_device_ids needs replica_groups");
    }
    for (const IntList& group : groups.groups) total += std::ssize(group);
    if (Finding finding = CheckPartition(groups.groups, total, space)) {
      return finding;
    }
    if (must_be_uniform && !groups.group_size()) {
      return BadGroups("the groups must all be of one size");
    }
  } else if (const auto count = groups.group_count()) {
    total = *count * *groups.group_size();
    if (!HasValidOrder(groups.iota_devices)) {
      return BadGroups("T must list each of the iota's dimensions once");
    }
  } else {
    return BadGroups("{} of {} cannot be made of the devices {}",
                     Count(groups.iota_group_count, "group"),
                     groups.iota_group_size,
                     groups.iota_devices.iota_dimensions);
  }
  if (space.size == 1 || total == space.size) return std::nullopt;
  return BadGroups("the module has {}, but the groups hold {}",
                   Count(space.size, space.noun), total);
}

// The shapes of these opcodes say how many devices a group has.
Finding CheckGroupSize(const Operation& operation, int64_t size) {
  if (operation.opcode() == Opcode::kAllToAll) {
    if (operation.Find(attr::kDimensions) == nullptr) {
      if (std::cmp_equal(operation.operand_count(), size)) return std::nullopt;
      return BadGroups(
          "all-to-all needs an operand for each of the {} in a group, but has "
          "{}",
          Count(size, "device"), operation.operand_count());
    }
    const int64_t dimension = SoleDimension(operation);
    if (operation.operand(0).dimensions()[dimension] % size == 0) {
      return std::nullopt;
    }
    return BadGroups(
        "dimension {} of {} does not split among the {} of a group", dimension,
        operation.operand(0), Count(size, "device"));
  }
  const int64_t shards = *ShardCount(operation);
  const bool is_empty =
      operation.operand(0).dimensions()[SoleDimension(operation)] == 0;
  if (size == 1 || size == shards || is_empty) return std::nullopt;
  return BadGroups("the shapes of this {} are for {}, but a group has {}",
                   operation.opcode(), Count(shards, "device"), size);
}

// An in-place permute sends a slice for each of its offsets.
size_t TransfersPerDevice(const Operation& operation, size_t buffers) {
  if (operation.Find(attr::kSliceSizesPerBuffer) == nullptr) return 1;
  const Shape* offsets = &operation.operand(buffers + 2);
  if (operation.operand(buffers).is_tuple() &&
      !offsets->tuple_shapes().empty()) {
    offsets = &offsets->tuple_shapes().front();
  }
  return offsets->tuple_shapes().size();
}

Finding CheckPairs(const Operation& operation, IdSpace space) {
  const auto bad = [](std::string_view text, const auto&... values) {
    return FaultAt(DiagnosticCode::kInvalidDevices,
                   Part::Of(attr::kSourceTargetPairs), text, values...);
  };
  for (const size_t side : {0, 1}) {
    const std::string_view role = side == 0 ? "source" : "target";
    const size_t most = TransfersPerDevice(operation, side);
    absl::flat_hash_map<int64_t, size_t> uses;
    for (const IntList& pair : operation.Get(attr::kSourceTargetPairs)) {
      if (pair.size() != 2) return bad("{} is not a source and a target", pair);
      const int64_t id = pair[side];
      if (id < 0) return bad("the {} {} is negative", role, id);
      if (space.size != 1 && id >= space.size) {
        return bad("there is no {} {}: the module has {}", space.noun, id,
                   space.size);
      }
      if (++uses[id] > most) {
        return bad("{} {} is a {} more than {}", space.noun, id, role,
                   most == 1 ? "once" : Say("{} times", most));
      }
    }
  }
  return std::nullopt;
}

}  // namespace

Finding CheckAllReduce(Instruction all_reduce, Instruction first) {
  const int64_t* channel = all_reduce.Get(attr::kChannelId);
  if (all_reduce.opcode() == Opcode::kAllReduce && channel != nullptr &&
      *channel < 1) {
    return FaultAt(DiagnosticCode::kInvalidAttribute,
                   Part::Of(attr::kChannelId),
                   "the channel_id of an all-reduce must be positive");
  }
  if (*all_reduce.Get(attr::kConstrainLayout) ==
      *first.Get(attr::kConstrainLayout))
    return std::nullopt;
  return WithNoteAt(first,
                    FaultAt(DiagnosticCode::kInvalidAttribute,
                            Part::Of(attr::kConstrainLayout),
                            "the all-reduces of a module must agree in "
                            "constrain_layout, but this one differs from {}",
                            first));
}

Finding CheckParticipants(const Operation& operation, DeviceCounts devices) {
  const Opcode opcode = operation.opcode();
  const IdSpace space = IdSpaceOf(operation, devices);
  const ReplicaGroups* groups = operation.Find(attr::kReplicaGroups);
  if (groups == nullptr) return CheckPairs(operation, space);
  const bool* is_global = operation.Find(attr::kUseGlobalDeviceIds);
  if (is_global != nullptr && *is_global &&
      operation.Find(attr::kChannelId) == nullptr) {
    return FaultAt(DiagnosticCode::kInvalidAttribute,
                   Part::Of(attr::kUseGlobalDeviceIds),
                   "use_global_device_ids needs a channel_id");
  }
  if (const auto problem = ProblemWithMesh(*groups))
    return BadGroups("{}", *problem);
  if (opcode == Opcode::kCollectiveBroadcast) return std::nullopt;
  const bool is_all_reduce = InfoOf(opcode).rule == ShapeRule::kAllReduce;
  if (Finding finding = CheckGroups(*groups, space, !is_all_reduce)) {
    return finding;
  }
  if (is_all_reduce || opcode == Opcode::kRaggedAllToAll) return std::nullopt;
  const CheckedInt ids = groups->group_size().value_or(space.size);
  return CheckGroupSize(operation, (ids * space.devices_per_id).value());
}

}  // namespace hlo::internal
