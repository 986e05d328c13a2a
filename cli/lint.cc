#include <cstddef>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "hlo/cli/command.h"
#include "hlo/cli/commands.h"
#include "hlo/cli/console.h"
#include "hlo/cli/flags.h"
#include "hlo/cli/input.h"
#include "hlo/cli/reports.h"
#include "hlo/lint/folders/folders.h"

namespace hlo::cli {
namespace {

std::vector<std::string_view> RuleCodes() {
  std::vector<std::string_view> codes;
  for (const LintRule* rule : AllLintRules()) codes.push_back(rule->code);
  return codes;
}

constexpr Flag kSelectFlag = {.name = "select",
                              .value = "CODES",
                              .help = "run only these rules",
                              .usual_values = RuleCodes};
constexpr Flag kIgnoreFlag = {.name = "ignore",
                              .value = "CODES",
                              .help = "leave these rules out",
                              .usual_values = RuleCodes};
constexpr Flag kJsonFindingsFlag = {"json", "",
                                    "write a line of JSON for each finding"};
constexpr const Flag* kLintFlags[] = {
    &kSelectFlag, &kIgnoreFlag, &kTopRowsFlag, &kJsonFindingsFlag,
    &kJobsFlag,   &kStrictFlag, &kPartialFlag};

ExitCode RunLint(const Arguments& arguments, Console& console) {
  const std::vector<std::string_view> select = arguments.List(kSelectFlag);
  const std::vector<std::string_view> ignore = arguments.List(kIgnoreFlag);
  const LintOptions options = {{select.begin(), select.end()},
                               {ignore.begin(), ignore.end()}};
  if (const absl::Status status = CheckCodes(options); !status.ok())
    return console.Fail(ExitCode::kTrouble, status);
  const DumpAdvice advice = LintPaths(
      arguments.operands(), DumpOptionsOf(arguments, console), options);
  const bool ok = ReportFaults(advice.faults, console) == ExitCode::kSuccess;
  if (arguments.Has(kJsonFindingsFlag)) {
    const size_t top = arguments.Get(kTopRowsFlag).value_or(0);
    WriteJsonLines(absl::MakeConstSpan(advice.findings)
                       .subspan(0, top == 0 ? advice.findings.size() : top),
                   console);
    for (const std::string& note : ReportOf(advice).notes) console.Note(note);
  } else if (ok || !advice.findings.empty()) {
    console.Write(ReportOf(advice, RowsWanted(arguments)));
  }
  if (!ok) return ExitCode::kTrouble;
  return advice.findings.empty() ? ExitCode::kSuccess : ExitCode::kFailure;
}

}  // namespace

constinit const Command kLintCommand = {
    .name = "lint",
    .operands = "PATH...",
    .max_operands = Command::kAnyNumber,
    .summary = "point at waste, and say what to change in JAX",
    .description =
        "Lists findings by what they would save, each with its line of Python. "
        "A dump\n"
        "folder is best, since some rules need the module before "
        "optimizations, some\n"
        "the one after, and some both. Exits 1 if there are findings, and 2 on "
        "any\n"
        "error.",
    .flags = kLintFlags,
    .run = RunLint,
};

}  // namespace hlo::cli
