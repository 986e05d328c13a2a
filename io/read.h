// Reads HLO in any form that XLA leaves it: text, a binary proto or a profile,
// each plain or compressed with gzip or zstd. The bytes say which it is, never
// the file's name.
//
// No input crashes, hangs or exhausts the reader, and calls share no state.
// docs/forms.md has the limits.

#ifndef HLO_IO_READ_H_
#define HLO_IO_READ_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/source.h"
#include "hlo/ir/module.h"
#include "hlo/parser/parser.h"
#include "hlo/verifier/check.h"

namespace hlo {

struct ReadOptions {
  // ParseOptions explains these. A proto is read up to its first error.
  bool strict = false;
  size_t max_errors = 20;
  bool partial = false;  // Only of text.
  // A compressed file that unpacks to more bytes than this is an error.
  size_t max_unpacked_size = Source::kMaxSize;
  // Threads, as in ParseOptions. Only of text.
  size_t jobs = 1;
};

// As Parse(), for any form. `source` holds the bytes of the file.
ParseResult Read(const Source& source, const ReadOptions& options = {});

// The one module in the file at `path`. A fault in the file is InvalidArgument,
// with the diagnostics as its message; warnings are dropped.
absl::StatusOr<Module> ReadModule(const std::string& path,
                                  const ReadOptions& options = {});

// As Check(), for any form.
Diagnostics ReadAndCheck(const Source& source,
                         const CheckOptions& options = {});

// A file that is unpacked, but whose modules are read only on demand. Const
// access is thread-safe.
class ModuleFile {
 public:
  enum class Form : uint8_t {
    kText,  // And whatever is not recognised, which the parser then names.
    kModuleProto,
    kHloProto,
    kSnapshot,
    kProfile,
  };

  // A module in a proto or profile, or the whole of a text. Its views are good
  // as long as the file, or a copy of it.
  struct Entry {
    // XLA's number for the module. Text has none.
    std::optional<int64_t> id;
    // For text, that in the header, if the text starts with one.
    std::string_view name;
    // The text, or the HloModuleProto.
    std::string_view bytes;
  };

  // Apart from unpacking, this looks only at the outermost fields.
  explicit ModuleFile(const Source& source, const ReadOptions& options = {});

  // Of unpacking the file and finding its modules. After an error there are no
  // entries, and otherwise there is at least one.
  const Diagnostics& diagnostics() const { return diagnostics_; }
  Form form() const { return form_; }
  bool is_compressed() const { return is_compressed_; }
  // The unpacked bytes, under the file's name.
  const Source& source() const { return source_; }
  // Those of a profile are ordered by id.
  absl::Span<const Entry> entries() const { return entries_; }

  // One of entries(), without the file's own diagnostics. A module from a proto
  // does not keep the file in memory: its source() has a name and no text.
  ParseResult Read(const Entry& entry) const;
  // Every entry, after the file's own diagnostics.
  ParseResult ReadAll() const;

 private:
  ReadOptions options_;
  Source source_;
  Form form_ = Form::kText;
  bool is_compressed_ = false;
  std::vector<Entry> entries_;
  Diagnostics diagnostics_;
};

namespace internal {

// As CheckKeepingModules(), for one entry or for all of the file.
ParseResult CheckKeepingModules(const ModuleFile& file,
                                const ModuleFile::Entry& entry,
                                const CheckOptions& options);
ParseResult CheckKeepingModules(const ModuleFile& file,
                                const CheckOptions& options);

}  // namespace internal
}  // namespace hlo

#endif  // HLO_IO_READ_H_
