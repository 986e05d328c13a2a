#include "hlo/report/report.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/types/span.h"
#include "hlo/analysis/compare/compare.h"
#include "hlo/analysis/compare/internal/changes.h"
#include "hlo/analysis/facts/grouping.h"
#include "hlo/analysis/facts/partitioning.h"
#include "hlo/base/strings.h"
#include "hlo/report/amount.h"
#include "hlo/report/quantity.h"

namespace hlo {
namespace internal {
namespace {

const std::string& NameOfPair(const Comparison& comparison) {
  return (comparison.after ? comparison.after : comparison.before)->module;
}

std::vector<FigureChange> ChangesOf(const Comparison& comparison) {
  std::vector<FigureChange> changes;
  for (const Figure figure : kAllFigures) {
    if (const std::optional<FigureChange> change = ChangeOf(comparison, figure))
      changes.push_back(*change);
  }
  return changes;
}

// Returns how much of the larger of a figure's totals some growth is.
double WeightOf(double growth, const FigureChange& total) {
  return std::abs(growth) /
         std::max({total.before.value(), total.after.value(), Quantity(1)})
             .ToDouble();
}

const char* StatusOfPair(const Comparison& comparison) {
  if (!comparison.before || !comparison.after)
    return comparison.before ? "removed" : "added";
  const auto is_same = [](const FigureChange& change) {
    return change.before == change.after;
  };
  return std::ranges::all_of(ChangesOf(comparison), is_same) ? "same"
                                                             : "changed";
}

Record ChangeFields(const FigureChange& change) {
  const bool has_percent = change.is_exact() && change.before != 0;
  return {{"before", "before", FigureValue(change.figure, change.before)},
          {"after", "after", FigureValue(change.figure, change.after)},
          {"", "change", Value(change.ToString(), Value::Style::kInteger)},
          {"figure", "figure", FigureName(change.figure)},
          {"percent",
           has_percent
               ? Value::Share(change.growth(), change.before.value().ToDouble())
               : Value()},
          {"before_is_lower_bound", change.before.is_lower_bound()},
          {"after_is_lower_bound", change.after.is_lower_bound()}};
}

struct LineChange {
  LinePair lines;
  FigureChange change;
  double weight;
};

// Each line stands once, for the figure whose total it moved most. A line is a
// bound if the total is.
std::vector<LineChange> MovedLines(const Comparison& comparison) {
  // Counts of instructions change with every edit, and so rank below what costs
  // something.
  constexpr double kWeightOfInstructions = 0.01;
  const std::vector<FigureChange> totals = ChangesOf(comparison);
  std::vector<LineChange> moved;
  for (const LinePair& lines :
       PairLines(*comparison.before, *comparison.after)) {
    LineChange most = {lines, {}, 0};
    for (const FigureChange& total : totals) {
      const auto part = [&](const ModuleFigures::Line* line, Amount whole) {
        return Amount(line == nullptr ? 0 : line->amounts[total.figure],
                      whole.is_lower_bound());
      };
      const FigureChange change = {total.figure,
                                   part(lines.first, total.before),
                                   part(lines.second, total.after)};
      const double weight =
          WeightOf(change.growth(), total) *
          (total.figure == Figure::kInstructions ? kWeightOfInstructions : 1);
      if (weight > most.weight) most = {lines, change, weight};
    }
    if (most.weight > 0) moved.push_back(most);
  }
  SortLargestFirst(moved, &LineChange::weight);
  return moved;
}

Record LineFields(const LineChange& moved) {
  const auto [before, after] = moved.lines;
  const auto source = [](const ModuleFigures::Line* line) {
    return line == nullptr ? Value() : Cat(line->file, ":", line->number);
  };
  const ModuleFigures::Line& latest = after == nullptr ? *before : *after;
  std::string label = source(&latest).ToString();
  if (after == nullptr) label += " (gone)";
  if (before != nullptr && before->number != latest.number)
    Append(&label, " (was ", before->number, ")");
  return ChangeFields(moved.change) +
         Record{{"before_source", source(before)},
                {"source", source(after)},
                {"", "source", Value::Name(label)},
                {"function", "function", Value::Name(latest.function)}};
}

std::vector<std::string> ComparisonNotes(const Comparison& comparison) {
  const ModuleFigures& before = *comparison.before;
  const ModuleFigures& after = *comparison.after;
  std::vector<std::string> notes;
  if (before.fingerprint == after.fingerprint && !after.fingerprint.empty())
    notes.emplace_back("The two are the same graph.");
  if (before.is_scheduled != after.is_scheduled ||
      before.awaits_partitioning != after.awaits_partitioning) {
    notes.emplace_back(
        "Only one of the two is scheduled or partitioned, so much of the "
        "change is the compiler's.");
  } else if (after.awaits_partitioning) {
    notes.emplace_back(kUnpartitionedNote);
  }
  if (ChangeOf(comparison, Figure::kMemory))
    notes.emplace_back(
        ComparesAllocations(comparison) ? "Memory is what XLA allocated; that "
                                          "of a line is from the estimate."
        : before.is_scheduled && after.is_scheduled
            ? "Memory is the estimate of the peak."
            : "Memory is a rough estimate, as there is no schedule.");
  if (!std::ranges::all_of(ChangesOf(comparison), &FigureChange::is_exact))
    notes.emplace_back(
        "A figure with >= or ? is a lower bound, so its change is not known; "
        "`hlo cost` says what is not counted.");
  return notes;
}

}  // namespace
}  // namespace internal

Report ReportOf(const Comparison& comparison, RowLimit top,
                absl::Span<const GrowthLimit> limits) {
  const std::string& name = internal::NameOfPair(comparison);
  const std::vector<std::string> excesses = FindExcesses(comparison, limits);
  Report report = {
      internal::Cat("Module ", name),
      {{"module", name},
       {"status", internal::StatusOfPair(comparison)},
       {"excesses", Value::List(excesses.begin(), excesses.end())}}};
  const bool has_both = comparison.before && comparison.after;
  report.notes = has_both
                     ? internal::ComparisonNotes(comparison)
                     : std::vector{internal::Cat(
                           "It was ", internal::StatusOfPair(comparison), ".")};
  report.figures.emplace_back(
      "notes", Value::List(report.notes.begin(), report.notes.end()));
  report.tables = {Table::Of("figures", "", internal::ChangesOf(comparison), 0,
                             internal::ChangeFields),
                   Table::Of("lines", "Lines that moved most",
                             has_both ? internal::MovedLines(comparison)
                                      : std::vector<internal::LineChange>(),
                             top.main, internal::LineFields)};
  return report;
}

Report ReportOf(absl::Span<const Comparison> comparisons, RowLimit top) {
  std::map<std::string_view, int64_t> counts;
  std::vector<const Comparison*> differing;
  for (const Comparison& each : comparisons) {
    const std::string_view status = internal::StatusOfPair(each);
    ++counts[status];
    if (status != "same") differing.push_back(&each);
  }
  internal::SortLargestFirst(
      differing, [](const Comparison* each) { return SizeOfChange(*each); });
  const auto row = [](const Comparison* each) {
    Record cells = {{"", "status", internal::StatusOfPair(*each)}};
    for (const Figure figure : kAllFigures) {
      const std::optional<internal::FigureChange> change =
          internal::ChangeOf(*each, figure);
      cells.emplace_back(
          "", FigureName(figure),
          Value(change && change->before != change->after ? change->ToString()
                                                          : "",
                Value::Style::kInteger));
    }
    return cells +
           Record{{"", "module", Value::Name(internal::NameOfPair(*each))}};
  };
  return {.title = internal::Cat(internal::Counted(counts["changed"], "module"),
                                 " changed, ", counts["added"], " added, ",
                                 counts["removed"], " removed, ",
                                 counts["same"], " with the same figures"),
          .tables = {Table::Of("", "", differing, top.lesser, row)}};
}

double SizeOfChange(const Comparison& comparison) {
  double size = 0;
  for (const internal::FigureChange& change : internal::ChangesOf(comparison))
    size += std::abs(change.growth());
  return size;
}

}  // namespace hlo
