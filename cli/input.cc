#include "hlo/cli/input.h"

#include <optional>
#include <string>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/cli/batch.h"
#include "hlo/cli/choice.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/io/dump/dump.h"
#include "hlo/io/dump/internal/catalog.h"
#include "hlo/io/read.h"
#include "hlo/ir/internal/module_data.h"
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

ParseResult ReadKeepingDamaged(const ModuleFile& file,
                               const ModuleFile::Entry& entry,
                               const ReadOptions& options) {
  if (file.form() != ModuleFile::Form::kText) return file.Read(entry);
  return internal::ParseKeepingDamagedModules(file.source(),
                                              {.strict = options.strict,
                                               .max_errors = options.max_errors,
                                               .partial = options.partial,
                                               .jobs = options.jobs});
}

std::optional<ParseResult> ReadChosen(
    const ModuleFile& file, const ModuleChoice& choice, Console& console,
    absl::FunctionRef<ParseResult(const ModuleFile::Entry&)> read) {
  ParseResult result = internal::ReadChosen(file, choice, read);
  std::erase_if(result.modules, [](const Module& module) {
    return internal::Access::Data(module).is_damaged;
  });
  if (!result.ok() || !result.modules.empty()) return result;
  console.Fail(ExitCode::kTrouble,
               internal::NoModuleFits(file.source().name()));
  return std::nullopt;
}

ExitCode WithModules(const std::string& path, const Arguments& arguments,
                     Console& console,
                     absl::FunctionRef<ExitCode(absl::Span<Module>)> use) {
  return WithChosenFile(path, arguments, console,
                        [&](const std::string&, ParseResult& result) {
                          return use(absl::MakeSpan(result.modules));
                        });
}

ExitCode WithChosenFile(
    const std::string& path, const Arguments& arguments, Console& console,
    absl::FunctionRef<ExitCode(const std::string&, ParseResult&)> use) {
  const std::optional<std::string> chosen =
      IsFolder(path) ? ChooseOneFile(path, arguments, console) : path;
  if (!chosen) return ExitCode::kTrouble;
  return WithSource(*chosen, console, [&](const Source& source) {
    DumpOptions options = DumpOptionsOf(arguments, console);
    options.read.jobs = JobsOfModule(arguments, console);
    const ModuleFile file(source, options.read);
    std::optional<ParseResult> result =
        options.choice.empty()
            ? file.ReadAll()
            : ReadChosen(file, options.choice, console, [&](const auto& entry) {
                return ReadKeepingDamaged(file, entry, options.read);
              });
    if (!result) return ExitCode::kTrouble;
    console.Report(result->diagnostics);
    const ExitCode code =
        result->ok() ? use(*chosen, *result) : ExitCode::kFailure;
    Discard(*std::move(result), console);
    return code;
  });
}

ExitCode WithOneModule(
    const Arguments& arguments, Console& console,
    absl::FunctionRef<ExitCode(const std::string&, ParseResult&)> use) {
  return WithChosenFile(
      arguments.operands()[0], arguments, console,
      [&](const std::string& file, ParseResult& read) {
        if (read.modules.size() == 1) return use(file, read);
        return console.Fail(
            ExitCode::kTrouble,
            internal::Cat(file, " holds ", read.modules.size(),
                          " modules; choose one with --module and --stage, as "
                          "`hlo ls` lists them"));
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
