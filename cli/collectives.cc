#include "hlo/analysis/collectives/collectives.h"

#include "absl/status/statusor.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/cli/input.h"
#include "hlo/cli/reports.h"
#include "hlo/io/companions.h"
#include "hlo/ir/module.h"

namespace hlo::cli {
namespace {

constexpr const Flag* kCollectivesFlags[] = {
    &kMeshFlag,   &kTopRowsFlag, &kJsonReportFlag, &kFullFlag,
    &kStrictFlag, &kPartialFlag, &kJobsFlag};

ExitCode RunCollectives(const Arguments& arguments, Console& console) {
  const auto compute = [&](const Module& module, const Companions& companions) {
    return ComputeCommunication(module, {arguments.Get(kMeshFlag), [&] {
                                           return companions.FindEarlierMesh();
                                         }});
  };
  const auto summarize =
      [&](const Module& module,
          const Companions& companions) -> absl::StatusOr<Record> {
    const absl::StatusOr<Communication> result = compute(module, companions);
    if (!result.ok()) return result.status();
    return SummaryOf(*result);
  };
  if (const auto code = RankIfSeveral(arguments, console, {}, summarize))
    return *code;
  return ForEachReport(
      arguments, console,
      [&](const Module& module, const Companions& companions, Console& out) {
        const absl::StatusOr<Communication> result =
            compute(module, companions);
        if (!result.ok()) return out.Fail(ExitCode::kFailure, result.status());
        WriteReport(ReportOf(*result, RowsWanted(arguments)), arguments, out);
        return ExitCode::kSuccess;
      });
}

}  // namespace

constinit const Command kCollectivesCommand = {
    .name = "collectives",
    .operands = "FILE...",
    .max_operands = Command::kAnyNumber,
    .summary = "list what devices send, by kind and by mesh axis",
    .description =
        "Lists each collective with the bytes that one device sends, how often "
        "it\n"
        "runs, the mesh axes that it crosses and, in a scheduled module, the "
        "work\n"
        "between its start and its done.",
    .flags = kCollectivesFlags,
    .run = RunCollectives,
};

}  // namespace hlo::cli
