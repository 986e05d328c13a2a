// Sums the parts of a cost by a name, or by a stack.

#include "hlo/analysis/cost/internal/groups.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/types/span.h"
#include "hlo/analysis/cost/cost.h"
#include "hlo/analysis/cost/internal/model.h"
#include "hlo/analysis/internal/profile_builder.h"
#include "hlo/analysis/stack_profile.h"
#include "hlo/base/strings.h"
#include "hlo/ir/internal/stack_frames.h"
#include "hlo/ir/metadata.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"

namespace hlo {
namespace internal {
namespace {

// A name, and a line or an id that tells apart what has the same name.
using GroupKey = std::pair<std::string_view, int64_t>;

GroupKey KeyOf(const ModuleCost::Part& part, CostGrouping by) {
  const Instruction instruction = part.instruction;
  switch (by) {
    case CostGrouping::kOpcode:
      return {instruction.opcode_name(), 0};
    case CostGrouping::kSource: {
      const auto frame = InnermostFrame(part.described_by);
      return frame ? GroupKey(frame->file, frame->line) : GroupKey();
    }
    case CostGrouping::kOpName:
      return {part.described_by.op_name(), 0};
    case CostGrouping::kComputation:
      return {instruction.parent().name(), instruction.parent().id()};
    case CostGrouping::kInstruction:
      break;
  }
  return {instruction.name(), instruction.id()};
}

}  // namespace

CostGrouping BestGrouping(absl::Span<const ModuleCost::Part> parts) {
  CostGrouping best = CostGrouping::kOpcode;
  for (const ModuleCost::Part& part : parts) {
    // A parameter's name says little, and may be all that a dump has kept.
    if (part.described_by.opcode() == Opcode::kParameter) continue;
    if (InnermostFrame(part.described_by)) return CostGrouping::kSource;
    if (!part.described_by.op_name().empty()) best = CostGrouping::kOpName;
  }
  return best;
}

std::vector<ModuleCost::Group> GroupParts(
    absl::Span<const ModuleCost::Part> parts, CostGrouping by,
    CostMetric metric) {
  const auto rank = [metric](const Cost& cost) {
    return std::pair(Measure(cost, metric), cost.bytes_accessed);
  };
  std::vector<ModuleCost::Group> groups;
  std::vector<const Cost*> costliest;
  absl::flat_hash_map<GroupKey, size_t> places;
  for (const ModuleCost::Part& part : parts) {
    const GroupKey key = KeyOf(part, by);
    const auto [place, is_new] = places.try_emplace(key, groups.size());
    if (is_new) {
      const bool has_line = by == CostGrouping::kSource && key != GroupKey();
      groups.push_back(
          {has_line ? Cat(key.first, ":", key.second) : std::string(key.first),
           part.instruction});
      costliest.push_back(&part.cost);
    }
    groups[place->second].cost += part.cost;
    if (rank(part.cost) > rank(*costliest[place->second])) {
      costliest[place->second] = &part.cost;
      groups[place->second].instruction = part.instruction;
    }
  }
  std::ranges::stable_sort(
      groups, std::greater<>(),
      [&](const ModuleCost::Group& group) { return rank(group.cost); });
  return groups;
}

}  // namespace internal

std::optional<CostMetric> CostMetricFromName(std::string_view name) {
  for (size_t i = 0; i < std::size(internal::kMetrics); ++i) {
    if (name == internal::kMetrics[i].flag) return static_cast<CostMetric>(i);
  }
  return std::nullopt;
}

std::optional<CostGrouping> CostGroupingFromName(std::string_view name) {
  for (size_t i = 0; i < std::size(internal::kGroupingNames); ++i) {
    if (name == internal::kGroupingNames[i])
      return static_cast<CostGrouping>(i);
  }
  return std::nullopt;
}

StackProfile ProfileOf(const Module& module, const ModuleCost& cost,
                       std::optional<StackKind> stacks) {
  const bool has_sources =
      internal::BestGrouping(cost.parts) == CostGrouping::kSource;
  StackProfile profile = {.main_metric = static_cast<size_t>(cost.metric)};
  for (const internal::MetricInfo& metric : internal::kMetrics) {
    profile.metrics.push_back(
        {metric.key, metric.member == &Cost::bytes_accessed});
  }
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
