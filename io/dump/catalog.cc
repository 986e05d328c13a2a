#include "hlo/io/dump/internal/catalog.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/io/dump/dump.h"
#include "hlo/io/files.h"
#include "hlo/io/internal/parallel.h"
#include "hlo/io/read.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/parser/parser.h"

namespace hlo::internal {
namespace {

auto TimeOf(const StoredModule& module) {
  return std::tie(module.stage.kind, module.stage.step, module.stage.pass);
}

// Where a module's text starts, which is where that of the one before ends.
int64_t StartOf(const Module& module) {
  const ModuleData& data = Access::Data(module);
  return data.range.end != 0 ? data.range.begin
                             : Access::Record(data.computations[0]).range.begin;
}

// The `index`th of the modules that were read from the entry `whole`.
StoredModule ShareOf(StoredModule whole, absl::Span<const Module> modules,
                     size_t index) {
  if (whole.name.empty()) whole.name = modules[index].name();
  const int64_t end =
      index + 1 < modules.size() ? StartOf(modules[index + 1]) : whole.bytes;
  whole.bytes = end - (index == 0 ? 0 : StartOf(modules[index]));
  return whole;
}

// What is known of an entry before it is read. Text may have no name yet.
StoredModule DescribeEntry(const ModuleFile& file,
                           const ModuleFile::Entry& entry) {
  const std::string path(file.source().name());
  if (std::optional<DumpName> name = ReadDumpName({path, entry.bytes.size()});
      name && file.entries().size() == 1) {
    return std::move(name->module);
  }
  // A profiler sees what runs.
  const bool is_profile = file.form() == ModuleFile::Form::kProfile;
  return {.file = path,
          .id = entry.id,
          .name = std::string(
              file.form() == ModuleFile::Form::kText ? "" : entry.name),
          .stage = {.kind = is_profile ? Stage::Kind::kAfter
                                       : Stage::Kind::kUnknown},
          .bytes = std::ssize(entry.bytes)};
}

// Takes the modules of `all` that fit, and the diagnostics that are in them.
void TakeChosen(const StoredModule& whole, ParseResult all,
                const ModuleChoice& choice, ParseResult& chosen) {
  std::map<int64_t, bool> fits_from = {{0, true}};
  for (size_t i = 0; i < all.modules.size(); ++i) {
    const bool fits = Fits(ShareOf(whole, all.modules, i), choice);
    fits_from[i == 0 ? 0 : StartOf(all.modules[i])] = fits;
    if (fits) chosen.modules.push_back(std::move(all.modules[i]));
  }
  for (const Diagnostic& diagnostic : all.diagnostics) {
    const int64_t offset = diagnostic.range ? diagnostic.range->begin : 0;
    if (std::prev(fits_from.upper_bound(offset))->second)
      chosen.diagnostics.Add(diagnostic);
  }
}

}  // namespace

bool Fits(const StoredModule& module, const ModuleChoice& choice) {
  return (!choice.id || choice.id == module.id) &&
         (!choice.name || choice.name(module.name)) &&
         (choice.stage.empty() || module.stage.IsNamed(choice.stage));
}

absl::Status NoModuleFits(std::string_view path) {
  return absl::NotFoundError(
      Cat("no module in ", path, " fits that choice; `hlo ls` lists them"));
}

std::vector<FileList::File> FilesIn(const std::string& path,
                                    DumpFaults& faults) {
  FileList list = ListFiles(path);
  std::ranges::move(list.errors, std::back_inserter(faults.errors));
  std::ranges::move(list.skipped, std::back_inserter(faults.skipped));
  return std::move(list.files);
}

std::vector<CatalogEntry> Catalog(const std::string& path,
                                  const ModuleChoice& choice,
                                  DumpFaults& faults) {
  std::map<std::tuple<std::string, std::optional<int64_t>, std::string>,
           std::vector<StoredModule>>
      dumped;
  std::vector<CatalogEntry> others;
  for (const FileList::File& file : FilesIn(path, faults)) {
    if (std::optional<DumpName> name = ReadDumpName(file); !name) {
      others.push_back(
          {{{.file = file.path, .bytes = static_cast<int64_t>(file.size)}}});
    } else if (Fits(name->module, choice)) {
      dumped[{name->run, name->module.id, name->module.name}].push_back(
          name->module);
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

std::optional<ModuleFile> Open(const std::string& path,
                               const ReadOptions& options, DumpFaults& faults) {
  const absl::StatusOr<Source> source =
      path == "-" ? Source::FromStandardInput() : Source::FromFile(path);
  if (!source.ok()) {
    faults.errors.push_back(source.status());
    return std::nullopt;
  }
  ModuleFile file(*source, options);
  if (file.diagnostics().ok()) return file;
  faults.diagnostics.push_back(file.diagnostics().ToString());
  return std::nullopt;
}

bool ReadChosen(
    const std::string& path, const DumpOptions& options, DumpFaults& faults,
    absl::FunctionRef<void(size_t place, const StoredModule&, Module&)> use) {
  const std::optional<ModuleFile> file = Open(path, options.read, faults);
  if (!file) return false;
  bool ok = true;
  for (const ModuleFile::Entry& entry : file->entries()) {
    const StoredModule whole = DescribeEntry(*file, entry);
    if (!whole.name.empty() && !Fits(whole, options.choice)) continue;
    ParseResult result = file->Read(entry);
    if (!result.ok())
      faults.diagnostics.push_back(result.diagnostics.ToString());
    ok = ok && result.ok();
    for (size_t i = 0; i < result.modules.size(); ++i) {
      const StoredModule stored = ShareOf(whole, result.modules, i);
      // Only text has several modules in an entry, and it has one entry.
      const size_t place = i + (&entry - file->entries().data());
      if (Fits(stored, options.choice)) use(place, stored, result.modules[i]);
    }
  }
  return ok;
}

bool MayFit(const FileList::File& file, const DumpOptions& options) {
  if (options.choice.empty()) return true;
  if (const std::optional<DumpName> name = ReadDumpName(file))
    return Fits(name->module, options.choice);
  // A pipe has no size, and can be read only once.
  if (file.size == 0) return true;
  DumpFaults for_the_reader;
  bool fits = false;
  return !ReadChosen(file.path, options, for_the_reader, [&](auto&&...) {
    fits = true;
  }) || fits;
}

ParseResult ReadChosen(
    const ModuleFile& file, const ModuleChoice& choice,
    absl::FunctionRef<ParseResult(const ModuleFile::Entry&)> read) {
  ParseResult chosen = {.diagnostics = file.diagnostics()};
  for (const ModuleFile::Entry& entry : file.entries()) {
    const StoredModule whole = DescribeEntry(file, entry);
    if (whole.name.empty() || Fits(whole, choice))
      TakeChosen(whole, read(entry), choice, chosen);
  }
  return chosen;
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
