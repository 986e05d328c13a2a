#include "hlo/analysis/time/internal/groups.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "hlo/analysis/cost/internal/model.h"
#include "hlo/analysis/facts/grouping.h"
#include "hlo/analysis/internal/profile_builder.h"
#include "hlo/analysis/stack_profile.h"
#include "hlo/analysis/time/time.h"

namespace hlo {
namespace internal {
namespace {

std::vector<Contribution> ContributionsOfRow(const ModuleTime::Row& row) {
  std::vector<Contribution> all;
  all.reserve(row.candidates.size());
  for (const Instruction candidate : row.candidates)
    all.push_back({candidate, row.time});
  return all;
}

// Time that could be of several instructions is still known to be of one line,
// if they all have the same.
bool FallsInOneGroup(const ModuleTime::Row& row, CostGrouping by) {
  return row.candidates.size() == 1 ||
         RankBy(by, ContributionsOfRow(row)).size() == 1;
}

void AddToGroup(const ModuleTime::Row& row, const TimedDevice& rates,
                TimeGroup& group) {
  const Cost cost = Scaled(row.cost.value_or(Cost{.is_lower_bound = true}),
                           Uniform(row.calls));
  const auto seconds = [](Quantity work, double rate) {
    return rate > 0 ? work.ToDouble() / rate : 0;
  };
  group.time += row.time;
  group.calls += Amount(row.calls, row.candidates.size() > 1);
  group.cost += cost;
  group.least_seconds +=
      std::max(seconds(cost.flops, rates.peak_flops),
               seconds(cost.bytes_accessed, rates.bandwidth));
}

void AddUnderName(const ModuleTime& time, std::optional<StackKind> stacks,
                  StackProfile& profile) {
  const size_t first = profile.samples.size();
  const bool has_sources = BestGroupingFor(time) == CostGrouping::kSource;
  AddStacks(
      time,
      stacks.value_or(has_sources ? StackKind::kPython : StackKind::kOpName),
      profile);
  for (size_t i = first; i < profile.samples.size(); ++i) {
    std::vector<uint32_t>& stack = profile.samples[i].stack;
    stack.insert(stack.begin(), static_cast<uint32_t>(profile.frames.size()));
  }
  profile.frames.push_back({time.label()});
}

}  // namespace

std::vector<size_t> AddStacks(const ModuleTime& time, StackKind kind,
                              StackProfile& profile) {
  constexpr int64_t kPicosecondsInNanosecond = 1000;
  std::optional<ProfileBuilder> builder;
  if (time.module) builder.emplace(*time.module, kind, profile);
  std::vector<size_t> samples;
  for (const ModuleTime::Row& row : time.rows) {
    const Quantity nanoseconds =
        (row.time + kPicosecondsInNanosecond / 2) / kPicosecondsInNanosecond;
    if (builder && row.candidates.size() == 1) {
      samples.push_back(builder->Add(row.candidates[0],
                                     row.candidates[0].opcode_name(),
                                     {nanoseconds, row.calls}));
      continue;
    }
    samples.push_back(profile.samples.size());
    profile.samples.push_back({{static_cast<uint32_t>(profile.frames.size())},
                               {nanoseconds, row.calls}});
    profile.frames.push_back({row.name});
  }
  return samples;
}

CostGrouping BestGroupingFor(const ModuleTime& time) {
  std::vector<Contribution> all;
  for (const ModuleTime::Row& row : time.rows) {
    if (!row.candidates.empty()) all.push_back({row.candidates[0], row.time});
  }
  const CostGrouping best = BestGrouping(all);
  return best == CostGrouping::kOpcode ? CostGrouping::kInstruction : best;
}

std::vector<TimeGroup> GroupTime(const ModuleTime& time, CostGrouping by,
                                 const TimedDevice& rates) {
  std::vector<TimeGroup> groups;
  std::vector<Contribution> contributions;
  std::vector<const ModuleTime::Row*> placed;
  for (const ModuleTime::Row& row : time.rows) {
    if (FallsInOneGroup(row, by)) {
      contributions.push_back({row.candidates[0], row.time});
      placed.push_back(&row);
    } else {
      groups.push_back({.name = row.name, .candidates = row.candidates});
      AddToGroup(row, rates, groups.back());
    }
  }
  for (RankedGroup& ranked : RankBy(by, contributions)) {
    groups.push_back({std::move(ranked.name), ranked.largest});
    for (const size_t member : ranked.members)
      AddToGroup(*placed[member], rates, groups.back());
  }
  SortLargestFirst(groups, &TimeGroup::time);
  return groups;
}

}  // namespace internal

StackProfile ProfileOf(const MeasuredTime& time,
                       std::optional<StackKind> stacks) {
  StackProfile profile = {
      .metrics = {{.name = "time", .is_nanoseconds = true}, {"calls"}}};
  for (const ModuleTime& module : time.modules)
    internal::AddUnderName(module, stacks, profile);
  return profile;
}

}  // namespace hlo
