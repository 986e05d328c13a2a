#include "hlo/analysis/collectives/collectives.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/analysis/collectives/internal/mesh.h"
#include "hlo/analysis/collectives/internal/transfers.h"
#include "hlo/analysis/cost/cost.h"
#include "hlo/analysis/cost/internal/model.h"
#include "hlo/analysis/facts/calls.h"
#include "hlo/analysis/facts/device_groups.h"
#include "hlo/analysis/facts/grouping.h"
#include "hlo/analysis/facts/operations.h"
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

using Overlap = Communication::Overlap;

// Pairs the starts of each computation with their dones, in one pass.
class OverlapFinder {
 public:
  // `starts` are those of collectives.
  explicit OverlapFinder(const absl::flat_hash_set<Instruction>& starts)
      : starts_(starts) {}

  std::optional<Overlap> Of(Instruction start) {
    if (walked_.insert(start.parent()).second) Walk(start.parent());
    const auto found = overlaps_.find(start);
    return found == overlaps_.end() ? std::nullopt
                                    : std::optional(found->second);
  }

 private:
  // The work so far in a computation.
  struct Progress {
    Cost cost;
    int64_t instructions = 0;
    int64_t lower_bounds = 0;
  };
  struct Begun {
    Instruction start;
    Progress progress;
  };

  void Walk(Computation computation) {
    Progress now;
    // The key is the start, or its latest update.
    absl::flat_hash_map<Instruction, Begun> begun;
    for (const Instruction instruction : computation.instructions()) {
      const AsyncRole role = AsyncRoleOf(instruction.opcode());
      if (starts_.contains(instruction)) {
        begun.emplace(instruction, Begun{instruction, now});
      } else if (role == AsyncRole::kUpdate || role == AsyncRole::kDone) {
        const auto node = begun.extract(instruction.operands()[0]);
        if (node.empty()) continue;
        if (role == AsyncRole::kDone) Finish(node.mapped(), instruction, now);
        if (role == AsyncRole::kUpdate)
          begun.emplace(instruction, node.mapped());
      } else if (!begun.empty() && role == AsyncRole::kNone &&
                 !IsCollective(instruction.opcode())) {
        const Cost cost = model_.Of(instruction);
        now.cost += cost;
        now.instructions += IsFree(cost) ? 0 : 1;
        now.lower_bounds += cost.is_lower_bound ? 1 : 0;
      }
    }
  }

  void Finish(const Begun& begun, Instruction done, const Progress& now) {
    const Progress& then = begun.progress;
    Cost between = {.is_lower_bound = now.lower_bounds > then.lower_bounds};
    for (const MetricInfo& metric : kMetrics) {
      between.*metric.member =
          now.cost.*metric.member - then.cost.*metric.member;
      between.is_lower_bound |= now.cost.*metric.member == Quantity::Max();
    }
    overlaps_.emplace(begun.start,
                      Overlap{begun.start, done,
                              now.instructions - then.instructions, between});
  }

  const absl::flat_hash_set<Instruction>& starts_;
  CostModel model_;
  absl::flat_hash_set<Computation> walked_;
  absl::flat_hash_map<Instruction, Overlap> overlaps_;
};

// Returns the collective if it is a start, or the async-start that it runs in.
std::optional<Instruction> StartFor(Instruction collective,
                                    const CallContexts& contexts) {
  const Instruction outermost =
      contexts.Around(collective).wrapper.value_or(collective);
  const bool is_start = AsyncRoleOf(outermost.opcode()) == AsyncRole::kStart;
  return is_start ? std::optional(outermost) : std::nullopt;
}

void AddOverlaps(const CallContexts& contexts,
                 std::vector<Communication::Collective>& collectives) {
  absl::flat_hash_set<Instruction> starts;
  for (const Communication::Collective& collective : collectives) {
    if (const auto start = StartFor(collective.instruction, contexts))
      starts.insert(*start);
  }
  OverlapFinder finder(starts);
  for (Communication::Collective& collective : collectives) {
    if (const auto start = StartFor(collective.instruction, contexts)) {
      collective.overlap = finder.Of(*start);
    }
  }
}

Communication::Collective OnTheWire(const Transfer& transfer) {
  const auto& [instruction, bytes, runs, route] = transfer;
  Communication::Collective collective = {
      .instruction = instruction,
      .kind = SynchronousForm(instruction.opcode()),
      .bytes = bytes.value(),
      .executions = runs.value(),
      .group_size = route.group_size,
      .axes = route.axes,
      .along = route.along,
      .is_lower_bound = runs.is_lower_bound() || bytes.is_lower_bound()};
  const WireRule rule = CostRulesOf(instruction).wire;
  const Quantity devices = route.group_size.value_or(2);
  if (rule == WireRule::kDirect) {
    collective.wire_bytes = devices > 1 ? collective.bytes : 0;
  } else {
    const int64_t rounds = rule == WireRule::kRingTwice ? 2 : 1;
    collective.wire_bytes = rounds * collective.bytes * (devices - 1) / devices;
    collective.is_lower_bound |= !route.group_size;
  }
  return collective;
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
  for (const Collective& collective : result.collectives)
    AddTo(result.total, collective);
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
      internal::FindTransfers(module, contexts, options.mesh);
  Communication result = {
      .file = std::string(module.source().name()),
      .module = std::string(module.name()),
      .is_scheduled = internal::IsScheduled(module),
      .awaits_partitioning = internal::AwaitsPartitioning(module),
      .mesh = transfers.mesh};
  for (const internal::Transfer& transfer : transfers.all) {
    if (options.mesh && transfer.route.stray_device) {
      return absl::InvalidArgumentError(internal::Cat(
          "the mesh has no device ", *transfer.route.stray_device, ", which ",
          internal::Quoted(transfer.instruction.name()), " uses"));
    }
    result.collectives.push_back(internal::OnTheWire(transfer));
  }
  if (result.is_scheduled) internal::AddOverlaps(contexts, result.collectives);
  internal::SumUp(result);
  return result;
}

}  // namespace hlo
