#include "hlo/io/read.h"

#include <cstddef>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/io/internal/compression.h"
#include "hlo/io/internal/forms.h"
#include "hlo/io/load.h"
#include "hlo/io/proto/internal/decoder.h"
#include "hlo/ir/module.h"
#include "hlo/parser/parser.h"
#include "hlo/verifier/check.h"

namespace hlo {
namespace {

using internal::Cat;
using internal::proto::Decoder;

// A file may be compressed again on its way, or be made to unpack to itself.
Source UnpackAllLayers(Source source, size_t max_size, Decoder& decoder) {
  constexpr int kMostLayers = 4;
  for (int layers = 0; internal::IsCompressed(source.text()); ++layers) {
    // The start may show that the rest, however large, need not be unpacked.
    if (const auto why =
            internal::WhyNoModuleStarts(internal::UnpackStart(source.text()))) {
      decoder.Fail(DiagnosticCode::kNotText, *why);
      return decoder.file();
    }
    absl::StatusOr<Source> inner =
        layers < kMostLayers
            ? internal::Unpack(source, max_size)
            : absl::OutOfRangeError(Cat("this file is compressed more than ",
                                        kMostLayers, " times over"));
    if (!inner.ok()) {
      decoder.Fail(absl::IsOutOfRange(inner.status())
                       ? DiagnosticCode::kLimitExceeded
                       : DiagnosticCode::kDamagedFile,
                   internal::ToStd(inner.status().message()));
      return decoder.file();
    }
    source = *std::move(inner);
  }
  return source;
}

}  // namespace

ModuleFile::ModuleFile(const Source& source, const ReadOptions& options)
    : options_(options), is_compressed_(internal::IsCompressed(source.text())) {
  Decoder decoder(internal::NameOnly(source));
  source_ = UnpackAllLayers(source, options.max_unpacked_size, decoder);
  const internal::FormInfo& form = internal::FormOf(source_.text());
  form_ = form.form;
  entries_ = form.list(source_.text(), decoder);
  if (!decoder.ok()) entries_.clear();
  diagnostics_ = decoder.TakeDiagnostics();
}

ParseResult ModuleFile::Read(const Entry& entry) const {
  LoadedFile loaded = {{}, *this};
  internal::LoadEntry(entry, LoadOptions(options_), loaded);
  return loaded;
}

ParseResult ModuleFile::ReadAll() const {
  return entries_.empty() ? ParseResult{.diagnostics = diagnostics_}
                          : hlo::Read(source_, options_);
}

ParseResult Read(const Source& source, const ReadOptions& options) {
  return Load(source, LoadOptions(options));
}

absl::StatusOr<Module> ReadModule(const std::string& path,
                                  const ReadOptions& options) {
  absl::StatusOr<LoadedFile> loaded = Load(path, LoadOptions(options));
  if (!loaded.ok()) return loaded.status();
  if (!loaded->ok()) return loaded->diagnostics.ToStatus();
  if (loaded->modules.size() == 1) return std::move(loaded->modules[0]);
  return absl::InvalidArgumentError(Cat(path, " holds ", loaded->modules.size(),
                                        " modules; Read() returns them all"));
}

Diagnostics ReadAndCheck(const Source& source, const CheckOptions& options) {
  LoadOptions both;
  both.parse = options.parse();
  both.verify = options.verify();
  return Load(source, both).diagnostics;
}

}  // namespace hlo
