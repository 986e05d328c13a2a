// Which modules there are under a path, from the names of files where those
// tell, and reading those that were chosen.

#ifndef HLO_IO_DUMP_INTERNAL_CATALOG_H_
#define HLO_IO_DUMP_INTERNAL_CATALOG_H_

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/types/span.h"
#include "hlo/io/dump/dump.h"
#include "hlo/io/files.h"
#include "hlo/io/read.h"
#include "hlo/ir/module.h"
#include "hlo/parser/parser.h"

namespace hlo::internal {

// What a name such as `module_0004.jit_f.before_optimizations.txt` says.
struct DumpName {
  // The path up to `module_`. Modules of two runs may have one id.
  std::string run;
  StoredModule module;
};
std::optional<DumpName> ReadDumpName(const FileList::File& file);

bool Fits(const StoredModule& module, const ModuleChoice& choice);
absl::Status NoModuleFits(std::string_view path);

// ListFiles(), with what else that gives added to `faults`.
std::vector<FileList::File> FilesIn(const std::string& path,
                                    DumpFaults& faults);

// The chosen stages of one dumped module, in order; or else one file whose name
// tells nothing, and which may hold any number of modules.
struct CatalogEntry {
  std::vector<StoredModule> stages;
  bool is_dumped = false;
};

// It opens no module.
std::vector<CatalogEntry> Catalog(const std::string& path,
                                  const ModuleChoice& choice,
                                  DumpFaults& faults);

// Nothing, after a fault, if it cannot be read or unpacked.
std::optional<ModuleFile> Open(const std::string& path,
                               const ReadOptions& options, DumpFaults& faults);

// Calls `use` with each chosen module of the file, and its place among them
// all. Returns false after a fault.
bool ReadChosen(
    const std::string& path, const DumpOptions& options, DumpFaults& faults,
    absl::FunctionRef<void(size_t place, const StoredModule&, Module&)> use);

// False if the file is sure to hold no chosen module. It may be read for that.
bool MayFit(const FileList::File& file, const DumpOptions& options);

// The chosen modules of a file and their diagnostics. `read` reads an entry,
// and keeps the modules that have errors, or else it is not known whose those
// are.
ParseResult ReadChosen(
    const ModuleFile& file, const ModuleChoice& choice,
    absl::FunctionRef<ParseResult(const ModuleFile::Entry&)> read);

// Runs `work` for each file on several threads, and gathers the faults in
// order.
void ForEachStored(absl::Span<const StoredModule* const> files,
                   const DumpOptions& options, DumpFaults& faults,
                   absl::FunctionRef<void(size_t index, DumpFaults&)> work);

}  // namespace hlo::internal

#endif  // HLO_IO_DUMP_INTERNAL_CATALOG_H_
