#include "hlo/cli/reports.h"

#include <unistd.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "hlo/analysis/stack_profile.h"
#include "hlo/base/strings.h"
#include "hlo/cli/batch.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/cli/input.h"
#include "hlo/export/pprof/pprof.h"
#include "hlo/io/dump/choosing.h"
#include "hlo/io/dump/dump.h"
#include "hlo/io/files.h"
#include "hlo/io/time/measure.h"
#include "hlo/ir/module.h"
#include "hlo/report/figures.h"
#include "hlo/report/report.h"

namespace hlo::cli {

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

ExitCode ForEachReport(const Arguments& arguments, Console& console,
                       ModuleReporter report, bool takes_memory_report) {
  if (const char* misuse = ReportMisuse(arguments)) {
    return console.Fail(ExitCode::kTrouble, misuse);
  }
  const bool is_text =
      !arguments.Has(kJsonReportFlag) && !arguments.Has(kProfileFlag);
  LoadOptions options = LoadOptionsOf(arguments);
  options.takes_memory_report = takes_memory_report;
  return ForEachFile(
      arguments, options, console, [&](const LoadedFile& file, Console& out) {
        if (file.memory_report) {
          WriteReport(ReportOf(*file.memory_report, RowsWanted(arguments)),
                      arguments, out);
          return ExitCode::kSuccess;
        }
        const bool is_one_of_several =
            out.is_deferred() || file.modules.size() > 1;
        if (is_one_of_several && arguments.Text(kProfileFlag) == "pprof") {
          return out.Fail(
              ExitCode::kTrouble,
              "a pprof profile is of one module, and there are several");
        }
        ExitCode code = ExitCode::kSuccess;
        for (size_t i = 0; i < file.modules.size(); ++i) {
          code =
              std::max(code, report(file.modules[i], file.companions[i], out));
          if (is_text && is_one_of_several) out.Write("\n");
        }
        return code;
      });
}

std::optional<ExitCode> RankIfSeveral(
    const Arguments& arguments, Console& console,
    std::initializer_list<const Flag*> detail_flags, Summarizer summarize) {
  const auto is_given = [&](const Flag* flag) { return arguments.Has(*flag); };
  const std::initializer_list<const Flag*> shared = {
      &kFullFlag, &kJsonReportFlag, &kProfileFlag, &kStacksFlag};
  const std::vector<std::string>& paths = arguments.operands();
  if (std::ranges::any_of(shared, is_given) ||
      std::ranges::any_of(detail_flags, is_given) ||
      std::ranges::none_of(paths, internal::IsCollection))
    return std::nullopt;
  const DumpOptions options = DumpOptionsOf(arguments, console);
  if (!internal::HoldsSeveralModules(paths, options.choice))
    return std::nullopt;
  const ModuleRanking ranking = RankModules(paths, options, summarize);
  const ExitCode code = ReportFaults(ranking.faults, console);
  console.Write(ReportOf(ranking, arguments.Get(kTopRowsFlag).value_or(0)));
  return code;
}

MeasureOptions MeasureOptionsOf(const Arguments& arguments, Console& console) {
  return {LoadOptionsOf(arguments).choice,
          arguments.Get(kDumpFlag).value_or(""),
          [&console](size_t done, size_t total) {
            using internal::ByteFigure;
            console.ShowProgress(
                internal::Cat(ByteFigure(static_cast<int64_t>(done)), " of ",
                              ByteFigure(static_cast<int64_t>(total))));
          }};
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
