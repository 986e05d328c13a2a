// Adds up instructions, from the callees to their callers.

#include "hlo/analysis/cost/internal/model.h"

#include <algorithm>
#include <cstddef>
#include <vector>

#include "hlo/analysis/cost/cost.h"
#include "hlo/analysis/internal/call_contexts.h"
#include "hlo/analysis/internal/operations.h"
#include "hlo/analysis/quantity.h"
#include "hlo/ir/internal/cost_rules.h"
#include "hlo/ir/internal/references.h"
#include "hlo/ir/module.h"
#include "hlo/ir/semantics.h"

namespace hlo {

Cost& Cost::operator+=(const Cost& other) {
  is_lower_bound |= other.is_lower_bound;
  for (const internal::MetricInfo& metric : internal::kMetrics) {
    this->*metric.member += other.*metric.member;
    is_lower_bound |= this->*metric.member == Quantity::Max();
  }
  return *this;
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
  ForEachCall(instruction, [&](Computation callee, Runs runs) {
    if (runs.least == 0) return;
    Cost cost = Scaled(Of(callee), Uniform(runs.least));
    cost.is_lower_bound |= !runs.is_known;
    if (role == CalleeRole::kBranch) {
      // Only what raises the largest so far.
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
  struct Visit {
    Computation computation;
    bool has_callees_done = false;
  };
  std::vector<Visit> stack = {{computation}};
  while (!stack.empty()) {
    const Visit visit = stack.back();
    stack.pop_back();
    if (places_.contains(visit.computation)) continue;
    if (visit.has_callees_done) {
      summaries_.push_back(Summarize(visit.computation));
      places_.emplace(visit.computation, &summaries_.back());
      continue;
    }
    stack.push_back({visit.computation, true});
    for (const Instruction caller : visit.computation.instructions()) {
      if (!IsDoneByCallees(CostRulesOf(caller).work)) continue;
      ForEachCallee(caller,
                    [&](Computation callee) { stack.push_back({callee}); });
    }
  }
  return summaries_.back();
}

}  // namespace internal
}  // namespace hlo
