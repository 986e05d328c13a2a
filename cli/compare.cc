#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/cli/command.h"
#include "hlo/cli/commands.h"
#include "hlo/cli/console.h"
#include "hlo/cli/flags.h"
#include "hlo/cli/input.h"
#include "hlo/cli/output.h"
#include "hlo/cli/reports.h"
#include "hlo/io/compare/builds.h"

namespace hlo::cli {
namespace {

constexpr TypedFlag<ParseGrowthLimits> kFailAboveFlag = {
    "fail-above", "LIMITS",
    "exit 1 if a figure grew by more, as memory:5%,collectives:0"};
constexpr PathFlag kSaveFlag = {"save", "FILE",
                                "write the figures of AFTER as a baseline"};
constexpr const Flag* kCompareFlags[] = {
    &kFailAboveFlag,  &kSaveFlag, &kTopRowsFlag, &kFullFlag,
    &kJsonReportFlag, &kJobsFlag, &kStrictFlag,  &kPartialFlag};

// Of many modules, only the one that changed most is shown in full.
void WriteComparisons(const std::vector<Comparison>& comparisons,
                      absl::Span<const GrowthLimit> limits,
                      const Arguments& arguments, Console& console) {
  const bool is_json = arguments.Has(kJsonReportFlag);
  const bool has_table = comparisons.size() > 1 && !is_json;
  if (has_table) console.Write(ReportOf(comparisons, RowsWanted(arguments)));
  const Comparison& most =
      *std::ranges::max_element(comparisons, {}, SizeOfChange);
  for (const Comparison& each : comparisons) {
    if (has_table && !arguments.Has(kFullFlag) &&
        (&each != &most || SizeOfChange(most) == 0))
      continue;
    if (has_table) console.Write("\n");
    WriteReport(ReportOf(each, RowsWanted(arguments), limits), arguments,
                console);
  }
}

ExitCode Guard(const std::vector<Comparison>& comparisons,
               absl::Span<const GrowthLimit> limits, Console& console) {
  if (const absl::Status status = CheckLimitsApply(comparisons, limits);
      !status.ok())
    return console.Fail(ExitCode::kTrouble, status);
  ExitCode code = ExitCode::kSuccess;
  for (const Comparison& each : comparisons) {
    for (const std::string& excess : FindExcesses(each, limits))
      code = console.Fail(ExitCode::kFailure,
                          internal::Cat(each.after->module, ": ", excess));
  }
  return code;
}

ExitCode CompareWith(Build after, const Arguments& arguments,
                     Console& console) {
  const std::vector<std::string>& paths = arguments.operands();
  const DumpOptions options = DumpOptionsOf(arguments, console);
  Build before = ReadBuild(paths[0], options);
  if (ReportFaults(before.faults, console) != ExitCode::kSuccess)
    return ExitCode::kTrouble;
  BringToOneStage(after, paths[0], options, before);
  BringToOneStage(before, paths[1], options, after);
  std::vector<GrowthLimit> limits;
  for (const std::string_view text : arguments.List(kFailAboveFlag))
    limits.push_back(ParseGrowthLimits(text)->front());
  const std::vector<Comparison> comparisons =
      CompareBuilds(std::move(before), std::move(after));
  WriteComparisons(comparisons, limits, arguments, console);
  return Guard(comparisons, limits, console);
}

ExitCode RunCompare(const Arguments& arguments, Console& console) {
  const std::vector<std::string>& paths = arguments.operands();
  const std::optional<std::string> save = arguments.Get(kSaveFlag);
  if (paths.size() == 1 && (!save || arguments.Has(kFailAboveFlag)))
    return console.Fail(
        ExitCode::kTrouble,
        "compare needs BEFORE and AFTER, unless it only saves a baseline");
  const Destination baseline = {save.value_or("-")};
  if (const absl::Status status = baseline.Check(paths.back()); !status.ok())
    return console.Fail(ExitCode::kTrouble, status);
  const Build after =
      ReadBuild(paths.back(), DumpOptionsOf(arguments, console));
  if (ReportFaults(after.faults, console) != ExitCode::kSuccess)
    return ExitCode::kTrouble;
  const ExitCode code = paths.size() == 1
                            ? ExitCode::kSuccess
                            : CompareWith(after, arguments, console);
  // A build that failed its guard must not become the baseline.
  if (save && code != ExitCode::kSuccess)
    console.Note("the baseline is not saved");
  if (!save || code != ExitCode::kSuccess) return code;
  const absl::Status status =
      baseline.Write(PrintBaseline(after.modules), console);
  return status.ok() ? code : console.Fail(ExitCode::kTrouble, status);
}

}  // namespace

constinit const Command kCompareCommand = {
    .name = "compare",
    .operands = "[BEFORE] AFTER",
    .max_operands = 2,
    .summary = "say what a change cost, and guard figures in CI",
    .description =
        "Sets memory, FLOPs, bytes, collectives, instructions and time side by "
        "side,\n"
        "with the lines of Python that moved most. Each operand is a module, a "
        "dump\n"
        "folder, a profile or a baseline. Exits 1 if a limit is exceeded, and "
        "2 on\n"
        "any error.",
    .flags = kCompareFlags,
    .run = RunCompare,
};

}  // namespace hlo::cli
