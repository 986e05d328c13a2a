#include "hlo/cli/reports.h"

#include <unistd.h>

#include <algorithm>

#include "absl/functional/function_ref.h"
#include "hlo/analysis/stack_profile.h"
#include "hlo/cli/batch.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/cli/input.h"
#include "hlo/export/pprof/pprof.h"
#include "hlo/ir/module.h"
#include "hlo/report/report.h"

namespace hlo::cli {
namespace {

const char* ReportMisuse(const Arguments& arguments) {
  if (arguments.Has(kStacksFlag) && !arguments.Has(kProfileFlag)) {
    return "--stacks needs --profile";
  }
  if (arguments.Has(kProfileFlag) && arguments.Has(kJsonReportFlag)) {
    return "--profile and --json exclude each other";
  }
  if (arguments.Text(kProfileFlag) == "pprof" && isatty(STDOUT_FILENO) != 0) {
    return "a pprof profile is binary; redirect it, as in `> cost.pb`";
  }
  return nullptr;
}

}  // namespace

ExitCode ForEachReport(
    const Arguments& arguments, Console& console,
    absl::FunctionRef<ExitCode(const Module&, Console&)> report) {
  if (const char* misuse = ReportMisuse(arguments)) {
    return console.Fail(ExitCode::kTrouble, misuse);
  }
  const bool is_text =
      !arguments.Has(kJsonReportFlag) && !arguments.Has(kProfileFlag);
  return ForEachFile(
      arguments, LoadOptionsOf(arguments), console,
      [&](const LoadedFile& file, Console& out) {
        const bool is_one_of_several =
            out.is_deferred() || file.modules.size() > 1;
        if (is_one_of_several && arguments.Text(kProfileFlag) == "pprof") {
          return out.Fail(
              ExitCode::kTrouble,
              "a pprof profile is of one module, and there are several");
        }
        ExitCode code = ExitCode::kSuccess;
        for (const Module& module : file.modules) {
          code = std::max(code, report(module, out));
          if (is_text && is_one_of_several) out.Write("\n");
        }
        return code;
      });
}

RowLimit RowsWanted(const Arguments& arguments) {
  if (const auto top = arguments.Get(kTopRowsFlag)) return *top;
  return arguments.Has(kJsonReportFlag) ? 0 : RowLimit();
}

void WriteReport(const Report& report, const Arguments& arguments,
                 Console& console) {
  arguments.Has(kJsonReportFlag) ? console.Write(report.ToJson() + "\n")
                                 : console.Write(report);
}

void WriteProfile(const StackProfile& profile, const Arguments& arguments,
                  Console& console) {
  console.WriteRendered(arguments.Text(kProfileFlag) == "pprof"
                            ? PrintPprof(profile)
                            : profile.ToFolded());
}

}  // namespace hlo::cli
