#include "hlo/analysis/collectives/collectives.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/analysis/collectives/internal/endpoints.h"
#include "hlo/analysis/collectives/internal/overlap.h"
#include "hlo/analysis/collectives/internal/router.h"
#include "hlo/analysis/collectives/internal/transfers.h"
#include "hlo/analysis/facts/calls.h"
#include "hlo/analysis/facts/device_groups.h"
#include "hlo/analysis/facts/grouping.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/analysis/facts/partitioning.h"
#include "hlo/base/strings.h"
#include "hlo/ir/devices.h"
#include "hlo/ir/internal/cost_rules.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/ir/semantics.h"
#include "hlo/report/quantity.h"

namespace hlo {
namespace internal {
namespace {

Communication::Collective Described(const Transfer& transfer,
                                    const CallContexts& contexts) {
  const auto& [instruction, bytes, wire_bytes, runs, route] = transfer;
  return {
      .instruction = instruction,
      .kind = SynchronousForm(instruction.opcode()),
      .bytes = bytes.value(),
      .wire_bytes = wire_bytes.value(),
      .executions = runs.value(),
      .group_size = route.group_size,
      .axes = route.axes,
      .along = route.along,
      .exposed_bytes = wire_bytes.value(),
      .argument = ArgumentMovedBy(instruction),
      .consumer = FirstConsumerOf(
          contexts.Around(instruction).wrapper.value_or(instruction)),
      .is_lower_bound = runs.is_lower_bound() || wire_bytes.is_lower_bound()};
}

void AddTo(Communication::Total& total,
           const Communication::Collective& collective) {
  ++total.count;
  total.executions += collective.executions;
  total.wire_bytes += collective.wire_bytes * collective.executions;
  total.is_lower_bound |=
      collective.is_lower_bound || total.wire_bytes == Quantity::Max();
}

template <typename NameOf>
std::vector<Communication::Total> TotalsBy(
    const std::vector<Communication::Collective>& collectives, NameOf name_of) {
  std::vector<Communication::Total> totals;
  for (const auto& alike : GroupAlike(collectives, name_of)) {
    totals.push_back({std::string(name_of(*alike[0]))});
    for (const Communication::Collective* each : alike)
      AddTo(totals.back(), *each);
  }
  SortLargestFirst(totals, &Communication::Total::wire_bytes);
  return totals;
}

absl::Status CheckMeshSize(const Mesh& mesh, const Module& module) {
  const std::optional<int64_t> count = DeviceCount(mesh);
  if (!count) {
    return absl::InvalidArgumentError(
        Cat("a mesh has from 1 to ", kMostDevicesListed, " devices"));
  }
  const std::optional<int64_t> wanted = DevicesInModule(module);
  if (!wanted || count == wanted) return absl::OkStatus();
  return absl::InvalidArgumentError(Cat("the mesh has ",
                                        Counted(*count, "device"),
                                        ", but the module runs on ", *wanted));
}

void SumUp(Communication& result) {
  using Collective = Communication::Collective;
  SortLargestFirst(result.collectives, [](const Collective& c) {
    return c.wire_bytes * c.executions;
  });
  for (const Collective& collective : result.collectives) {
    AddTo(result.total, collective);
    result.exposed_bytes += collective.exposed_bytes * collective.executions;
  }
  result.total.is_lower_bound |=
      result.is_incomplete || result.awaits_partitioning;
  result.by_kind = TotalsBy(result.collectives, [](const Collective& c) {
    return OpcodeName(c.kind);
  });
  result.by_axis = TotalsBy(result.collectives, [](const Collective& c) {
    return std::string_view(c.along);
  });
}

}  // namespace
}  // namespace internal

absl::StatusOr<Communication> ComputeCommunication(
    const Module& module, const CommunicationOptions& options) {
  if (options.mesh) {
    absl::Status status = internal::CheckMeshSize(*options.mesh, module);
    if (!status.ok()) return status;
  }
  const internal::CallContexts contexts = internal::TraceCalls(module);
  const internal::Transfers transfers =
      internal::FindTransfers(module, contexts, options);
  Communication result = {
      .file = std::string(module.source().name()),
      .module = std::string(module.name()),
      .is_scheduled = internal::IsScheduled(module),
      .awaits_partitioning = internal::AwaitsPartitioning(module),
      .is_incomplete = transfers.is_incomplete,
      .mesh = transfers.mesh};
  for (const internal::Transfer& transfer : transfers.all) {
    if (options.mesh && transfer.route.stray_device) {
      return absl::InvalidArgumentError(internal::Cat(
          "the mesh has no device ", *transfer.route.stray_device, ", which ",
          internal::Quoted(transfer.instruction.name()), " uses"));
    }
    result.collectives.push_back(internal::Described(transfer, contexts));
  }
  if (result.is_scheduled) internal::AddOverlaps(contexts, result.collectives);
  internal::SumUp(result);
  return result;
}

}  // namespace hlo
