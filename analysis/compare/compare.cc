#include "hlo/analysis/compare/compare.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "absl/types/span.h"
#include "hlo/analysis/compare/internal/changes.h"
#include "hlo/analysis/diff/pairing.h"
#include "hlo/analysis/facts/digest.h"
#include "hlo/base/strings.h"
#include "hlo/report/amount.h"
#include "hlo/report/figures.h"

namespace hlo {
namespace internal {
namespace {

constexpr double kPicosecondsInSecond = 1e12;

std::vector<ModuleIdentity> IdentitiesOf(
    absl::Span<const ModuleFigures> modules) {
  std::vector<ModuleIdentity> all;
  for (const ModuleFigures& each : modules) {
    Digest origin;
    for (const ModuleFigures::Line& line : each.lines)
      origin.AddText(line.function).Add(line.work);
    all.push_back({each.module, each.fingerprint, origin.ToHex()});
  }
  return all;
}

ByFigure<std::optional<Amount>> LargestOf(
    absl::Span<const ModuleFigures> modules) {
  ByFigure<std::optional<Amount>> largest;
  for (const ModuleFigures& each : modules) {
    for (const Figure figure : kAllFigures) {
      const std::optional<Amount>& total = each.totals[figure];
      if (total && total->value() >= largest[figure].value_or(0).value())
        largest[figure] = total;
    }
  }
  return largest;
}

// Reads `5%`, `1e9` or `16MiB`.
std::optional<GrowthLimit> ParseLimit(Figure figure, absl::string_view text) {
  GrowthLimit limit = {.figure = figure,
                       .is_percent = absl::ConsumeSuffix(&text, "%")};
  const bool is_size = figure == Figure::kMemory ||
                       figure == Figure::kBytesAccessed ||
                       figure == Figure::kBytesSent;
  if (is_size && !limit.is_percent) {
    limit.most = ReadByteFigure(ToStd(text)).value_or(-1);
  } else if (!absl::SimpleAtod(text, &limit.most)) {
    return std::nullopt;
  }
  if (!std::isfinite(limit.most) || limit.most < 0) return std::nullopt;
  return limit;
}

bool Exceeds(const FigureChange& change, const GrowthLimit& limit) {
  const double unit = change.figure == Figure::kTime ? kPicosecondsInSecond : 1;
  return change.growth() >
         limit.most *
             (limit.is_percent ? change.before.value().ToDouble() / 100 : unit);
}

std::optional<std::string> ExcessOf(const FigureChange& change,
                                    const GrowthLimit& limit) {
  const bool became_a_bound =
      change.after.is_lower_bound() && !change.before.is_lower_bound();
  if (!Exceeds(change, limit) && !became_a_bound) return std::nullopt;
  const bool is_sure =
      Exceeds(change, limit) && !change.before.is_lower_bound();
  return Cat(FigureName(change.figure), " went from ",
             FigureValue(change.figure, change.before).ToString(), " to ",
             FigureValue(change.figure, change.after).ToString(),
             is_sure ? Cat(" (", change.ToString(), "), which is above")
                     : ", which may be above",
             " the limit of ", absl::StrFormat("+%g", limit.most),
             limit.is_percent ? "%" : "");
}

}  // namespace

std::string FigureChange::ToString() const {
  // A bound after an exact figure shows only that it grew at least so much.
  if (before.is_lower_bound() || (after.is_lower_bound() && growth() <= 0))
    return "?";
  if (growth() == 0) return "0";
  const double percent = 100 * std::abs(growth()) / before.value().ToDouble();
  return Cat(after.is_lower_bound() && before != 0 ? ">= " : "",
             before == 0
                 ? "new"
                 : Cat(growth() > 0 ? "+" : "-", PercentFigure(percent)));
}

bool ComparesAllocations(const Comparison& comparison) {
  return comparison.before && comparison.after &&
         comparison.before->allocated_bytes &&
         comparison.after->allocated_bytes;
}

std::optional<FigureChange> ChangeOf(const Comparison& comparison,
                                     Figure figure) {
  const auto& [before, after, ceilings] = comparison;
  if (figure == Figure::kMemory && ComparesAllocations(comparison))
    return FigureChange{figure, *before->allocated_bytes,
                        *after->allocated_bytes};
  if (!before || !after || !before->totals[figure] || !after->totals[figure])
    return std::nullopt;
  return FigureChange{figure, *before->totals[figure], *after->totals[figure]};
}

Value FigureValue(Figure figure, Amount amount) {
  switch (figure) {
    case Figure::kFlops:
      return Value::Count(amount);
    case Figure::kCollectives:
    case Figure::kInstructions:
      return amount;
    case Figure::kTime:
      return Value::Seconds(amount.value().ToDouble() / kPicosecondsInSecond);
    default:
      return Value::Bytes(amount);
  }
}

}  // namespace internal

std::vector<Comparison> PairFigures(std::vector<ModuleFigures> before,
                                    std::vector<ModuleFigures> after) {
  const std::vector<std::optional<size_t>> partners = internal::PairModules(
      internal::IdentitiesOf(before), internal::IdentitiesOf(after));
  std::vector<Comparison> comparisons;
  const ByFigure<std::optional<Amount>> ceilings = internal::LargestOf(before);
  std::vector<bool> is_paired(after.size());
  for (size_t i = 0; i < before.size(); ++i) {
    comparisons.push_back({std::move(before[i])});
    if (!partners[i]) continue;
    comparisons.back().after = std::move(after[*partners[i]]);
    is_paired[*partners[i]] = true;
  }
  for (size_t i = 0; i < after.size(); ++i) {
    if (!is_paired[i])
      comparisons.push_back(
          {.after = std::move(after[i]), .ceilings = ceilings});
  }
  return comparisons;
}

absl::StatusOr<std::vector<GrowthLimit>> ParseGrowthLimits(
    std::string_view text) {
  std::vector<GrowthLimit> limits;
  for (const absl::string_view item :
       absl::StrSplit(internal::ToAbsl(text), ',')) {
    auto [name, number] = std::pair<absl::string_view, absl::string_view>(
        absl::StrSplit(item, absl::MaxSplits(':', 1)));
    const std::optional<Figure> figure =
        FigureFromName(internal::ToStd(absl::StripAsciiWhitespace(name)));
    if (!figure)
      return absl::InvalidArgumentError(internal::Cat(
          "has no figure ", internal::Quoted(internal::ToStd(name)),
          "; there are ",
          absl::StrJoin(kAllFigures, ", ", [](std::string* out, Figure each) {
            *out += FigureName(each);
          })));
    const std::optional<GrowthLimit> limit =
        internal::ParseLimit(*figure, number);
    if (!limit)
      return absl::InvalidArgumentError(
          "needs a percentage or a number after each figure, as in "
          "memory:5%,collectives:0");
    limits.push_back(*limit);
  }
  return limits;
}

std::vector<std::string> FindExcesses(const Comparison& comparison,
                                      absl::Span<const GrowthLimit> limits) {
  std::vector<std::string> excesses;
  for (const GrowthLimit& limit : limits) {
    std::optional<internal::FigureChange> change =
        internal::ChangeOf(comparison, limit.figure);
    const std::optional<Amount>& ceiling = comparison.ceilings[limit.figure];
    if (ceiling && comparison.after && comparison.after->totals[limit.figure])
      change = {limit.figure, *ceiling,
                *comparison.after->totals[limit.figure]};
    if (const std::optional<std::string> excess =
            change ? internal::ExcessOf(*change, limit) : std::nullopt)
      excesses.push_back(internal::Cat(
          ceiling ? "it is new, and against the largest earlier module, " : "",
          *excess));
  }
  return excesses;
}

absl::Status CheckLimitsApply(absl::Span<const Comparison> comparisons,
                              absl::Span<const GrowthLimit> limits) {
  for (const auto& [before, after, ceilings] : comparisons) {
    if (!limits.empty() && before && after && !before->fingerprint.empty() &&
        !after->fingerprint.empty() &&
        before->is_scheduled != after->is_scheduled)
      return absl::FailedPreconditionError(
          internal::Cat("only one build has ", after->module,
                        " after optimizations, so no limit can be judged; "
                        "choose a --stage that both have"));
  }
  for (const GrowthLimit& limit : limits) {
    const auto is_known = [&](const Comparison& each) {
      const std::optional<internal::FigureChange> change =
          internal::ChangeOf(each, limit.figure);
      return change && (change->before != Amount::Unknown() ||
                        change->after != Amount::Unknown());
    };
    if (std::ranges::none_of(comparisons, is_known))
      return absl::FailedPreconditionError(
          internal::Cat("no module has the figure ",
                        internal::Quoted(FigureName(limit.figure)),
                        " in both builds, so its limit would guard nothing"));
  }
  return absl::OkStatus();
}

}  // namespace hlo
