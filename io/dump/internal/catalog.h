// Lists the modules under a path, from the names of files where those tell, and
// reads them on several threads.

#ifndef HLO_IO_DUMP_INTERNAL_CATALOG_H_
#define HLO_IO_DUMP_INTERNAL_CATALOG_H_

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/io/choice.h"
#include "hlo/io/dump/dump.h"
#include "hlo/io/files.h"
#include "hlo/io/load.h"

namespace hlo::internal {

// Does what ListFiles() does, and adds what else that gives to `faults`.
// A dump's StableHLO is among them only `with_stablehlo`.
std::vector<FileList::File> FilesIn(const std::string& path,
                                    bool with_stablehlo, DumpFaults& faults);

// The chosen stages of one dumped module, in order; or else one file whose name
// tells nothing, and which may hold any number of modules.
struct CatalogEntry {
  std::vector<StoredModule> stages;
  bool is_dumped = false;
};
// Returns a sentence if two files claim one stage, which shows that several
// runs were dumped into the folder.
std::optional<std::string> DescribeClash(const CatalogEntry& entry);

// It reads only the start of each file. The stage `stablehlo` is left out
// unless it is chosen, or the caller `lists_every_stage`.
std::vector<CatalogEntry> Catalog(absl::Span<const std::string> paths,
                                  const ModuleChoice& choice,
                                  DumpFaults& faults,
                                  bool lists_every_stage = false);

// Does what Load() does, and adds what went wrong to `faults`. It returns
// nothing if the file cannot be read at all.
std::optional<LoadedFile> LoadStored(const std::string& path,
                                     const LoadOptions& options,
                                     DumpFaults& faults);

// Runs `work` for each file on several threads, and gathers the faults in
// order.
void ForEachStored(absl::Span<const StoredModule* const> files,
                   const DumpOptions& options, DumpFaults& faults,
                   absl::FunctionRef<void(size_t index, DumpFaults&)> work);

// Reads the latest chosen stage of each module under `paths`, and returns what
// `make_row(stages, file, index)` gives for each. `index` counts the chosen
// modules of `file`, which is null for a dumped one that has errors.
template <typename Row, typename MakeRow>
std::vector<Row> RowsOfModules(absl::Span<const std::string> paths,
                               const DumpOptions& options, DumpFaults& faults,
                               MakeRow make_row,
                               bool lists_every_stage = false) {
  const std::vector<CatalogEntry> entries =
      Catalog(paths, options.choice, faults, lists_every_stage);
  std::vector<const StoredModule*> files;
  for (const CatalogEntry& entry : entries) {
    files.push_back(&entry.stages.back());
    if (const std::optional<std::string> clash = DescribeClash(entry))
      faults.notes.push_back(
          Cat(*clash, "; ", files.back()->file, " is taken as its latest"));
  }
  std::vector<std::vector<Row>> rows(entries.size());
  ForEachStored(files, options, faults, [&](size_t i, DumpFaults& found) {
    const auto& [stages, is_dumped] = entries[i];
    const auto loaded = LoadStored(files[i]->file, options.load(), found);
    for (size_t m = 0; loaded && m < loaded->modules.size(); ++m)
      rows[i].push_back(make_row(
          is_dumped ? stages : std::vector{loaded->stored[m]}, &*loaded, m));
    if (rows[i].empty() && is_dumped)
      rows[i].push_back(make_row(stages, nullptr, 0));
  });
  std::vector<Row> all;
  for (std::vector<Row>& some : rows)
    std::ranges::move(some, std::back_inserter(all));
  return all;
}

}  // namespace hlo::internal

#endif  // HLO_IO_DUMP_INTERNAL_CATALOG_H_
