#include "hlo/analysis/time/time.h"

#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/analysis/facts/grouping.h"
#include "hlo/cli/command.h"
#include "hlo/cli/commands.h"
#include "hlo/cli/console.h"
#include "hlo/cli/flags.h"
#include "hlo/cli/reports.h"
#include "hlo/io/time/measure.h"

namespace hlo::cli {
namespace {

constexpr WordFlag<CostGroupingFromName> kTimeByFlag = {
    "by", "source|op-name|opcode|instruction",
    "what to sum by (default: source, if there is any)"};
constexpr const Flag* kTimeFlags[] = {
    &kTimeByFlag,     &kDumpFlag,    &kPeakFlopsFlag,
    &kBandwidthFlag,  &kTopRowsFlag, &kFullFlag,
    &kJsonReportFlag, &kProfileFlag, &kStacksFlag};

void WriteTime(const MeasuredTime& time, const Arguments& arguments,
               Console& console) {
  const TimeView view = {arguments.Get(kTimeByFlag),
                         arguments.Get(kPeakFlopsFlag).value_or(0),
                         arguments.Get(kBandwidthFlag).value_or(0)};
  const bool is_json = arguments.Has(kJsonReportFlag);
  const bool shows_all = is_json || arguments.Has(kFullFlag);
  if (!is_json) console.Write(ReportOf(time, RowsWanted(arguments)));
  for (const ModuleTime& module :
       absl::MakeConstSpan(time.modules)
           .first(shows_all ? time.modules.size() : 1)) {
    if (!is_json) console.Write("\n");
    WriteReport(ReportOf(module, RowsWanted(arguments), view), arguments,
                console);
  }
  const TimedDevice& device = time.modules[0].devices[0].device;
  if ((view.peak_flops > 0 && device.peak_flops > 0) ||
      (view.bandwidth > 0 && device.bandwidth > 0))
    console.Note(
        "where the profile has a rate of the device, that is used and not the "
        "flag");
}

ExitCode RunTime(const Arguments& arguments, Console& console) {
  if (const char* misuse = ReportMisuse(arguments))
    return console.Fail(ExitCode::kTrouble, misuse);
  const absl::StatusOr<MeasuredTime> time = MeasureTime(
      arguments.operands()[0], MeasureOptionsOf(arguments, console));
  if (!time.ok())
    return console.Fail(absl::IsInvalidArgument(time.status())
                            ? ExitCode::kFailure
                            : ExitCode::kTrouble,
                        time.status());
  if (arguments.Has(kProfileFlag)) {
    WriteProfile(ProfileOf(*time, arguments.Get(kStacksFlag)), arguments,
                 console);
  } else {
    WriteTime(*time, arguments, console);
  }
  for (const std::string& note : time->notes) console.Note(note);
  return ExitCode::kSuccess;
}

}  // namespace

constinit const Command kTimeCommand = {
    .name = "time",
    .operands = "PROFILE",
    .summary = "say where a profile's measured time went, by source line",
    .description =
        "Lists the modules of a profile by their share of the time. For the "
        "first,\n"
        "it divides a run into matrix products, other kernels, copies, "
        "collectives\n"
        "and idle time, and sums by line of Python. PROFILE is an .xplane.pb, "
        "or the\n"
        "folder of jax.profiler.trace.",
    .flags = kTimeFlags,
    .run = RunTime,
};

}  // namespace hlo::cli
