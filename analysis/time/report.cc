// Makes the reports of a profile's time.

#include "hlo/report/report.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <numeric>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/numeric/int128.h"
#include "absl/types/span.h"
#include "hlo/analysis/facts/blame.h"
#include "hlo/analysis/facts/grouping.h"
#include "hlo/analysis/time/internal/groups.h"
#include "hlo/analysis/time/time.h"
#include "hlo/base/strings.h"
#include "hlo/report/amount.h"
#include "hlo/report/figures.h"
#include "hlo/report/quantity.h"

namespace hlo {
namespace internal {
namespace {

double SecondsIn(Quantity picoseconds) { return picoseconds.ToDouble() / 1e12; }

Value SecondsUnlessAbsent(std::optional<double> seconds) {
  return seconds ? Value::Seconds(*seconds) : Value();
}

double MedianOf(std::vector<double> numbers) {
  std::ranges::sort(numbers);
  return (numbers[(numbers.size() - 1) / 2] + numbers[numbers.size() / 2]) / 2;
}

// Returns how many runs fit the time that elapsed, counting those that are cut
// off.
double RunsIn(Quantity elapsed, Quantity in_whole_runs, size_t whole_runs) {
  return in_whole_runs == 0 ? 1
                            : static_cast<double>(whole_runs) *
                                  elapsed.ToDouble() / in_whole_runs.ToDouble();
}

Quantity SumOf(absl::Span<const int64_t> runs) {
  return std::accumulate(runs.begin(), runs.end(), Quantity());
}

// The sums over all the devices that ran a module.
struct TimeTotals {
  explicit TimeTotals(const ModuleTime& time) {
    bool are_runs_known = true;
    for (const ModuleTime::Device& each : time.devices) {
      are_runs_known &= !each.runs.empty();
      runs += std::ssize(each.runs);
      most_runs = std::max(most_runs, std::ssize(each.runs));
      elapsed += each.elapsed;
      in_whole_runs += SumOf(each.runs);
      for (size_t kind = 0; kind < kWorkKindCount; ++kind) {
        active[kind] += each.active[kind];
        all_active += each.active[kind];
      }
    }
    if (!are_runs_known) runs = most_runs = 0;
    elapsed = std::max(elapsed, all_active);
  }

  // Returns the mean over all runs, or the whole if those are not known.
  double PerRun(Quantity time) const {
    return SecondsIn(time) /
           (runs == 0 ? 1 : RunsIn(elapsed, in_whole_runs, runs));
  }

  // These are 0 if runs cannot be told apart.
  int64_t runs = 0;
  ptrdiff_t most_runs = 0;
  Quantity elapsed;
  Quantity in_whole_runs;
  Quantity active[kWorkKindCount];
  Quantity all_active;
};

// Waiting in a collective makes all devices seem equally slow, so it is left
// out.
double WorkingSeconds(const ModuleTime::Device& device) {
  Quantity working;
  for (size_t kind = 0; kind < static_cast<size_t>(WorkKind::kCollective);
       ++kind)
    working += device.active[kind];
  return SecondsIn(working);
}

std::string SlowestDeviceLine(const ModuleTime& time) {
  std::vector<double> all;
  for (const ModuleTime::Device& each : time.devices)
    all.push_back(WorkingSeconds(each) /
                  RunsIn(each.elapsed, SumOf(each.runs), each.runs.size()));
  const auto slowest = std::ranges::max_element(all);
  return Cat("Collectives aside, the slowest device works for ",
             TimeFigure(*slowest), " (",
             time.devices[slowest - all.begin()].device.name,
             "), and the median for ", TimeFigure(MedianOf(all)));
}

struct FirstRun {
  double seconds;
  // This is the median of the others.
  double later_seconds;
  // Whether it is far from that, and longer or shorter than any other.
  bool is_odd;
};

std::optional<FirstRun> FirstRunOf(const ModuleTime& time) {
  constexpr double kUnlike = 0.15;
  std::vector<double> firsts;
  std::vector<double> later;
  for (const ModuleTime::Device& each : time.devices) {
    if (each.runs.size() < 2 || each.begins_late) continue;
    for (size_t i = 0; i < each.runs.size(); ++i)
      (i == 0 ? firsts : later).push_back(SecondsIn(each.runs[i]));
  }
  if (firsts.empty()) return std::nullopt;
  const double first = MedianOf(firsts);
  const double median = MedianOf(later);
  const auto [shortest, longest] = std::ranges::minmax(later);
  return FirstRun{first, median,
                  std::abs(first - median) > kUnlike * median &&
                      (first < shortest || first > longest)};
}

std::vector<std::string> TimeHeadlines(const ModuleTime& time,
                                       const TimeTotals& totals,
                                       const std::optional<FirstRun>& first) {
  const std::string devices = Counted(std::ssize(time.devices), "device");
  std::vector<std::string> lines = {
      totals.runs == 0
          ? Cat("Its events span ", TimeFigure(SecondsIn(totals.elapsed)),
                ", summed over ", devices)
          : Cat("A run takes a device ",
                TimeFigure(totals.PerRun(totals.elapsed)), ", as the mean of ",
                Counted(totals.most_runs, "run"), " on ", devices)};
  if (time.devices.size() > 1 &&
      totals.all_active >
          totals.active[static_cast<size_t>(WorkKind::kCollective)])
    lines.push_back(SlowestDeviceLine(time));
  if (first && first->is_odd) {
    lines.push_back(Cat("The first run is unlike the rest: it takes ",
                        TimeFigure(first->seconds),
                        ", and the median of the others ",
                        TimeFigure(first->later_seconds)));
  }
  return lines;
}

std::vector<std::string> TimeNotes(const ModuleTime& time,
                                   const TimeTotals& totals,
                                   absl::Span<const TimeGroup> groups,
                                   const TimedDevice& rates) {
  std::vector<std::string> notes;
  Quantity doubtful;
  Quantity unmatched;
  for (const ModuleTime::Row& row : time.rows) {
    if (row.candidates.size() > 1) doubtful += row.time;
    if (row.candidates.empty()) unmatched += row.time;
  }
  const Quantity busy = time.busy();
  const auto share = [&](Quantity part) {
    return Value::Share(part, busy).ToString();
  };
  if (!time.module && !time.name.empty())
    notes.emplace_back(
        "The module is not at hand, so there are only names; --dump=FOLDER "
        "takes it from a dump.");
  if (time.module && unmatched > 0)
    notes.push_back(Cat(share(unmatched),
                        " of the time is of no known instruction, and stands "
                        "under its own names."));
  if (doubtful > 0) {
    notes.push_back(
        Cat(share(doubtful),
            " of the time is in command buffers, and could be of several "
            "instructions; "
            "XLA_FLAGS=--xla_gpu_enable_command_buffer= turns those off."));
  }
  if (busy > totals.all_active + totals.all_active / 100)
    notes.push_back(Cat("Kernels overlap, so the rows add up to ",
                        Value::Share(busy, totals.all_active).ToString(),
                        " of the time in which any ran."));
  if (std::ranges::any_of(groups, [](const TimeGroup& group) {
        return group.least_seconds > SecondsIn(group.time);
      }))
    notes.emplace_back(
        "Over 100% means that the data came from a cache, or that the device "
        "is faster than its stated rate.");
  if (time.module && (rates.peak_flops == 0 || rates.bandwidth == 0))
    notes.push_back(Cat("For a roofline, give ",
                        rates.peak_flops > 0  ? "--bandwidth"
                        : rates.bandwidth > 0 ? "--peak-flops"
                                              : "--peak-flops and --bandwidth",
                        "."));
  return notes;
}

Table DivisionTable(const TimeTotals& totals) {
  // The names are in the order of WorkKind.
  const char* const names[] = {"matrix products", "other kernels",
                               "kernels of unknown kind", "copies",
                               "collectives that nothing hid"};
  Table table = {.title = totals.runs == 0 ? "That time" : "A run"};
  const auto add = [&](const char* name, Quantity part) {
    table.rows.push_back({{{"", "time", Value::Seconds(totals.PerRun(part))},
                           {"", "share", Value::Share(part, totals.elapsed)},
                           {"", "spent on", name}}});
  };
  for (size_t kind = 0; kind < kWorkKindCount; ++kind) {
    if (totals.active[kind] > 0) add(names[kind], totals.active[kind]);
  }
  add("idle", totals.elapsed - totals.all_active);
  return table;
}

// It is null where nothing is known of the work.
Value RateOf(const TimeGroup& group, Quantity work, Value::Style style) {
  if (group.time == 0 || (work == 0 && group.cost.is_lower_bound)) return {};
  const double rate = std::min(work.ToDouble() / SecondsIn(group.time), 1e30);
  return Value(Amount(Quantity::Exactly(absl::uint128(rate)),
                      group.cost.is_lower_bound),
               style)
      .UnlessZero();
}

Table::Row TimeGroupRow(const TimeGroup& group, CostGrouping by, Quantity whole,
                        const TimedDevice& rates) {
  const bool has_both = rates.peak_flops > 0 && rates.bandwidth > 0;
  const Value nearness =
      group.cost.is_lower_bound
          ? Value()
          : Value::Share(group.least_seconds, SecondsIn(group.time));
  Value::List candidates;
  for (const Instruction candidate : group.candidates)
    candidates.emplace_back(candidate.name());
  const bool is_one = by == CostGrouping::kInstruction;
  // The instruction says what a line does, and stands in for one that is
  // missing.
  const std::string remark = !group.instruction ? ""
                             : is_one ? SourceLabel(*group.instruction)
                                      : std::string(group.instruction->name());

  return {{{"name", group.name},
           {"seconds", "time", Value::Seconds(SecondsIn(group.time))},
           {"", "share", Value::Share(group.time, whole)},
           {"calls", "calls", group.calls},
           {"flops_per_second", "FLOP/s",
            RateOf(group, group.cost.flops, Value::Style::kCount)},
           {"bytes_per_second", "bytes/s",
            RateOf(group, group.cost.bytes_accessed, Value::Style::kBytes)},
           {"is_lower_bound", group.cost.is_lower_bound},
           {"roofline_percent", has_both ? nearness : Value()},
           {"",
            has_both              ? "roofline"
            : rates.bandwidth > 0 ? "of bandwidth"
                                  : "of peak",
            nearness},
           {"", CostGroupingName(by),
            Value::Name(group.name.empty() ? "(none)" : group.name)},
           {"", is_one ? "source" : "slowest", Value::Name(remark)},
           {"candidates", std::move(candidates)}},
          group.instruction};
}

Record TimeFigures(const ModuleTime& time, const TimeTotals& totals,
                   const std::optional<FirstRun>& first) {
  const auto active = [&](WorkKind kind) {
    return Value::Seconds(SecondsIn(totals.active[static_cast<size_t>(kind)]));
  };
  return {{"module", time.name},
          {"program_id", Cat(time.program_id)},
          {"has_module", time.module != nullptr},
          {"seconds", Value::Seconds(SecondsIn(time.busy()))},
          {"runs", totals.runs == 0 ? Value() : totals.most_runs},
          {"seconds_per_run",
           totals.runs == 0 ? Value()
                            : Value::Seconds(totals.PerRun(totals.elapsed))},
          {"first_run_seconds",
           SecondsUnlessAbsent(first ? std::optional(first->seconds)
                                     : std::nullopt)},
          {"later_run_seconds",
           SecondsUnlessAbsent(first ? std::optional(first->later_seconds)
                                     : std::nullopt)},
          {"elapsed_seconds", Value::Seconds(SecondsIn(totals.elapsed))},
          {"idle_seconds",
           Value::Seconds(SecondsIn(totals.elapsed - totals.all_active))},
          {"matrix_seconds", time.module ? active(WorkKind::kMatrix) : Value()},
          {"kernel_seconds", active(WorkKind::kKernel)},
          {"unknown_kernel_seconds", active(WorkKind::kUnknown)},
          {"copy_seconds", active(WorkKind::kCopy)},
          {"exposed_collective_seconds", active(WorkKind::kCollective)}};
}

Record DeviceRecord(const ModuleTime::Device& each) {
  return {{"name", each.device.name},
          {"runs", each.runs.empty() ? Value() : each.runs.size()},
          {"elapsed_seconds", Value::Seconds(SecondsIn(each.elapsed))},
          {"working_seconds", Value::Seconds(WorkingSeconds(each))}};
}

}  // namespace
}  // namespace internal

std::optional<ModuleTime::Runs> ModuleTime::runs() const {
  const internal::TimeTotals totals(*this);
  if (totals.runs == 0 || totals.elapsed == 0) return std::nullopt;
  return Runs{
      internal::RunsIn(totals.elapsed, totals.in_whole_runs, totals.runs),
      totals.elapsed};
}

Report ReportOf(const MeasuredTime& time, RowLimit top) {
  using internal::Cat;
  using internal::SecondsIn;
  Quantity whole;
  for (const ModuleTime& module : time.modules) whole += module.busy();
  const auto row_of = [&](const ModuleTime& module) {
    const internal::TimeTotals totals(module);
    return Record{
        {"", "time", Value::Seconds(SecondsIn(module.busy()))},
        {"", "share", Value::Share(module.busy(), whole)},
        {"", "runs", Value(totals.most_runs).UnlessZero()},
        {"", "each",
         totals.runs == 0 ? Value()
                          : Value::Seconds(totals.PerRun(totals.elapsed))},
        {"", "module", Value::Name(module.label())}};
  };
  const double span =
      SecondsIn(time.recorded) /
      static_cast<double>(std::max<int64_t>(time.device_count, 1));
  const std::string idle =
      Value::Share(time.recorded - time.occupied, time.recorded).ToString();
  return {
      .title = Cat("Profile ", time.file),
      .headlines = {Cat("A device's events span ", internal::TimeFigure(span),
                        ", and it is idle for ", idle.empty() ? "none" : idle,
                        " of that, in runs and between them")},
      .tables = {Table::Of("",
                           Cat("Modules, summed over ",
                               internal::Counted(time.device_count, "device")),
                           time.modules, top.lesser, row_of)}};
}

Report ReportOf(const ModuleTime& time, RowLimit top, const TimeView& view) {
  TimedDevice rates =
      time.devices.empty() ? TimedDevice() : time.devices[0].device;
  if (rates.peak_flops == 0) rates.peak_flops = view.peak_flops;
  if (rates.bandwidth == 0) rates.bandwidth = view.bandwidth;
  const CostGrouping by =
      time.module ? view.by.value_or(internal::BestGroupingFor(time))
                  : CostGrouping::kInstruction;
  const internal::TimeTotals totals(time);
  const std::optional<internal::FirstRun> first = internal::FirstRunOf(time);
  const auto rate = [](double value) {
    return value > 0 ? Value(value, Value::Style::kText) : Value();
  };
  const Quantity busy = time.busy();
  const std::vector<internal::TimeGroup> groups =
      internal::GroupTime(time, by, rates);
  return {
      .title = time.name.empty() ? "Outside any module"
                                 : internal::Cat("Module ", time.label()),
      .figures = internal::TimeFigures(time, totals, first) +
                 Record{{"peak_flops", rate(rates.peak_flops)},
                        {"bandwidth", rate(rates.bandwidth)},
                        {"by", CostGroupingName(by)}},
      .headlines = internal::TimeHeadlines(time, totals, first),
      .notes = internal::TimeNotes(time, totals, groups, rates),
      .tables = {
          internal::DivisionTable(totals),
          Table::Of("groups",
                    internal::Cat("By ", CostGroupingName(by),
                                  ", over all runs and devices"),
                    groups, top.main,
                    [&](const internal::TimeGroup& group) {
                      return internal::TimeGroupRow(group, by, busy, rates);
                    }),
          Table::Of("devices", "", time.devices, 0, internal::DeviceRecord)}};
}

}  // namespace hlo
