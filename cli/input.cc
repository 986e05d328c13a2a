#include "hlo/cli/input.h"

#include <string>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/base/source.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/io/read.h"
#include "hlo/ir/module.h"
#include "hlo/parser/parser.h"

namespace hlo::cli {

ExitCode WithSource(const std::string& path, Console& console,
                    absl::FunctionRef<ExitCode(const Source&)> use) {
  const absl::StatusOr<Source> source =
      path == "-" ? Source::FromStandardInput() : Source::FromFile(path);
  if (source.ok()) return use(*source);
  const bool too_large = absl::IsOutOfRange(source.status());
  return console.Fail(too_large ? ExitCode::kFailure : ExitCode::kTrouble,
                      source.status());
}

ExitCode WithModules(const std::string& path, const Arguments& arguments,
                     Console& console,
                     absl::FunctionRef<ExitCode(absl::Span<Module>)> use) {
  return WithSource(path, console, [&](const Source& source) {
    ParseResult result = Read(source, {.strict = arguments.Has(kStrictFlag),
                                       .partial = arguments.Has(kPartialFlag)});
    console.Report(result.diagnostics);
    const ExitCode code =
        result.ok() ? use(absl::MakeSpan(result.modules)) : ExitCode::kFailure;
    Discard(std::move(result), console);
    return code;
  });
}

void Discard(ParseResult result, const Console& console) {
  // Each of several files has a deferred console.
  if (console.is_deferred()) return;
  // It stays reachable, so leak checkers do not object.
  static ParseResult* volatile last = nullptr;
  delete last;
  last = new ParseResult(std::move(result));
}

}  // namespace hlo::cli
