#include "hlo/io/dump/choosing.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_join.h"
#include "hlo/base/strings.h"
#include "hlo/io/dump/internal/catalog.h"
#include "hlo/io/dump/internal/records.h"
#include "hlo/report/report.h"

namespace hlo::internal {
namespace {

// A file whose name tells nothing has to be read for this.
bool MayFit(const FileList::File& file, const LoadOptions& options) {
  if (options.choice.empty()) return true;
  if (const std::optional<DumpName> name = ReadDumpName(file))
    return Fits(name->module, options.choice);
  // A pipe has no size, and can be read only once.
  if (file.size == 0) return true;
  const absl::StatusOr<LoadedFile> loaded = Load(file.path, options);
  return !loaded.ok() || !loaded->ok() || !loaded->modules.empty();
}

// The stages of one module each have a row, and those of several share one.
Table CandidateTable(const std::vector<CatalogEntry>& entries) {
  Table table;
  for (const auto& [stages, is_dumped] : entries) {
    const bool is_folded = entries.size() > 1 && stages.size() > 1;
    const bool shows_file = !is_dumped || (!is_folded && entries.size() > 1);
    for (const StoredModule& module : stages) {
      table.rows.push_back(
          {{{"", "id", IdOf(module)},
            {"", "name", module.name},
            {"", "stage",
             is_folded ? DescribeStages(stages) : module.stage.ToString()},
            {"", "file", shows_file ? module.file : ""}}});
      if (is_folded) break;
    }
  }
  return table;
}

}  // namespace

std::vector<FileList::File> ChooseFiles(const std::vector<std::string>& paths,
                                        const LoadOptions& options,
                                        bool text_only, DumpFaults& faults) {
  std::vector<FileList::File> files;
  for (const std::string& path : paths) {
    for (FileList::File& file :
         FilesIn(path, !options.choice.stage.empty(), faults))
      text_only && (file.is_binary || !file.is_named_as_text)
          ? faults.skipped.push_back(file.path)
          : files.push_back(std::move(file));
  }
  // Whoever reads a lone file finds out for themselves.
  if (files.size() > 1)
    std::erase_if(files, [&](const FileList::File& file) {
      return !MayFit(file, options);
    });
  if (files.empty() && faults.ok())
    faults.errors.push_back(NoModuleFits(absl::StrJoin(paths, ", ")));
  return files;
}

bool HoldsSeveralModules(const std::vector<std::string>& paths,
                         const ModuleChoice& choice) {
  LoadOptions options;
  options.choice = choice;
  size_t count = 0;
  for (const std::string& path : paths) {
    DumpFaults ignored;  // Whoever reads the modules will meet these again.
    for (const auto& [stages, is_dumped] : Catalog({path}, choice, ignored)) {
      // A pipe has no size, and can be read only once.
      if (is_dumped || stages[0].bytes == 0) {
        ++count;
      } else if (const auto loaded = Load(stages[0].file, options);
                 loaded.ok()) {
        count += loaded->modules.size();
      }
      if (count > 1) return true;
    }
  }
  return false;
}

std::optional<std::string> ChooseOneFile(const std::string& folder,
                                         const LoadOptions& options,
                                         DumpFaults& faults,
                                         Report& candidates) {
  std::vector<CatalogEntry> entries = Catalog({folder}, options.choice, faults);
  std::erase_if(entries, [&options](const CatalogEntry& entry) {
    const StoredModule& first = entry.stages[0];
    return !entry.is_dumped &&
           !MayFit({first.file, static_cast<uintmax_t>(first.bytes)}, options);
  });
  if (entries.empty() && faults.ok())
    faults.errors.push_back(NoModuleFits(folder));
  if (!faults.ok()) return std::nullopt;
  if (entries.size() == 1 && entries[0].stages.size() == 1)
    return entries[0].stages[0].file;
  faults.errors.push_back(absl::InvalidArgumentError(
      entries.size() == 1
          ? Cat("module ", IdAndName(entries[0].stages[0]),
                " has several stages that fit; choose one with --stage")
          : Cat("several modules in ", folder,
                " fit; choose one with --module and --stage, or name its "
                "file")));
  candidates.tables = {CandidateTable(entries)};
  return std::nullopt;
}

}  // namespace hlo::internal
