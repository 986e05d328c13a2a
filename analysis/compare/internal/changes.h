// What changed between two builds of one module.

#ifndef HLO_ANALYSIS_COMPARE_INTERNAL_CHANGES_H_
#define HLO_ANALYSIS_COMPARE_INTERNAL_CHANGES_H_

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "hlo/analysis/compare/compare.h"
#include "hlo/report/amount.h"

namespace hlo::internal {

// A figure that both sides have.
struct FigureChange {
  bool is_exact() const {
    return !before.is_lower_bound() && !after.is_lower_bound();
  }
  // This takes bounds at face value.
  double growth() const {
    return (after.value() - before.value()).ToDouble() -
           (before.value() - after.value()).ToDouble();
  }
  // Returns words such as "+12.5%", or "?" if bounds leave it open.
  std::string ToString() const;

  Figure figure;
  Amount before;
  Amount after;
};

// Memory is what XLA allocated if both sides have that, and otherwise the
// estimate.
bool ComparesAllocations(const Comparison& comparison);
std::optional<FigureChange> ChangeOf(const Comparison& comparison,
                                     Figure figure);

// Returns it in the style of its figure.
Value FigureValue(Figure figure, Amount amount);

// One is null for a line that is in the other build alone.
using LinePair =
    std::pair<const ModuleFigures::Line*, const ModuleFigures::Line*>;
std::vector<LinePair> PairLines(const ModuleFigures& before,
                                const ModuleFigures& after);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_COMPARE_INTERNAL_CHANGES_H_
