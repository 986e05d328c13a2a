#include "hlo/verifier/check.h"

#include <cstddef>
#include <optional>
#include <string>
#include <utility>

#include "hlo/base/diagnostic.h"
#include "hlo/base/source.h"
#include "hlo/cli/batch.h"
#include "hlo/cli/choice.h"
#include "hlo/cli/command.h"
#include "hlo/cli/commands.h"
#include "hlo/cli/console.h"
#include "hlo/cli/input.h"
#include "hlo/io/dump/dump.h"
#include "hlo/io/read.h"
#include "hlo/parser/parser.h"

namespace hlo::cli {
namespace {

constexpr Flag kSyntaxOnlyFlag = {"syntax-only", "",
                                  "parse, but do not verify"};
constexpr Flag kJsonDiagnosticsFlag = {
    "json", "", "write each diagnostic to standard output as a line of JSON"};
constexpr Flag kMaxErrorsFlag = {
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

ExitCode CheckSource(const Source& source, const Arguments& arguments,
                     Console& console) {
  CheckOptions options = {
      .strict = arguments.Has(kStrictFlag),
      .layout_sensitive = arguments.Has(kLayoutSensitiveFlag),
      .allow_mixed_precision = !arguments.Has(kExactPrecisionFlag),
      .partial = arguments.Has(kPartialFlag),
      .jobs = JobsOfModule(arguments, console)};
  if (const auto limit = arguments.Count(kMaxErrorsFlag)) {
    options.max_errors = static_cast<size_t>(*limit);
  }
  DumpOptions dump = DumpOptionsOf(arguments, console);
  dump.read.max_errors = options.max_errors;
  dump.read.jobs = options.jobs;
  const ModuleFile file(source, dump.read);
  const bool verifies = !arguments.Has(kSyntaxOnlyFlag);
  std::optional<ParseResult> chosen;
  if (dump.choice.empty()) {
    chosen = verifies ? internal::CheckKeepingModules(file, options)
                      : file.ReadAll();
  } else {
    chosen = ReadChosen(file, dump.choice, console, [&](const auto& entry) {
      return verifies ? internal::CheckKeepingModules(file, entry, options)
                      : ReadKeepingDamaged(file, entry, dump.read);
    });
  }
  if (!chosen) return ExitCode::kTrouble;
  ParseResult& result = *chosen;
  if (arguments.Has(kJsonDiagnosticsFlag)) {
    for (const Diagnostic& diagnostic : result.diagnostics) {
      console.Write(diagnostic.ToJson() + "\n");
    }
  } else {
    console.Report(result.diagnostics);
  }
  const ExitCode code = result.ok() ? ExitCode::kSuccess : ExitCode::kFailure;
  Discard(std::move(result), console);
  return code;
}

ExitCode RunCheck(const Arguments& arguments, Console& console) {
  return ForEachFile(arguments, console,
                     [&](const std::string& path, Console& out) {
                       return WithSource(path, out, [&](const Source& source) {
                         return CheckSource(source, arguments, out);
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
