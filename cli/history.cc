#include <algorithm>
#include <optional>

#include "hlo/analysis/find.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/cli/filters.h"
#include "hlo/cli/input.h"
#include "hlo/io/dump/dump.h"

namespace hlo::cli {
namespace {

constexpr Flag kJsonStepsFlag = {"json", "",
                                 "write a line of JSON for each step"};
constexpr auto kHistoryFlags =
    FiltersAnd(&kJsonStepsFlag, &kStrictFlag, &kPartialFlag, &kJobsFlag);

ExitCode RunHistory(const Arguments& arguments, Console& console) {
  std::optional<FindOptions> search;
  if (std::ranges::any_of(FiltersAnd(), [&](const Flag* filter) {
        return arguments.Has(*filter);
      })) {
    search = ReadFilters(arguments, console);
    if (!search) return ExitCode::kTrouble;
  }
  const History history = TraceHistory(
      arguments.operands()[0], DumpOptionsOf(arguments, console), search);
  const ExitCode code = ReportFaults(history.faults, console);
  if (arguments.Has(kJsonStepsFlag)) {
    for (const History::Timeline& timeline : history.timelines)
      WriteJsonLines(timeline.steps, console);
  } else {
    console.Write(ReportOf(history));
  }
  if (code != ExitCode::kSuccess) return ExitCode::kTrouble;
  if (!history.timelines.empty()) return ExitCode::kSuccess;
  console.Note(search ? "no match comes or goes at any chosen stage"
                      : "no chosen stage changes a module");
  return ExitCode::kFailure;
}

}  // namespace

constinit const Command kHistoryCommand = {
    .name = "history",
    .operands = "FOLDER",
    .summary = "show what each pass changed, or where matches came and went",
    .description =
        "Walks a dump made with --xla_dump_hlo_pass_re=.* and prints a line "
        "for each\n"
        "pass that changed a module. With the conditions of `hlo find`, it "
        "prints\n"
        "the passes at which matches came or went. Exits 1 if there is no line "
        "to\n"
        "print, and 2 on any error.",
    .flags = kHistoryFlags,
    .run = RunHistory,
};

}  // namespace hlo::cli
