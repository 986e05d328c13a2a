#include "hlo/cli/choice.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "absl/status/status.h"
#include "hlo/analysis/internal/text_table.h"
#include "hlo/base/strings.h"
#include "hlo/cli/batch.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/cli/input.h"
#include "hlo/io/dump/dump.h"
#include "hlo/io/dump/internal/catalog.h"
#include "hlo/io/dump/internal/rendering.h"
#include "re2/re2.h"

namespace hlo::cli {
namespace {

ModuleChoice ChoiceOf(const Arguments& arguments) {
  ModuleChoice choice = {
      .id = arguments.Count(kModuleFlag),
      .stage = std::string(arguments.Text(kStageFlag).value_or(""))};
  if (const auto text = arguments.Text(kModuleFlag); text && !choice.id) {
    choice.name = [pattern = std::make_shared<const RE2>(std::string(*text))](
                      std::string_view name) {
      return RE2::PartialMatch({name.data(), name.size()}, *pattern);
    };
  }
  return choice;
}

// The stages of one module each have a line, and of several they share one.
std::string ListCandidates(const std::vector<internal::CatalogEntry>& entries) {
  internal::TextTable table("", 1, {"id", "name", "stage", "file"});
  for (const internal::CatalogEntry& entry : entries) {
    const bool is_folded = entries.size() > 1 && entry.stages.size() > 1;
    for (const StoredModule& module : entry.stages) {
      table.Add({internal::IdText(module), module.name,
                 is_folded ? internal::DescribeStages(entry.stages)
                           : module.stage.ToString(),
                 entry.is_dumped && (is_folded || entries.size() == 1)
                     ? ""
                     : module.file});
      if (is_folded) break;
    }
  }
  return table.ToString().substr(2);
}

void ReportSkipped(const std::vector<std::string>& paths, Console& console) {
  constexpr size_t kMostNamed = 5;
  for (size_t i = 0; i < std::min(paths.size(), kMostNamed); ++i) {
    console.Note(internal::Cat(
        "skipped ", paths[i], ", which may hold HLO; name it to have it read"));
  }
  if (paths.size() > kMostNamed) {
    console.Note(internal::Cat("skipped ", paths.size() - kMostNamed,
                               " more like those"));
  }
}

}  // namespace

DumpOptions DumpOptionsOf(const Arguments& arguments, Console& console) {
  return {.choice = ChoiceOf(arguments),
          .read = {.strict = arguments.Has(kStrictFlag),
                   .partial = arguments.Has(kPartialFlag)},
          .jobs = static_cast<size_t>(arguments.Count(kJobsFlag).value_or(0)),
          .progress = [&console](size_t done, size_t total) {
            console.ShowProgress(internal::Cat(done, " of ", total, " files"));
          }};
}

ExitCode ReportFaults(const DumpFaults& faults, Console& console) {
  ReportSkipped(faults.skipped, console);
  for (const std::string& text : faults.diagnostics) console.WriteError(text);
  for (const absl::Status& error : faults.errors)
    console.Fail(ExitCode::kTrouble, error);
  if (!faults.errors.empty()) return ExitCode::kTrouble;
  return faults.ok() ? ExitCode::kSuccess : ExitCode::kFailure;
}

bool IsFolder(const std::string& path) {
  std::error_code ignored;
  return path != "-" && std::filesystem::is_directory(path, ignored);
}

std::optional<std::string> ChooseOneFile(const std::string& folder,
                                         const Arguments& arguments,
                                         Console& console) {
  DumpFaults faults;
  const DumpOptions options = DumpOptionsOf(arguments, console);
  std::vector<internal::CatalogEntry> entries =
      internal::Catalog(folder, options.choice, faults);
  std::erase_if(entries, [&options](const internal::CatalogEntry& entry) {
    const StoredModule& first = entry.stages[0];
    return !internal::MayFit({first.file, static_cast<uintmax_t>(first.bytes)},
                             options);
  });
  if (entries.empty() && faults.ok())
    faults.errors.push_back(internal::NoModuleFits(folder));
  if (ReportFaults(faults, console) != ExitCode::kSuccess) return std::nullopt;
  if (entries.size() == 1 && entries[0].stages.size() == 1)
    return entries[0].stages[0].file;
  console.Fail(
      ExitCode::kTrouble,
      entries.size() == 1
          ? internal::Cat(
                "module ", internal::IdAndName(entries[0].stages[0]),
                " has several stages that fit; choose one with --stage")
          : internal::Cat("several modules in ", folder,
                          " fit; choose one with --module and --stage, or name "
                          "its file"));
  console.WriteError(ListCandidates(entries));
  return std::nullopt;
}

}  // namespace hlo::cli
