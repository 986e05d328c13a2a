#include "hlo/io/dump/internal/catalog.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/io/dump/dump.h"
#include "hlo/io/dump/internal/records.h"
#include "hlo/io/files.h"
#include "hlo/io/parallel.h"

namespace hlo::internal {
namespace {

auto TimeOf(const StoredModule& module) {
  return std::tie(module.stage.kind, module.stage.step, module.stage.pass);
}

}  // namespace

std::vector<FileList::File> FilesIn(const std::string& path,
                                    bool with_stablehlo, DumpFaults& faults) {
  FileList list = ListFiles(path);
  std::erase_if(list.files, [&](const FileList::File& file) {
    return !with_stablehlo && file.path != path && IsDumpedStablehlo(file);
  });
  std::ranges::move(list.errors, std::back_inserter(faults.errors));
  std::ranges::move(list.skipped, std::back_inserter(faults.skipped));
  return std::move(list.files);
}

std::optional<std::string> DescribeClash(const CatalogEntry& entry) {
  const auto clash = std::ranges::adjacent_find(
      entry.stages, [](const StoredModule& a, const StoredModule& b) {
        return a.stage.kind == b.stage.kind && a.stage.step == b.stage.step &&
               a.stage.kind != Stage::Kind::kOther;
      });
  if (clash == entry.stages.end()) return std::nullopt;
  return Cat("module ", IdAndName(*clash), " has two files for one stage, ",
             clash[0].file, " and ", clash[1].file,
             ", so the folder holds several runs");
}

std::vector<CatalogEntry> Catalog(absl::Span<const std::string> paths,
                                  const ModuleChoice& choice,
                                  DumpFaults& faults, bool lists_every_stage) {
  std::map<std::tuple<std::string, std::optional<int64_t>, std::string>,
           std::vector<StoredModule>>
      dumped;
  std::vector<CatalogEntry> others;
  std::vector<FileList::File> files;
  for (const std::string& path : paths)
    std::ranges::move(
        FilesIn(path, lists_every_stage || !choice.stage.empty(), faults),
        std::back_inserter(files));
  for (const FileList::File& file : files) {
    if (std::optional<DumpName> name = ReadDumpName(file); !name) {
      others.push_back(
          {{{.file = file.path, .bytes = static_cast<int64_t>(file.size)}}});
    } else if (Fits(name->module, choice)) {
      dumped[{name->run, name->module.id, name->stem}].push_back(name->module);
    }
  }
  std::vector<CatalogEntry> entries;
  for (auto& [key, stages] : dumped) {
    std::ranges::stable_sort(stages, {}, TimeOf);
    entries.push_back({std::move(stages), true});
  }
  std::ranges::move(others, std::back_inserter(entries));
  return entries;
}

std::optional<LoadedFile> LoadStored(const std::string& path,
                                     const LoadOptions& options,
                                     DumpFaults& faults) {
  absl::StatusOr<LoadedFile> loaded = Load(path, options);
  if (!loaded.ok()) {
    faults.errors.push_back(loaded.status());
    return std::nullopt;
  }
  if (!loaded->ok()) {
    for (const Diagnostic& each : loaded->diagnostics)
      faults.diagnostics.emplace_back(each);
  }
  return *std::move(loaded);
}

void ForEachStored(absl::Span<const StoredModule* const> files,
                   const DumpOptions& options, DumpFaults& faults,
                   absl::FunctionRef<void(size_t index, DumpFaults&)> work) {
  std::vector<uintmax_t> sizes;
  for (const StoredModule* file : files) sizes.push_back(file->bytes);
  std::vector<DumpFaults> found(files.size());
  size_t done = 0;
  WorkOnFiles(
      sizes, options.jobs, [&](size_t i) { work(i, found[i]); },
      [&](size_t) {
        if (options.progress) options.progress(++done, files.size());
        return true;
      });
  for (DumpFaults& some : found) {
    std::ranges::move(some.errors, std::back_inserter(faults.errors));
    std::ranges::move(some.diagnostics, std::back_inserter(faults.diagnostics));
  }
}

}  // namespace hlo::internal
