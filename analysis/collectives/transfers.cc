#include "hlo/analysis/collectives/internal/transfers.h"

#include <algorithm>
#include <optional>
#include <ranges>
#include <vector>

#include "absl/types/span.h"
#include "hlo/analysis/collectives/internal/router.h"
#include "hlo/analysis/facts/byte_counter.h"
#include "hlo/analysis/facts/calls.h"
#include "hlo/analysis/facts/device_groups.h"
#include "hlo/analysis/facts/meshes.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/ir/module.h"
#include "hlo/ir/semantics.h"
#include "hlo/report/amount.h"

namespace hlo::internal {
namespace {

Amount BytesHeld(Instruction collective, ByteCounter& bytes) {
  const absl::Span<const Instruction> operands = collective.operands();
  // The operands that follow the data say where it goes.
  if (operands.size() > 1 && (collective.opcode() == Opcode::kRaggedAllToAll ||
                              collective.opcode() == Opcode::kSend ||
                              collective.Has(attr::kSliceSizesPerBuffer)))
    return bytes.Of(operands[0].shape());
  const Amount data = bytes.Of(operands);
  const Amount result = bytes.Of(ProperResultShape(collective));
  return {std::max(data.value(), result.value()),
          data.is_lower_bound() || result.is_lower_bound()};
}

Amount BytesOnTheWire(Instruction collective, Amount bytes,
                      const Route& route) {
  const WireRule rule = CostRulesOf(collective).wire;
  const Quantity devices = route.group_size.value_or(route.least_group_size);
  if (devices <= 1 || route.stays_on_devices) return 0;
  if (rule == WireRule::kDirect) return bytes;
  const int64_t rounds = rule == WireRule::kRingTwice ? 2 : 1;
  return {rounds * bytes.value() * (devices - 1) / devices,
          bytes.is_lower_bound() || !route.group_size};
}

// A gather multiplies its data by the size of the group, and a scatter divides
// it.
std::optional<int64_t> GroupSizeFromShapes(Instruction collective) {
  const Opcode kind = SynchronousForm(collective.opcode());
  if ((kind != Opcode::kAllGather && kind != Opcode::kReduceScatter) ||
      collective.operands().empty())
    return std::nullopt;
  const Quantity data = ElementsIn(collective.operands()[0].shape());
  const Quantity result = ElementsIn(ProperResultShape(collective));
  if (data == 0 || result == 0) return std::nullopt;
  return (std::max(data, result) / std::min(data, result)).ToInt64();
}

bool SendsToDevices(Instruction instruction) {
  const bool* to_host = instruction.Get(attr::kIsHostTransfer);
  return IsCollective(instruction.opcode()) ||
         (instruction.opcode() == Opcode::kSend &&
          (to_host == nullptr || !*to_host));
}

bool MayHideCollectives(Instruction instruction) {
  return instruction.opcode() == Opcode::kUnknown ||
         (CalleeRoleOf(instruction.opcode()) != CalleeRole::kPerElement &&
          HasLostCallee(instruction));
}

// The names from an earlier stage serve only if that has the same devices.
std::optional<Mesh> ChooseMesh(const Module& module,
                               absl::Span<const Instruction> collectives,
                               const CommunicationOptions& options) {
  if (options.mesh) return options.mesh;
  std::optional<Mesh> own = MeshOf(module, collectives);
  if (collectives.empty() || (own && HasUsersNames(*own)) ||
      !options.find_earlier_mesh)
    return own;
  const std::optional<Mesh> earlier = options.find_earlier_mesh();
  const std::optional<int64_t> devices = DevicesInModule(module);
  return earlier && (!devices || devices == DeviceCount(*earlier)) ? earlier
                                                                   : own;
}

// Returns the calls that are taken if each conditional runs the branch that
// sends most.
std::vector<CallContexts::Call> HeaviestCalls(
    const Module& module, const CallContexts& contexts,
    const std::vector<Transfer>& transfers) {
  std::vector<Quantity> sent(module.computation_id_limit());
  for (const Transfer& each : transfers)
    sent[each.instruction.parent().id()] += each.wire_bytes.value();
  std::vector<CallContexts::Call> taken;
  for (const CallContexts::Call& call : std::views::reverse(contexts.calls)) {
    Quantity& total = sent[call.caller.parent().id()];
    if (!taken.empty() && taken.back().caller == call.caller &&
        CalleeRoleOf(call.caller.opcode()) == CalleeRole::kBranch) {
      const Quantity rival = sent[taken.back().callee.id()];
      if (sent[call.callee.id()] < rival) continue;
      total = total - rival;
      taken.pop_back();
    }
    taken.push_back(call);
    total += sent[call.callee.id()] * call.runs.value();
  }
  std::ranges::reverse(taken);
  return taken;
}

void CountRuns(const Module& module, const CallContexts& contexts,
               std::vector<Transfer>& transfers) {
  std::vector<Amount> runs(module.computation_id_limit());
  runs[module.entry().id()] = 1;
  for (const CallContexts::Call& call :
       HeaviestCalls(module, contexts, transfers))
    runs[call.callee.id()] += runs[call.caller.parent().id()] * call.runs;
  for (Transfer& each : transfers)
    each.runs = runs[each.instruction.parent().id()];
}

}  // namespace

Transfers FindTransfers(const Module& module, const CallContexts& contexts,
                        const CommunicationOptions& options) {
  Transfers transfers = {.is_incomplete = LacksInstructions(module)};
  std::vector<Instruction> found;
  for (const Computation computation : module.computations()) {
    if (contexts.of[computation.id()].executions.value() == 0) continue;
    for (const Instruction instruction : computation.instructions()) {
      if (SendsToDevices(instruction)) found.push_back(instruction);
      transfers.is_incomplete |= MayHideCollectives(instruction);
    }
  }
  transfers.mesh = ChooseMesh(module, found, options);
  Router router(module, transfers.mesh);
  ByteCounter counter;
  for (const Instruction collective : found) {
    const Amount bytes = BytesHeld(collective, counter);
    Route route = router.RouteOf(collective);
    if (!route.group_size) route.group_size = GroupSizeFromShapes(collective);
    transfers.all.push_back({collective,
                             bytes,
                             BytesOnTheWire(collective, bytes, route),
                             {},
                             route});
  }
  if (!found.empty()) CountRuns(module, contexts, transfers.all);
  return transfers;
}

}  // namespace hlo::internal
