// Sums the parts of a cost by stack.

#include <cstddef>
#include <optional>

#include "hlo/analysis/cost/cost.h"
#include "hlo/analysis/cost/internal/model.h"
#include "hlo/analysis/facts/grouping.h"
#include "hlo/analysis/internal/profile_builder.h"
#include "hlo/ir/module.h"

namespace hlo {

StackProfile ProfileOf(const Module& module, const ModuleCost& cost,
                       std::optional<StackKind> stacks) {
  const bool has_sources =
      internal::BestGrouping(internal::ContributionsOf(
          cost.parts, cost.metric)) == CostGrouping::kSource;
  StackProfile profile = {.main_metric = static_cast<size_t>(cost.metric)};
  for (const internal::MetricInfo& metric : internal::kMetrics)
    profile.metrics.push_back(
        {metric.key, metric.member == &Cost::bytes_accessed});
  internal::ProfileBuilder builder(
      module,
      stacks.value_or(has_sources ? StackKind::kPython : StackKind::kOpName),
      profile);
  for (const auto& [instruction, described_by, executions, part] : cost.parts) {
    builder.Add(described_by, instruction.opcode_name(),
                {part.flops, part.matrix_flops, part.transcendentals,
                 part.bytes_accessed});
  }
  return profile;
}

}  // namespace hlo
