#include "hlo/cli/reports.h"

#include <unistd.h>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/analysis/collectives/collectives.h"
#include "hlo/analysis/stack_profile.h"
#include "hlo/cli/batch.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/cli/input.h"
#include "hlo/export/pprof/pprof.h"
#include "hlo/ir/devices.h"
#include "hlo/ir/module.h"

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
  const auto report_all = [&](absl::Span<Module> modules, Console& out) {
    const bool is_one_of_several = out.is_deferred() || modules.size() > 1;
    if (is_one_of_several && arguments.Text(kProfileFlag) == "pprof") {
      return out.Fail(
          ExitCode::kTrouble,
          "a pprof profile is of one module, and there are several");
    }
    ExitCode code = ExitCode::kSuccess;
    for (const Module& module : modules) {
      code = std::max(code, report(module, out));
      if (is_text && is_one_of_several) out.Write("\n");
    }
    return code;
  };
  return ForEachFile(arguments, console,
                     [&](const std::string& path, Console& out) {
                       return WithModules(path, arguments, out,
                                          [&](absl::Span<Module> modules) {
                                            return report_all(modules, out);
                                          });
                     });
}

absl::StatusOr<std::optional<Mesh>> MeshWanted(const Arguments& arguments) {
  const std::optional<std::string_view> axes = arguments.Text(kMeshFlag);
  if (!axes) return std::nullopt;
  return ParseMeshAxes(*axes);
}

std::optional<StackKind> StacksWanted(const Arguments& arguments) {
  return StackKindFromName(arguments.Text(kStacksFlag).value_or(""));
}

void WriteProfile(const StackProfile& profile, const Arguments& arguments,
                  Console& console) {
  console.WriteRendered(arguments.Text(kProfileFlag) == "pprof"
                            ? PrintPprof(profile)
                            : profile.ToFolded());
}

}  // namespace hlo::cli
