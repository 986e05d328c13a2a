// Adds up instructions, from the callees to their callers.

#include "hlo/analysis/cost/internal/model.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <optional>
#include <string_view>

#include "hlo/analysis/cost/cost.h"
#include "hlo/analysis/facts/calls.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/analysis/facts/partitioning.h"
#include "hlo/ir/internal/cost_rules.h"
#include "hlo/ir/module.h"
#include "hlo/ir/semantics.h"
#include "hlo/report/amount.h"
#include "hlo/report/quantity.h"

namespace hlo {

Cost& Cost::operator+=(const Cost& other) {
  is_lower_bound |= other.is_lower_bound;
  for (const internal::MetricInfo& metric : internal::kMetrics) {
    this->*metric.member += other.*metric.member;
    is_lower_bound |= this->*metric.member == Quantity::Max();
  }
  return *this;
}

std::optional<CostMetric> CostMetricFromName(std::string_view name) {
  for (size_t i = 0; i < std::size(internal::kMetrics); ++i) {
    if (name == internal::kMetrics[i].flag) return static_cast<CostMetric>(i);
  }
  return std::nullopt;
}

Cost ComputeCost(Instruction instruction) {
  return internal::CostModel().Of(instruction);
}

Cost ComputeCost(Computation computation) {
  return internal::CostModel().Of(computation);
}

namespace internal {

Cost Scaled(const Cost& cost, const Cost& factors) {
  Cost scaled = {.is_lower_bound =
                     cost.is_lower_bound || factors.is_lower_bound};
  for (const MetricInfo& metric : kMetrics) {
    scaled.*metric.member = cost.*metric.member * factors.*metric.member;
  }
  return scaled;
}

bool IsFree(const Cost& cost) {
  return std::ranges::all_of(kMetrics, [&](const MetricInfo& metric) {
    return cost.*metric.member == 0;
  });
}

Work CostModel::Own(Instruction instruction) {
  const CostRules& rules = CostRulesOf(instruction);
  Work work;
  if (!MovesData(rules.data)) return work;
  if (rules.work == WorkRule::kCustomCall) {
    const auto [known, is_new] = custom_calls_.try_emplace(instruction);
    if (is_new) known->second = WorkOf(instruction);
    work = known->second;
  } else if (!IsDoneByCallees(rules.work)) {
    work = WorkOf(instruction);
  } else if (HasLostCallee(instruction)) {
    work.gap = ModuleCost::Gap::Kind::kMissingCallee;
  } else if (CalleeRoleOf(instruction.opcode()) == CalleeRole::kPerElement) {
    work.cost = OfCallees(instruction);
  }
  if (!work.states_bytes) work.cost.bytes_accessed = BytesAccessed(instruction);
  if (met_unknown_size_ && !work.gap) {
    work.gap = ModuleCost::Gap::Kind::kUnknownSize;
  }
  met_unknown_size_ = false;
  work.cost.is_lower_bound |= work.gap.has_value();
  return work;
}

Cost CostModel::Of(Instruction instruction) {
  Cost cost = Own(instruction).cost;
  if (IsDoneByCallees(CostRulesOf(instruction).work) &&
      CalleeRoleOf(instruction.opcode()) != CalleeRole::kPerElement) {
    cost += OfCallees(instruction);
  }
  return cost;
}

Cost CostModel::OfCallees(Instruction instruction) {
  const CalleeRole role = CalleeRoleOf(instruction.opcode());
  Cost total;
  ForEachCall(instruction, [&](Computation callee, Amount runs) {
    runs = runs * shards_.Of(instruction);
    if (runs.value() == 0) return;
    Cost cost = Scaled(Of(callee), Uniform(runs.value()));
    cost.is_lower_bound |= runs.is_lower_bound();
    if (role == CalleeRole::kBranch) {
      // A branch adds only what raises the largest so far.
      for (const MetricInfo& metric : kMetrics) {
        cost.*metric.member = cost.*metric.member - total.*metric.member;
      }
    }
    total += cost;
  });
  if (role == CalleeRole::kFused || role == CalleeRole::kPerElement) {
    total.bytes_accessed = 0;
  }
  return total;
}

// All its callees have their summaries.
CostModel::Summary CostModel::Summarize(Computation computation) {
  Summary summary;
  summary.reads.resize(computation.parameters().size());
  for (const Instruction instruction : computation.instructions()) {
    if (MovesData(CostRulesOf(instruction).data))
      summary.cost += Of(instruction);
    NoteReads(instruction, summary);
  }
  const Instruction root = computation.root();
  if (const auto parameter = ParameterBehind(root)) {
    summary.reads[*parameter].is_whole = true;
  }
  if (CostRulesOf(root).data != DataRule::kTuple) {
    summary.written = BytesWritten(root);
  } else {
    for (const Instruction output : root.operands()) {
      summary.written += BytesWritten(output);
    }
  }
  met_unknown_size_ = false;
  return summary;
}

const CostModel::Summary& CostModel::SummaryOf(Computation computation) {
  if (const auto known = places_.find(computation); known != places_.end()) {
    return *known->second;
  }
  ForEachCalleeFirst(
      computation, [&](Computation each) { return places_.contains(each); },
      [&](Computation each) {
        summaries_.push_back(Summarize(each));
        places_.emplace(each, &summaries_.back());
      });
  return summaries_.back();
}

}  // namespace internal
}  // namespace hlo
