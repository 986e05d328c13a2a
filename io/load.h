// The one way in. Load() reads modules from a file in any form, and every other
// way to read one is a line on top of it.

#ifndef HLO_IO_LOAD_H_
#define HLO_IO_LOAD_H_

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/analysis/memory/out_of_memory.h"
#include "hlo/io/choice.h"
#include "hlo/io/companions.h"
#include "hlo/io/read.h"
#include "hlo/ir/module.h"

namespace hlo {

struct LoadOptions {
  LoadOptions() = default;
  explicit LoadOptions(const ReadOptions& read);

  // A proto is read up to its first error, and has no source map.
  ParseOptions parse;
  // With these, each module is also verified, as Check() does it.
  std::optional<VerifyOptions> verify;
  ModuleChoice choice;
  // Whether a text that is an out-of-memory report is read as one, and not for
  // the instructions that it quotes.
  bool takes_memory_report = false;
  // Whether a profile's modules are left unread, for MeasureTime() to read
  // those that ran.
  bool defers_profile = false;
  // A compressed file that unpacks to more bytes than this is an error.
  size_t max_unpacked_size = Source::kMaxSize;
};

// The base holds the chosen modules that were read without error, and the
// diagnostics of the file and of all that were chosen.
struct LoadedFile : ParseResult {
  std::string_view name() const { return file.source().name(); }
  bool is_profile() const { return file.form() == ModuleFile::Form::kProfile; }

  ModuleFile file;
  // This says what each of `modules` is.
  std::vector<StoredModule> stored;
  // These find what XLA wrote beside each of `modules`.
  std::vector<Companions> companions;
  // If there is this, there are no modules.
  std::optional<OutOfMemoryReport> memory_report;
  // The other modules were not chosen, or have errors and are not to be looked
  // at.
  std::vector<Module> others;
  // If there are maps, this has those of the others too, in the text's order.
  std::vector<SourceMap> all_maps;
};

// Reads the bytes of a file. If no module fits the choice there is none, and no
// error. Nothing is parsed twice, nor is a proto whose name does not fit.
LoadedFile Load(const Source& bytes, const LoadOptions& options = {});
// Reads the file at `path`, or standard input for `-`. It is an error only if
// the bytes cannot be had.
absl::StatusOr<LoadedFile> Load(const std::string& path,
                                const LoadOptions& options = {});

namespace internal {

// Returns the bytes at `path`, or those of standard input for `-`.
absl::StatusOr<Source> ReadBytes(const std::string& path, size_t jobs = 1);

// Adds one entry of `loaded.file` to it.
void LoadEntry(const ModuleFile::Entry& entry, const LoadOptions& options,
               LoadedFile& loaded);

}  // namespace internal
}  // namespace hlo

#endif  // HLO_IO_LOAD_H_
