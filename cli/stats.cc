#include "hlo/analysis/stats/stats.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>

#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/cli/input.h"
#include "hlo/cli/reports.h"
#include "hlo/io/companions.h"
#include "hlo/io/dump/dump.h"
#include "hlo/io/files.h"
#include "hlo/ir/module.h"

namespace hlo::cli {
namespace {

constexpr CountFlag kTopFlag = {
    "top", "N",
    "list N rows (default: 10 tensors and source lines; 0 for all)"};
constexpr Flag kTableFlag = {
    "summary", "", "print a row for each module (the default for a folder)"};
constexpr const Flag* kStatsFlags[] = {
    &kTableFlag,  &kFullFlag,    &kJsonReportFlag, &kTopFlag,
    &kStrictFlag, &kPartialFlag, &kJobsFlag};

ExitCode WriteStats(const Module& module, const Arguments& arguments,
                    Console& console) {
  const std::optional<size_t> top = arguments.Get(kTopFlag);
  const Stats stats = ComputeStats(module, {top.value_or(StatsOptions().top)});
  // JSON keeps every opcode, loop and collective, for a program to sum.
  const size_t rows = arguments.Has(kJsonReportFlag) ? 0 : top.value_or(0);
  WriteReport(ReportOf(stats, rows), arguments, console);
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
    const auto write = [&](const LoadedFile& file) {
      return WriteStats(file.modules[0], arguments, console);
    };
    return std::max(
        code, WithModules(all.rows[0].module.file, LoadOptionsOf(arguments),
                          console, write));
  }
  arguments.Has(kJsonReportFlag) ? WriteJsonLines(all.rows, console)
                                 : console.Write(ReportOf(all));
  return code;
}

ExitCode RunStats(const Arguments& arguments, Console& console) {
  if (arguments.Has(kTableFlag) && arguments.Has(kFullFlag)) {
    return console.Fail(ExitCode::kTrouble,
                        "--summary and --full exclude each other");
  }
  if (arguments.Has(kTableFlag) ||
      (!arguments.Has(kFullFlag) && !arguments.Has(kJsonReportFlag) &&
       std::ranges::any_of(arguments.operands(), IsFolder))) {
    return WriteTable(arguments, console);
  }
  return ForEachReport(
      arguments, console,
      [&](const Module& module, const Companions&, Console& out) {
        return WriteStats(module, arguments, out);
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
