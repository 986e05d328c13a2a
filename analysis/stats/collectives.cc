#include <cstdint>
#include <optional>
#include <vector>

#include "hlo/analysis/internal/byte_counter.h"
#include "hlo/analysis/stats/internal/parts.h"
#include "hlo/analysis/stats/stats.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/devices.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/shape/internal/checked_int.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {
namespace {

static_assert(Stats::Collective::kMaxLoops == CallContext::kMaxLoops);

CheckedInt CollectiveBytes(Instruction collective, ByteCounter& bytes) {
  if (collective.opcode() != Opcode::kReduceScatter) {
    return bytes.Of(CollectiveResultShape(collective));
  }
  CheckedInt total = 0;
  for (const Instruction operand : collective.operands()) {
    total = total + bytes.Of(operand.shape());
  }
  return total;
}

// The ids in a group are replicas, partitions or devices, depending on the
// channel and on use_global_device_ids.
std::optional<int64_t> DevicesInGroup(Instruction collective,
                                      const Module& module) {
  const ReplicaGroups* groups = collective.Get(attr::kReplicaGroups);
  if (groups == nullptr) return std::nullopt;
  const auto header_count = [&](AttributeKey<int64_t> key) {
    const int64_t* count = module.Get(key);
    return CheckedInt(count == nullptr ? 1 : *count);
  };
  const CheckedInt replicas = header_count(attr::kReplicaCount);
  const CheckedInt partitions = header_count(attr::kNumPartitions);
  const bool has_channel = collective.Has(attr::kChannelId);
  const bool* global_ids = collective.Get(attr::kUseGlobalDeviceIds);

  if (groups->form != ReplicaGroups::Form::kList || !groups->groups.empty()) {
    const CheckedInt ids = groups->group_size().value_or(kUnknownAmount);
    const bool spans_partitions =
        has_channel && global_ids != nullptr && !*global_ids;
    return IfKnown(spans_partitions ? ids * partitions : ids);
  }
  if (!module.Has(attr::kReplicaCount) && !module.Has(attr::kNumPartitions)) {
    return std::nullopt;
  }
  if (!has_channel) return IfKnown(replicas);
  return IfKnown(global_ids == nullptr ? partitions : replicas * partitions);
}

}  // namespace

const Shape& CollectiveResultShape(Instruction collective) {
  const Shape& shape = collective.shape();
  const bool carries_operands =
      collective.opcode() == Opcode::kAllGatherStart ||
      collective.opcode() == Opcode::kCollectivePermuteStart;
  return carries_operands && shape.tuple_shapes().size() >= 2
             ? shape.tuple_shapes()[1]
             : shape;
}

std::vector<Stats::Collective> CollectCollectives(const Module& module,
                                                  const CallContexts& contexts,
                                                  ByteCounter& bytes) {
  std::vector<Stats::Collective> collectives;
  for (const Computation computation : module.computations()) {
    const CallContext& context = contexts.of[computation.id()];
    for (const Instruction instruction : computation.instructions()) {
      if (!IsCollective(instruction.opcode())) continue;
      collectives.push_back({
          .instruction = instruction,
          .wrapper = context.wrapper,
          .bytes = IfKnown(CollectiveBytes(instruction, bytes)),
          .group_size = DevicesInGroup(instruction, module),
          .executions = IfKnown(context.executions),
      });
      for (const uint32_t position : context.loops) {
        const auto& [loop, trip_count] = contexts.loops[position];
        collectives.back().loops.push_back({loop, trip_count});
      }
    }
  }
  return collectives;
}

}  // namespace hlo::internal
