#include "hlo/cli/input.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/base/strings.h"
#include "hlo/io/dump/choosing.h"
#include "hlo/io/files.h"
#include "hlo/report/report.h"

namespace hlo::cli {
namespace {

ModuleChoice ChoiceOf(const Arguments& arguments) {
  ModuleChoice choice = {
      .stage = std::string(arguments.Text(kStageFlag).value_or(""))};
  if (const auto id = ParseCount(arguments.Text(kModuleFlag).value_or(""));
      id.ok()) {
    choice.id = *id;
  } else {
    choice.name = arguments.Get(kModuleFlag).value_or(nullptr);
  }
  return choice;
}

DumpOptions DumpOptionsWithoutProgress(const Arguments& arguments) {
  return {.choice = ChoiceOf(arguments),
          .read = {.strict = arguments.Has(kStrictFlag),
                   .partial = arguments.Has(kPartialFlag)},
          .jobs = arguments.Get(kJobsFlag).value_or(0)};
}

void ReportSkipped(const std::vector<std::string>& paths, Console& console) {
  constexpr size_t kMostNamed = 5;
  for (size_t i = 0; i < std::min(paths.size(), kMostNamed); ++i)
    console.Note(internal::Cat(
        "skipped ", paths[i], ", which may hold HLO; name it to have it read"));
  if (paths.size() > kMostNamed)
    console.Note(internal::Cat("skipped ", paths.size() - kMostNamed,
                               " more like those"));
}

std::optional<std::string> OneFileIn(const std::string& folder,
                                     const LoadOptions& options,
                                     Console& console) {
  DumpFaults faults;
  Report candidates;
  auto file = internal::ChooseOneFile(folder, options, faults, candidates);
  ReportFaults(faults, console);
  console.WriteError(candidates.ToString());
  return file;
}

// Leaves the command's only file for the end of the process to free, which is
// quicker. It stays reachable, so leak checkers do not object.
void Abandon(LoadedFile file) {
  static LoadedFile* volatile last = nullptr;
  delete last;
  last = new LoadedFile(std::move(file));
}

}  // namespace

DumpOptions DumpOptionsOf(const Arguments& arguments, Console& console) {
  DumpOptions options = DumpOptionsWithoutProgress(arguments);
  options.progress = [&console](size_t done, size_t total) {
    console.ShowProgress(internal::Cat(done, " of ", total, " files"));
  };
  return options;
}

LoadOptions LoadOptionsOf(const Arguments& arguments) {
  DumpOptions options = DumpOptionsWithoutProgress(arguments);
  options.read.jobs = options.jobs;
  return options.load();
}

ExitCode ReportFaults(const DumpFaults& faults, Console& console) {
  ReportSkipped(faults.skipped, console);
  for (const std::string& note : faults.notes) console.Note(note);
  for (const RenderedDiagnostic& each : faults.diagnostics)
    console.WriteError(each.text);
  for (const absl::Status& error : faults.errors)
    console.Fail(ExitCode::kTrouble, error);
  if (!faults.errors.empty()) return ExitCode::kTrouble;
  return faults.ok() ? ExitCode::kSuccess : ExitCode::kFailure;
}

ExitCode WithFile(const std::string& path, LoadOptions options,
                  Console& console, FileUse use) {
  const std::optional<std::string> chosen =
      IsFolder(path) ? OneFileIn(path, options, console) : path;
  if (!chosen) return ExitCode::kTrouble;
  // Each of several files has a deferred console, and they share the threads.
  if (console.is_deferred()) options.parse.jobs = 1;
  if (options.verify) options.verify->jobs = options.parse.jobs;
  absl::StatusOr<LoadedFile> file = Load(*chosen, options);
  if (!file.ok()) {
    const bool is_too_large = absl::IsOutOfRange(file.status());
    return console.Fail(is_too_large ? ExitCode::kFailure : ExitCode::kTrouble,
                        file.status());
  }
  const bool is_deferred = options.defers_profile && file->is_profile();
  if (file->ok() && file->modules.empty() && !file->memory_report &&
      !is_deferred)
    return console.Fail(ExitCode::kTrouble,
                        internal::NoModuleFits(file->name()));
  // Standard input has a name for people, and the commands need its path.
  for (StoredModule& stored : file->stored) stored.file = *chosen;
  const ExitCode code = use(*file);
  if (!console.is_deferred()) Abandon(*std::move(file));
  return code;
}

ExitCode WithModules(const std::string& path, const LoadOptions& options,
                     Console& console, FileUse use) {
  return WithFile(path, options, console, [&](LoadedFile& file) {
    console.Report(file.diagnostics);
    return file.ok() ? use(file) : ExitCode::kFailure;
  });
}

ExitCode WithModules(const Arguments& arguments, Console& console,
                     FileUse use) {
  return WithModules(arguments.operands()[0], LoadOptionsOf(arguments), console,
                     use);
}

ExitCode IfOneModule(LoadedFile& file, Console& console, FileUse use) {
  console.Report(file.diagnostics);
  if (!file.ok()) return ExitCode::kFailure;
  if (file.modules.size() == 1) return use(file);
  if (file.modules.empty())
    return console.Fail(ExitCode::kTrouble,
                        internal::NoModuleFits(file.name()));
  return console.Fail(
      ExitCode::kTrouble,
      internal::Cat(file.name(), " holds ", file.modules.size(),
                    " modules; choose one with --module and --stage, as `hlo "
                    "ls` lists them"));
}

ExitCode WithOneModule(const Arguments& arguments, Console& console,
                       FileUse use) {
  return WithFile(
      arguments.operands()[0], LoadOptionsOf(arguments), console,
      [&](LoadedFile& file) { return IfOneModule(file, console, use); });
}

}  // namespace hlo::cli
