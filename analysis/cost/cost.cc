// Hands the total down from the entry to the instructions that make it up.

#include "hlo/analysis/cost/cost.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "hlo/analysis/cost/internal/model.h"
#include "hlo/analysis/facts/blame.h"
#include "hlo/analysis/facts/calls.h"
#include "hlo/analysis/facts/grouping.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/analysis/facts/partitioning.h"
#include "hlo/analysis/matrix/products.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/cost_rules.h"
#include "hlo/ir/metadata.h"
#include "hlo/ir/module.h"
#include "hlo/ir/semantics.h"
#include "hlo/report/quantity.h"

namespace hlo {
namespace internal {
namespace {

// How often each quantity of a computation counts towards the total. They
// differ, as a conditional takes each from the branch that has most of it.
struct Weights {
  Cost all;
  // This leaves out the times that it is fused.
  Cost launched;
  // Whether some call that counts leads to it, if only to a lesser branch.
  bool is_reached = false;
};

// Whether only its callees are launched.
bool IsControlFlow(Instruction instruction) {
  const CalleeRole role = CalleeRoleOf(instruction.opcode());
  return IsDoneByCallees(CostRulesOf(instruction).work) &&
         role != CalleeRole::kFused && role != CalleeRole::kPerElement;
}

std::string_view OperationName(Instruction instruction) {
  const std::string* target = instruction.Get(attr::kCustomCallTarget);
  return target != nullptr ? *target : instruction.opcode_name();
}

class Apportioner {
 public:
  Apportioner(const Module& module, ModuleCost& result)
      : module_(module),
        result_(result),
        contexts_(TraceCalls(module)),
        weights_(module.computation_id_limit()) {}

  void Run() {
    result_.total = model_.Of(module_.entry());
    weights_[module_.entry().id()] = {Uniform(1), Uniform(1), true};
    for (const CallContexts::Call& call : contexts_.calls) HandDown(call);
    for (const Computation computation : module_.computations()) {
      if (!weights_[computation.id()].is_reached) continue;
      for (const Instruction instruction : computation.instructions()) {
        if (MovesData(CostRulesOf(instruction).data)) AddPart(instruction);
      }
    }
    for (const auto& [loop, trip_count] : contexts_.loops) {
      if (trip_count || !weights_[loop.parent().id()].is_reached) continue;
      AddGap(ModuleCost::Gap::Kind::kTripCount, loop.name(), loop);
    }
    if (LacksInstructions(module_)) {
      AddGap(ModuleCost::Gap::Kind::kMissingText, "instructions",
             module_.entry().root());
      result_.total.is_lower_bound = true;
    }
    SortLargestFirst(result_.products, [](const auto& row) {
      return row.product.flops * row.count;
    });
    SortLargestFirst(result_.gaps, &ModuleCost::Gap::executions);
  }

  // Returns parts in which each fusion is whole.
  std::vector<ModuleCost::Part> Kernels() {
    std::vector<ModuleCost::Part> kernels;
    for (const Computation computation : module_.computations()) {
      const Cost& weight = weights_[computation.id()].launched;
      if (IsFree(weight)) continue;
      for (const Instruction instruction : computation.instructions()) {
        if (IsControlFlow(instruction)) continue;
        Append(instruction, Scaled(model_.Of(instruction), weight), kernels);
      }
    }
    return kernels;
  }

 private:
  // Gives 1 for each quantity that the conditional takes from this branch.
  Cost WeightsOfBranch(const CallContexts::Call& call) {
    if (conditional_ != call.caller) {
      conditional_ = call.caller;
      unclaimed_ = model_.Of(call.caller);
    }
    const Cost branch = model_.Of(call.callee);
    Cost weights;
    for (const MetricInfo& metric : kMetrics) {
      Quantity& unclaimed = unclaimed_.*metric.member;
      if (unclaimed == 0 || branch.*metric.member != unclaimed) continue;
      weights.*metric.member = 1;
      unclaimed = 0;
    }
    return weights;
  }

  void HandDown(const CallContexts::Call& call) {
    const Weights& outer = weights_[call.caller.parent().id()];
    if (!outer.is_reached || call.runs.value() == 0 ||
        !IsDoneByCallees(CostRulesOf(call.caller).work)) {
      return;
    }
    Weights& inner = weights_[call.callee.id()];
    inner.is_reached = true;
    const CalleeRole role = CalleeRoleOf(call.caller.opcode());
    if (role == CalleeRole::kPerElement) return;
    const Amount shards = shards_.Of(call.caller);
    if (shards.is_lower_bound())
      AddGap(ModuleCost::Gap::Kind::kShardCount, call.caller.name(),
             call.caller);
    const Amount runs = call.runs * shards;
    Cost times = role == CalleeRole::kBranch ? WeightsOfBranch(call)
                                             : Uniform(runs.value());
    times.is_lower_bound = runs.is_lower_bound();
    if (role == CalleeRole::kFused) {
      times.bytes_accessed = 0;
    } else {
      inner.launched += Scaled(outer.launched, times);
    }
    inner.all += Scaled(outer.all, times);
  }

  void Append(Instruction instruction, const Cost& cost,
              std::vector<ModuleCost::Part>& parts) const {
    if (IsFree(cost)) return;
    parts.push_back({instruction, BlamedInstruction(instruction),
                     contexts_.Around(instruction).executions.value(), cost});
  }

  void AddPart(Instruction instruction) {
    const Cost& weight = weights_[instruction.parent().id()].all;
    const Work work = model_.Own(instruction);
    if (work.gap) AddGap(*work.gap, OperationName(instruction), instruction);
    Append(instruction, Scaled(work.cost, weight), result_.parts);
    if (weight.matrix_flops == 0) return;
    for (const MatrixProduct& product : work.products) {
      const StackFrame frame = BlamedFrame(instruction).value_or(StackFrame());
      const auto [place, is_new] = product_places_.try_emplace(
          {product, frame.line, frame.file}, result_.products.size());
      if (is_new) result_.products.push_back({product, instruction});
      result_.products[place->second].count += weight.matrix_flops;
    }
  }

  void AddGap(ModuleCost::Gap::Kind kind, std::string_view name,
              Instruction instruction) {
    const auto [place, is_new] =
        gap_places_.try_emplace({kind, name}, result_.gaps.size());
    if (is_new) result_.gaps.push_back({kind, std::string(name), instruction});
    result_.gaps[place->second].executions +=
        contexts_.Around(instruction).executions.value();
  }

  const Module& module_;
  ModuleCost& result_;
  const CallContexts contexts_;
  CostModel model_;
  ShardCounter shards_;
  std::vector<Weights> weights_;  // By the computation's id.
  std::optional<Instruction> conditional_;
  Cost unclaimed_;
  std::map<std::tuple<MatrixProduct, int32_t, std::string_view>, size_t>
      product_places_;
  absl::flat_hash_map<std::pair<ModuleCost::Gap::Kind, std::string_view>,
                      size_t>
      gap_places_;
};

ModuleCost::Roofline RooflineOf(const std::vector<ModuleCost::Part>& kernels,
                                const CostOptions& options) {
  ModuleCost::Roofline roofline;
  for (const ModuleCost::Part& kernel : kernels) {
    const double computing = kernel.cost.flops.ToDouble() / options.peak_flops;
    const double moving =
        kernel.cost.bytes_accessed.ToDouble() / options.bandwidth;
    roofline.kernels.push_back({kernel.instruction, kernel.cost,
                                std::max(computing, moving),
                                moving > computing});
    roofline.seconds += std::max(computing, moving);
    if (moving > computing) roofline.memory_bound_seconds += moving;
  }
  SortLargestFirst(roofline.kernels, &ModuleCost::Roofline::Kernel::seconds);
  return roofline;
}

}  // namespace

std::vector<ModuleCost::Group> GroupParts(
    const std::vector<ModuleCost::Part>& parts, CostGrouping by,
    CostMetric metric) {
  std::vector<ModuleCost::Group> groups;
  for (RankedGroup& ranked : RankBy(by, ContributionsOf(parts, metric))) {
    groups.push_back({std::move(ranked.name), ranked.largest});
    for (const size_t member : ranked.members)
      groups.back().cost += parts[member].cost;
  }
  return groups;
}

}  // namespace internal

ModuleCost ComputeCost(const Module& module, const CostOptions& options) {
  ModuleCost cost = {
      .file = std::string(module.source().name()),
      .module = std::string(module.name()),
      .awaits_partitioning = internal::AwaitsPartitioning(module),
      .metric = options.metric};
  internal::Apportioner apportioner(module, cost);
  apportioner.Run();
  cost.conventions = internal::ConventionsIn(cost);
  cost.by = options.by ? *options.by
                       : internal::BestGrouping(internal::ContributionsOf(
                             cost.parts, cost.metric));
  const bool groups_kernels = cost.by == CostGrouping::kComputation ||
                              cost.by == CostGrouping::kInstruction;
  const bool has_roofline = options.peak_flops > 0 && options.bandwidth > 0;
  std::vector<ModuleCost::Part> kernels;
  if (groups_kernels || has_roofline) kernels = apportioner.Kernels();
  cost.groups = internal::GroupParts(groups_kernels ? kernels : cost.parts,
                                     cost.by, cost.metric);
  if (has_roofline) cost.roofline = internal::RooflineOf(kernels, options);
  return cost;
}

}  // namespace hlo
