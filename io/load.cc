#include "hlo/io/load.h"

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/io/internal/forms.h"
#include "hlo/io/memory_reports.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/module.h"

namespace hlo {
namespace internal {
namespace {

// Returns what is known of an entry before it is read. Text has no name yet.
StoredModule Describe(const ModuleFile& file, const ModuleFile::Entry& entry) {
  const std::string path(file.source().name());
  std::optional<DumpName> name =
      ReadDumpName({.path = path,
                    .size = entry.bytes.size(),
                    .module_name = std::string(entry.name)});
  if (name && file.entries().size() == 1) return std::move(name->module);
  return {.file = path,
          .id = entry.id,
          .name = std::string(entry.id ? entry.name : ""),
          .stage = {.kind = InfoOf(file.form()).stage},
          .bytes = std::ssize(entry.bytes)};
}

// Returns where the text of `modules[index]` starts, which is where that of the
// one before ends.
int64_t StartOf(absl::Span<const Module> modules, size_t index, int64_t size) {
  if (index == 0 || index == modules.size()) return index == 0 ? 0 : size;
  const ModuleData& data = Access::Data(modules[index]);
  return data.range.end != 0 || data.computations.empty()
             ? data.range.begin
             : Access::Record(data.computations[0]).range.begin;
}

ParseResult ReadEntry(const ModuleFile& file, const ModuleFile::Entry& entry,
                      const LoadOptions& options) {
  const FormInfo& form = InfoOf(file.form());
  ParseResult result = form.read(file.source(), entry, options.parse);
  if (options.verify)
    VerifyParsed(result, *options.verify, options.parse.strict);
  if (!form.names_module_in_messages) return result;
  for (Diagnostic diagnostic : std::exchange(result.diagnostics, {})) {
    diagnostic.message.insert(
        0, Cat("module ", *entry.id, ", ", Quoted(entry.name), ": "));
    result.diagnostics.Add(std::move(diagnostic));
  }
  return result;
}

}  // namespace

void LoadEntry(const ModuleFile::Entry& entry, const LoadOptions& options,
               LoadedFile& loaded) {
  const StoredModule whole = Describe(loaded.file, entry);
  if (!whole.name.empty() && !Fits(whole, options.choice)) return;
  ParseResult read = ReadEntry(loaded.file, entry, options);
  // By the offset at which each module starts, this says whether it is chosen.
  std::map<int64_t, bool> fits_from = {{0, true}};
  for (size_t i = 0; i < read.modules.size(); ++i) {
    StoredModule stored = whole;
    if (stored.name.empty()) stored.name = read.modules[i].name();
    const int64_t start = StartOf(read.modules, i, whole.bytes);
    stored.bytes = StartOf(read.modules, i + 1, whole.bytes) - start;
    fits_from[start] = Fits(stored, options.choice);
    if (!fits_from[start] || Access::Data(read.modules[i]).is_damaged) {
      loaded.others.push_back(std::move(read.modules[i]));
      continue;
    }
    loaded.modules.push_back(std::move(read.modules[i]));
    loaded.stored.push_back(std::move(stored));
    // What lies beside a file of several modules is of none of them.
    const bool is_alone =
        read.modules.size() == 1 && loaded.file.entries().size() == 1;
    loaded.companions.emplace_back(is_alone ? whole.file : "",
                                   entry.buffer_assignment);
    if (!read.source_maps.empty())
      loaded.source_maps.push_back(read.source_maps[i]);
  }
  loaded.all_maps = std::move(read.source_maps);
  for (const Diagnostic& diagnostic : read.diagnostics) {
    const int64_t offset = diagnostic.range ? diagnostic.range->begin : 0;
    if (std::prev(fits_from.upper_bound(offset))->second)
      loaded.diagnostics.Add(diagnostic);
  }
}

absl::StatusOr<Source> ReadBytes(const std::string& path, size_t jobs) {
  return path == "-" ? Source::FromStandardInput()
                     : Source::FromFile(path, jobs);
}

}  // namespace internal

LoadOptions::LoadOptions(const ReadOptions& read)
    : parse{.strict = read.strict,
            .max_errors = read.max_errors,
            .partial = read.partial,
            .jobs = read.jobs},
      max_unpacked_size(read.max_unpacked_size) {}

LoadedFile Load(const Source& bytes, const LoadOptions& options) {
  LoadedFile loaded = {
      {}, ModuleFile(bytes, {.max_unpacked_size = options.max_unpacked_size})};
  if (options.defers_profile && loaded.is_profile()) return loaded;
  loaded.diagnostics = loaded.file.diagnostics();
  if (options.takes_memory_report &&
      loaded.file.form() == ModuleFile::Form::kText) {
    loaded.memory_report = ReadOutOfMemoryReport(loaded.file.source());
    if (loaded.memory_report) return loaded;
  }
  const size_t max_errors = options.parse.max_errors;
  for (const ModuleFile::Entry& entry : loaded.file.entries()) {
    if (max_errors != 0 && loaded.diagnostics.error_count() >= max_errors)
      break;
    internal::LoadEntry(entry, options, loaded);
  }
  return loaded;
}

absl::StatusOr<LoadedFile> Load(const std::string& path,
                                const LoadOptions& options) {
  const absl::StatusOr<Source> bytes =
      internal::ReadBytes(path, options.parse.jobs);
  if (!bytes.ok()) return bytes.status();
  return Load(*bytes, options);
}

}  // namespace hlo
