// Reads HLO in any form that XLA leaves it: text, a binary proto or a profile,
// each plain or compressed with gzip or zstd. The bytes say which it is, never
// the file's name.
//
// No input crashes, hangs or exhausts the reader, and calls share no state.
// docs/forms.md has the limits, and load.h a way with more options.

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
  bool partial = false;  // This is only for text.
  // A compressed file that unpacks to more bytes than this is an error.
  size_t max_unpacked_size = Source::kMaxSize;
  // So many threads read a text, as in ParseOptions.
  size_t jobs = 1;
};

// Does what Parse() does, for any form. `source` holds the bytes of the file.
ParseResult Read(const Source& source, const ReadOptions& options = {});

// Returns the one module in the file at `path`. A fault in the file is
// InvalidArgument, with the diagnostics as its message; warnings are dropped.
absl::StatusOr<Module> ReadModule(const std::string& path,
                                  const ReadOptions& options = {});

// Does what Check() does, for any form.
Diagnostics ReadAndCheck(const Source& source,
                         const CheckOptions& options = {});

// A file that is unpacked, but whose modules are read only on demand. Const
// access is thread-safe.
class ModuleFile {
 public:
  enum class Form : uint8_t {
    kText,  // So is whatever is not recognised, which the parser then names.
    kModuleProto,
    // This also stands for a module with its config, or with its inputs.
    kHloProto,
    kSnapshot,
    kProfile,
    kUnoptimizedSnapshot,
    kStablehlo,
  };

  // A module in a proto or profile, or the whole of a text. Its views are good
  // as long as the file, or a copy of it.
  struct Entry {
    // This is XLA's number for the module. Text has none.
    std::optional<int64_t> id;
    // For text, this is the name in the header, if the text starts with one.
    std::string_view name;
    // These are the text, or the HloModuleProto.
    std::string_view bytes;
    // These are the protos that lie beside a module, if any do: its
    // HloModuleConfigProto and its BufferAssignmentProto.
    std::string_view config;
    std::string_view buffer_assignment;
    // A profile's events know the module by this number.
    std::optional<uint64_t> program_id;
  };

  // Apart from unpacking, this looks only at the outermost fields.
  explicit ModuleFile(const Source& source, const ReadOptions& options = {});

  // Returns what went wrong in unpacking the file and finding its modules.
  // After an error there are no entries, and otherwise there is at least one.
  const Diagnostics& diagnostics() const { return diagnostics_; }
  Form form() const { return form_; }
  bool is_compressed() const { return is_compressed_; }
  // Returns the unpacked bytes, under the file's name.
  const Source& source() const { return source_; }
  // The entries of a profile are ordered by id.
  absl::Span<const Entry> entries() const { return entries_; }

  // Reads one of entries(), without the file's own diagnostics. A module from a
  // proto does not keep the file in memory: its source() has a name and no
  // text.
  ParseResult Read(const Entry& entry) const;
  // Reads every entry, after the file's own diagnostics.
  ParseResult ReadAll() const;

 private:
  ReadOptions options_;
  Source source_;
  Form form_ = Form::kText;
  bool is_compressed_ = false;
  std::vector<Entry> entries_;
  Diagnostics diagnostics_;
};

}  // namespace hlo

#endif  // HLO_IO_READ_H_
