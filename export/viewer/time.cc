// Writes where a profile says that the module's time went.

#include "hlo/analysis/time/time.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <ranges>
#include <utility>
#include <vector>

#include "hlo/analysis/facts/calls.h"
#include "hlo/analysis/facts/grouping.h"
#include "hlo/analysis/stack_profile.h"
#include "hlo/analysis/time/internal/groups.h"
#include "hlo/export/viewer/internal/page_data.h"
#include "hlo/ir/module.h"
#include "hlo/report/amount.h"
#include "hlo/report/quantity.h"
#include "hlo/report/report.h"

namespace hlo::internal {
namespace {

constexpr double kSecondsInPicosecond = 1e-12;

std::optional<Instruction> OnlyCandidate(const ModuleTime::Row& row) {
  if (row.candidates.size() != 1) return std::nullopt;
  return row.candidates[0];
}

// Returns the time of each instruction with all that it calls, by id. It is a
// bound where more time may be its own, or is that of a callee which others
// share.
std::vector<Amount> InclusiveTimes(const ModuleTime& time) {
  std::vector<Amount> times(time.module->instruction_id_limit());
  for (const ModuleTime::Row& row : time.rows) {
    for (const Instruction each : row.candidates)
      times[each.id()] += OnlyCandidate(row) ? row.time : Amount::Unknown();
  }
  std::vector<std::optional<Amount>> totals(
      time.module->computation_id_limit());
  const CallContexts contexts = TraceCalls(*time.module);
  for (const auto& [caller, callee, runs] :
       std::views::reverse(contexts.calls)) {
    std::optional<Amount>& total = totals[callee.id()];
    const bool is_first_call = !total;
    if (is_first_call) {
      total.emplace();
      for (const Instruction each : callee.instructions())
        *total += times[each.id()];
    }
    if (callee.callers().size() > 1) {
      times[caller.id()] += *total * Amount::Unknown();
    } else if (is_first_call) {
      times[caller.id()] += *total;
    }
  }
  return times;
}

}  // namespace

void PageData::WriteTimedInstructions(const ModuleTime& time) {
  const std::vector<Amount> times = InclusiveTimes(time);
  const auto has_time = [&](Instruction each) {
    return times[each.id()].value() > 0;
  };
  WriteObjects("inclusive", instructions_ | std::views::filter(has_time),
               [&](Instruction each) {
                 const Amount amount = times[each.id()];
                 json_.Key("instruction").Int(IndexOf(each));
                 json_.Key("seconds").Double(amount.value().ToDouble() *
                                             kSecondsInPicosecond);
                 json_.Key("is_lower_bound").Bool(amount.is_lower_bound());
               });
  WriteObjects("parts", time.rows, [&](const ModuleTime::Row& row) {
    json_.Key("name").String(row.name);
    json_.Key("seconds").Double(row.time.ToDouble() * kSecondsInPicosecond);
    WriteColumn("candidates", row.candidates,
                [&](Instruction each) { return IndexOf(each); });
  });
}

void PageData::WriteTime(const MeasuredTime& profile, TimeView view) {
  const auto time = std::ranges::find(
      profile.modules, &module_,
      [](const ModuleTime& each) { return each.module.get(); });
  if (time == profile.modules.end()) return;
  view.by = BestGroupingFor(*time);
  json_.Key("time").BeginObject().Key("by").String(CostGroupingName(*view.by));
  Report report = ReportOf(*time, 0, view);
  if (view.by != CostGrouping::kInstruction) {
    view.by = CostGrouping::kInstruction;
    Report kernels = ReportOf(*time, 0, view);
    report.tables.push_back(
        std::move(*std::ranges::find(kernels.tables, "groups", &Table::key)));
  }
  const Report whole = ReportOf(profile, 0);
  report.headlines.insert(report.headlines.end(), whole.headlines.begin(),
                          whole.headlines.end());
  report.notes.insert(report.notes.end(), profile.notes.begin(),
                      profile.notes.end());
  WriteReport(report);
  WriteTimedInstructions(*time);
  WriteProfiles([&](StackKind kind, StackProfile& stacks) {
    return AddStacks(*time, kind, stacks);
  });
  json_.EndObject();
}

}  // namespace hlo::internal
