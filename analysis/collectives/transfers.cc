#include "hlo/analysis/collectives/internal/transfers.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "absl/types/span.h"
#include "hlo/analysis/collectives/internal/mesh.h"
#include "hlo/analysis/facts/byte_counter.h"
#include "hlo/analysis/facts/calls.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/ir/module.h"
#include "hlo/report/amount.h"

namespace hlo::internal {
namespace {

Amount BytesHeld(Instruction collective, ByteCounter& bytes) {
  const absl::Span<const Instruction> operands = collective.operands();
  // The operands that follow the data say where it goes.
  if (operands.size() > 1 && (collective.opcode() == Opcode::kRaggedAllToAll ||
                              collective.Has(attr::kSliceSizesPerBuffer)))
    return bytes.Of(operands[0].shape());
  const Amount data = bytes.Of(operands);
  const Amount result = bytes.Of(ProperResultShape(collective));
  return {std::max(data.value(), result.value()),
          data.is_lower_bound() || result.is_lower_bound()};
}

}  // namespace

Transfers FindTransfers(const Module& module, const CallContexts& contexts,
                        const std::optional<Mesh>& mesh) {
  std::vector<Instruction> found;
  for (const Computation computation : module.computations()) {
    if (contexts.of[computation.id()].executions.value() == 0) continue;
    for (const Instruction instruction : computation.instructions()) {
      if (IsCollective(instruction.opcode())) found.push_back(instruction);
    }
  }
  Transfers transfers = {mesh ? mesh : MeshOf(module, found)};
  Router router(module, transfers.mesh);
  ByteCounter bytes;
  for (const Instruction collective : found) {
    transfers.all.push_back({collective, BytesHeld(collective, bytes),
                             contexts.Around(collective).executions,
                             router.RouteOf(collective)});
  }
  return transfers;
}

}  // namespace hlo::internal
