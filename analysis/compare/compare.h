// Sets the figures of two builds side by side, and guards them:
//
//   const Comparison comparison = {FiguresOf(before), FiguresOf(after)};
//   std::cout << ReportOf(comparison).ToString();
//
// docs/compare.md has the rules.

#ifndef HLO_ANALYSIS_COMPARE_COMPARE_H_
#define HLO_ANALYSIS_COMPARE_COMPARE_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/analysis/compare/figures.h"
#include "hlo/report/report.h"

namespace hlo {

// One side is absent if the module is in the other build alone.
struct Comparison {
  std::optional<ModuleFigures> before;
  std::optional<ModuleFigures> after;
  // A module that was added is held to these, the largest figures of any
  // earlier one. It may only have a new name.
  ByFigure<std::optional<Amount>> ceilings;
};

// Pairs the modules by name, as DiffDumps() does.
std::vector<Comparison> PairFigures(std::vector<ModuleFigures> before,
                                    std::vector<ModuleFigures> after);

// Says how far a figure may grow.
struct GrowthLimit {
  Figure figure;
  // Unless it is in percent, it is in bytes, a count or seconds.
  double most = 0;
  bool is_percent = false;
};

// Reads limits such as "memory:5%,collectives:0".
absl::StatusOr<std::vector<GrowthLimit>> ParseGrowthLimits(
    std::string_view text);

// Returns a sentence for each limit that the module exceeds, or cannot be shown
// to keep.
std::vector<std::string> FindExcesses(const Comparison& comparison,
                                      absl::Span<const GrowthLimit> limits);

// Gives FailedPrecondition if a pair is of two stages, or if no module has a
// limit's figure in both builds.
absl::Status CheckLimitsApply(absl::Span<const Comparison> comparisons,
                              absl::Span<const GrowthLimit> limits);

// Returns a number by which pairs are ranked. It is 0 if no figure changed.
double SizeOfChange(const Comparison& comparison);

// Returns what `hlo compare` shows of one module.
Report ReportOf(const Comparison& comparison, RowLimit top = {},
                absl::Span<const GrowthLimit> limits = {});
// Returns a row for each module whose figures differ, the greatest change
// first.
Report ReportOf(absl::Span<const Comparison> comparisons, RowLimit top = {});

}  // namespace hlo

#endif  // HLO_ANALYSIS_COMPARE_COMPARE_H_
