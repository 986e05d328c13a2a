#include "hlo/analysis/facts/partitioning.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/strings/str_split.h"
#include "hlo/analysis/facts/call_targets.h"
#include "hlo/analysis/facts/meshes.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/ir/sharding.h"
#include "hlo/report/amount.h"

namespace hlo::internal {
namespace {

// So many instructions stand at most between a body's call and its marker.
constexpr int kMostStepsToMarker = 4;

// Returns over how many devices it spreads a value, or 0 if it does not say.
int64_t DevicesOfSharding(const Sharding& sharding) {
  if (sharding.kind == Sharding::Kind::kTiled)
    return sharding.devices.size().value_or(0);
  if (sharding.kind == Sharding::Kind::kNamed)
    return DeviceCount(sharding.named.mesh).value_or(0);
  int64_t most = 0;
  for (const Sharding& element : sharding.elements)
    most = std::max(most, DevicesOfSharding(element));
  return most;
}

int64_t DevicesOfValue(Instruction instruction) {
  const Sharding* sharding = instruction.Get(attr::kSharding);
  return sharding == nullptr ? 0 : DevicesOfSharding(*sharding);
}

bool AsksToBeSplit(Instruction instruction) {
  return IsPartitioningMarker(instruction) || DevicesOfValue(instruction) > 1;
}

bool OnlyHandsOn(Instruction instruction) {
  return !MovesData(CostRulesOf(instruction).data) ||
         (IsMarker(instruction) && RoutineOf(instruction) == Routine::kOther);
}

Instruction HandedOnFrom(Instruction value) {
  for (int i = 0; i < kMostStepsToMarker && OnlyHandsOn(value) &&
                  !value.operands().empty();
       ++i)
    value = value.operands()[0];
  return value;
}

// Only a whole body takes all its operands straight from the marker.
bool TakesLocalValues(Instruction call) {
  return std::ranges::all_of(call.operands(), [](Instruction operand) {
    return RoutineOf(HandedOnFrom(operand)) == Routine::kToLocalShape ||
           operand.shape().is_token();
  });
}

// Returns the marker that makes a call's result global again.
std::optional<Instruction> EndOfShardMap(Instruction call) {
  std::vector<Instruction> values = {call};
  for (int i = 0; i < kMostStepsToMarker && !values.empty(); ++i) {
    // All of a body's results lead there, and so the first few users suffice.
    constexpr size_t kMostUsers = 4;
    std::vector<Instruction> next;
    for (const Instruction value : values) {
      for (const Instruction user : value.users().subspan(0, kMostUsers)) {
        if (RoutineOf(user) == Routine::kToGlobalShape) return user;
        if (OnlyHandsOn(user)) next.push_back(user);
      }
    }
    values = next;
  }
  return std::nullopt;
}

// Shardy names the axes, as in `#sdy<manual_axes{"data", "model"}>`.
Amount ShardsAlong(std::string_view manual_axes, const Mesh& mesh) {
  Amount shards = 1;
  const std::vector<absl::string_view> parts =
      absl::StrSplit(ToAbsl(manual_axes), '"');
  for (size_t i = 1; i < parts.size(); i += 2) {
    const auto axis =
        std::ranges::find(mesh.axes, ToStd(parts[i]), &Mesh::Axis::name);
    shards =
        shards * (axis == mesh.axes.end() ? Amount::AtLeast(1) : axis->size);
  }
  return shards;
}

// Without Shardy, the body's result is manual in subgroups, or else on all
// devices.
std::optional<int64_t> ManualSubgroupSize(Instruction result) {
  const Sharding* sharding = result.Get(attr::kSharding);
  if (sharding == nullptr) return std::nullopt;
  const auto manual =
      std::ranges::find(sharding->subgroups, Sharding::Kind::kManual);
  const ptrdiff_t from_end = sharding->subgroups.end() - manual;
  if (from_end == 0 || from_end > std::ssize(sharding->tile_counts))
    return std::nullopt;
  return *(sharding->tile_counts.end() - from_end);
}

}  // namespace

// Shardings show nothing here, since the partitioner leaves some behind.
bool IsPartitioned(const Module& module) {
  if (IsScheduled(module)) return true;
  const auto communicates = [](Instruction i) {
    return IsCollective(i.opcode());
  };
  return (module.entry().name().find("_spmd") != std::string_view::npos ||
          HasAny(module, communicates)) &&
         !HasAny(module, IsPartitioningMarker);
}

bool AwaitsPartitioning(const Module& module) {
  return !IsPartitioned(module) && (PartitionCount(module).value_or(1) > 1 ||
                                    HasAny(module, AsksToBeSplit));
}

std::optional<int64_t> PartitionCount(const Module& module) {
  if (module.Has(attr::kNumPartitions))
    return *module.Get(attr::kNumPartitions);
  int64_t most = 0;
  for (const Instruction parameter : module.entry().parameters())
    most = std::max(most, DevicesOfValue(parameter));
  return most > 0 ? std::optional(most) : std::nullopt;
}

Amount ShardCounter::Of(Instruction caller) {
  const Module& module = caller.parent().module();
  if (caller.opcode() != Opcode::kCall || IsScheduled(module) ||
      !TakesLocalValues(caller))
    return 1;
  const std::optional<Instruction> end = EndOfShardMap(caller);
  if (!end) return 1;
  if (!devices_)
    devices_ = {MeshOf(module).value_or(Mesh()), PartitionCount(module)};
  for (const Instruction owner : {*end, caller}) {
    const std::string_view axes =
        FrontendAttribute(owner, "xla.sdy.manual_axes");
    if (axes.empty()) continue;
    const std::optional<Mesh> mesh = MeshOfShardings(
        FrontendAttribute(owner, "xla.sdy.out_shardings"), module);
    return ShardsAlong(axes, mesh ? *mesh : devices_->mesh);
  }
  if (const std::optional<int64_t> shards =
          ManualSubgroupSize(end->operands()[0]))
    return *shards;
  if (devices_->partitions) return *devices_->partitions;
  return DevicesOfValue(*end) > 1 ? DevicesOfValue(*end) : Amount::AtLeast(1);
}

bool EndsInlinedShardMap(Instruction instruction) {
  if (RoutineOf(instruction) != Routine::kToGlobalShape ||
      instruction.operands().empty())
    return false;
  const Instruction last = HandedOnFrom(instruction.operands()[0]);
  return last.opcode() == Opcode::kCall
             ? !TakesLocalValues(last)
             : RoutineOf(last) != Routine::kToLocalShape;
}

}  // namespace hlo::internal
