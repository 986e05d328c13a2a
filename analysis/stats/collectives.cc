#include <cstdint>
#include <optional>
#include <vector>

#include "hlo/analysis/internal/byte_counter.h"
#include "hlo/analysis/internal/device_groups.h"
#include "hlo/analysis/internal/operations.h"
#include "hlo/analysis/stats/internal/parts.h"
#include "hlo/analysis/stats/stats.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/shape/internal/checked_int.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {
namespace {

static_assert(Stats::Collective::kMaxLoops == CallContext::kMaxLoops);

CheckedInt CollectiveBytes(Instruction collective, ByteCounter& bytes) {
  if (collective.opcode() != Opcode::kReduceScatter) {
    return bytes.Of(ProperResultShape(collective));
  }
  CheckedInt total = 0;
  for (const Instruction operand : collective.operands()) {
    total = total + bytes.Of(operand.shape());
  }
  return total;
}

}  // namespace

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
          .executions = context.executions.Exactly(),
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
