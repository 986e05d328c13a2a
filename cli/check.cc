#include "hlo/verifier/check.h"

#include <cstddef>
#include <string>

#include "hlo/cli/batch.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/cli/input.h"

namespace hlo::cli {
namespace {

constexpr Flag kSyntaxOnlyFlag = {"syntax-only", "",
                                  "parse, but do not verify"};
constexpr Flag kJsonDiagnosticsFlag = {
    "json", "", "write each diagnostic to standard output as a line of JSON"};
constexpr CountFlag kMaxErrorsFlag = {
    "max-errors", "N", "stop a file at N errors (default 20; 0 for no limit)"};
constexpr Flag kLayoutSensitiveFlag = {
    "layout-sensitive", "",
    "require values that are passed on to keep their layouts"};
constexpr Flag kExactPrecisionFlag = {
    "exact-precision", "", "refuse instructions that mix floating-point types"};
constexpr const Flag* kCheckFlags[] = {
    &kSyntaxOnlyFlag,     &kStrictFlag,
    &kPartialFlag,        &kLayoutSensitiveFlag,
    &kExactPrecisionFlag, &kJsonDiagnosticsFlag,
    &kMaxErrorsFlag,      &kJobsFlag};

LoadOptions CheckOptionsOf(const Arguments& arguments) {
  LoadOptions options = LoadOptionsOf(arguments);
  size_t& max_errors = options.parse.max_errors;
  max_errors = arguments.Get(kMaxErrorsFlag).value_or(max_errors);
  if (!arguments.Has(kSyntaxOnlyFlag)) {
    options.verify = {
        .layout_sensitive = arguments.Has(kLayoutSensitiveFlag),
        .allow_mixed_precision = !arguments.Has(kExactPrecisionFlag),
        .max_errors = max_errors};
  }
  return options;
}

ExitCode RunCheck(const Arguments& arguments, Console& console) {
  const LoadOptions options = CheckOptionsOf(arguments);
  return ForEachPath(
      arguments, console, [&](const std::string& path, Console& out) {
        return WithFile(path, options, out, [&](const LoadedFile& file) {
          arguments.Has(kJsonDiagnosticsFlag)
              ? WriteJsonLines(file.diagnostics, out)
              : out.Report(file.diagnostics);
          return file.ok() ? ExitCode::kSuccess : ExitCode::kFailure;
        });
      });
}

}  // namespace

constinit const Command kCheckCommand = {
    .name = "check",
    .operands = "FILE...",
    .max_operands = Command::kAnyNumber,
    .summary = "report what is wrong with modules",
    .description =
        "Parses and verifies each file, and prints nothing if all is well.",
    .flags = kCheckFlags,
    .run = RunCheck,
};

}  // namespace hlo::cli
