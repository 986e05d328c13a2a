#include "hlo/analysis/stats/stats.h"

#include <cstddef>
#include <string>

#include "absl/types/span.h"
#include "hlo/cli/batch.h"
#include "hlo/cli/command.h"
#include "hlo/cli/commands.h"
#include "hlo/cli/console.h"
#include "hlo/cli/input.h"
#include "hlo/ir/module.h"

namespace hlo::cli {
namespace {

constexpr Flag kJsonStatsFlag = {"json", "",
                                 "write a line of JSON for each module"};
constexpr Flag kTopFlag = {
    "top", "N", "list N tensors and source lines (default 10; 0 for all)"};
constexpr const Flag* kStatsFlags[] = {&kJsonStatsFlag, &kTopFlag, &kStrictFlag,
                                       &kPartialFlag, &kJobsFlag};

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

ExitCode RunStats(const Arguments& arguments, Console& console) {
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
        "folder made by --xla_dump_to.",
    .flags = kStatsFlags,
    .run = RunStats,
};

}  // namespace hlo::cli
