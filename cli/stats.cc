#include "hlo/analysis/stats/stats.h"

#include <algorithm>
#include <cstddef>
#include <string>

#include "absl/types/span.h"
#include "hlo/cli/batch.h"
#include "hlo/cli/choice.h"
#include "hlo/cli/command.h"
#include "hlo/cli/commands.h"
#include "hlo/cli/console.h"
#include "hlo/cli/input.h"
#include "hlo/io/dump/dump.h"
#include "hlo/ir/module.h"

namespace hlo::cli {
namespace {

constexpr Flag kJsonStatsFlag = {"json", "",
                                 "write a line of JSON for each module"};
constexpr Flag kTopFlag = {
    "top", "N", "list N tensors and source lines (default 10; 0 for all)"};
constexpr Flag kTableFlag = {
    "summary", "", "print a row for each module (the default for a folder)"};
constexpr Flag kFullFlag = {"full", "",
                            "print the full report for each file of a folder"};
constexpr const Flag* kStatsFlags[] = {
    &kTableFlag,  &kFullFlag,    &kJsonStatsFlag, &kTopFlag,
    &kStrictFlag, &kPartialFlag, &kJobsFlag};

ExitCode WriteStats(absl::Span<const Module> modules,
                    const Arguments& arguments, Console& console) {
  StatsOptions options;
  if (const auto top = arguments.Count(kTopFlag))
    options.top = static_cast<size_t>(*top);
  const bool is_one_of_several = console.is_deferred() || modules.size() > 1;
  for (const Module& module : modules) {
    const Stats stats = ComputeStats(module, options);
    if (arguments.Has(kJsonStatsFlag)) {
      console.Write(stats.ToJson() + "\n");
    } else {
      console.WriteRendered(stats.ToString() + (is_one_of_several ? "\n" : ""));
    }
  }
  return ExitCode::kSuccess;
}

ExitCode WriteTable(const Arguments& arguments, Console& console) {
  DumpStats all;
  ExitCode code = ExitCode::kSuccess;
  for (const std::string& path : arguments.operands()) {
    const DumpStats some =
        ComputeDumpStats(path, DumpOptionsOf(arguments, console));
    code = std::max(code, ReportFaults(some.faults, console));
    all.rows.insert(all.rows.end(), some.rows.begin(), some.rows.end());
  }
  if (all.rows.size() == 1 && arguments.Has(kModuleFlag) &&
      !arguments.Has(kTableFlag)) {
    return std::max(code, WithModules(all.rows[0].module.file, arguments,
                                      console, [&](auto modules) {
                                        return WriteStats(modules, arguments,
                                                          console);
                                      }));
  }
  arguments.Has(kJsonStatsFlag) ? WriteJsonLines(all.rows, console)
                                : console.WriteRendered(all.ToString());
  return code;
}

ExitCode RunStats(const Arguments& arguments, Console& console) {
  if (arguments.Has(kTableFlag) && arguments.Has(kFullFlag)) {
    return console.Fail(ExitCode::kTrouble,
                        "--summary and --full exclude each other");
  }
  if (arguments.Has(kTableFlag) ||
      (!arguments.Has(kFullFlag) && !arguments.Has(kJsonStatsFlag) &&
       std::ranges::any_of(arguments.operands(), IsFolder))) {
    return WriteTable(arguments, console);
  }
  return ForEachFile(
      arguments, console, [&](const std::string& path, Console& out) {
        return WithModules(path, arguments, out,
                           [&](absl::Span<Module> modules) {
                             return WriteStats(modules, arguments, out);
                           });
      });
}

}  // namespace

constinit const Command kStatsCommand = {
    .name = "stats",
    .operands = "FILE...",
    .max_operands = Command::kAnyNumber,
    .summary = "count opcodes, bytes, collectives and source lines",
    .description =
        "Sums up each module: opcodes, bytes, the largest tensors, tile "
        "padding,\n"
        "loops, collectives, custom calls and source lines. A FILE may be a\n"
        "folder made by --xla_dump_to, which gets one table.",
    .flags = kStatsFlags,
    .run = RunStats,
};

}  // namespace hlo::cli
