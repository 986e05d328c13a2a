#include "hlo/io/read.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/io/internal/compression.h"
#include "hlo/io/internal/containers.h"
#include "hlo/io/proto/internal/decoder.h"
#include "hlo/io/proto/internal/module_reader.h"
#include "hlo/ir/module.h"
#include "hlo/lexer/lexer.h"
#include "hlo/parser/parser.h"
#include "hlo/verifier/check.h"
#include "hlo/verifier/verifier.h"

namespace hlo {
namespace {

using internal::Cat;
using internal::proto::Decoder;

Source NameOnly(const Source& source) {
  return *Source::FromText("", std::string(source.name()));
}

// A file may be compressed again on its way, or be made to unpack to itself.
Source UnpackAllLayers(Source source, size_t max_size, Decoder& decoder) {
  constexpr int kMostLayers = 4;
  for (int layers = 0; internal::IsCompressed(source.text()); ++layers) {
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

std::string_view NameInHeader(const Source& text) {
  internal::Lexer lexer(text.text());
  return lexer.TryConsumeWord("HloModule") ? lexer.PeekName() : "";
}

// A profile has many modules, and no lines to tell them apart by.
Diagnostics NamingModule(const ModuleFile& file, const ModuleFile::Entry& entry,
                         Diagnostics diagnostics) {
  if (file.form() != ModuleFile::Form::kProfile) return diagnostics;
  Diagnostics named;
  for (Diagnostic diagnostic : diagnostics) {
    diagnostic.message =
        Cat("module ", *entry.id, ", ", internal::Quoted(entry.name), ": ",
            diagnostic.message);
    named.Add(std::move(diagnostic));
  }
  return named;
}

ParseResult ForEachEntry(
    const ModuleFile& file, size_t max_errors,
    absl::FunctionRef<ParseResult(const ModuleFile::Entry&)> read) {
  ParseResult all = {.diagnostics = file.diagnostics()};
  for (const ModuleFile::Entry& entry : file.entries()) {
    if (max_errors != 0 && all.diagnostics.error_count() >= max_errors) break;
    ParseResult one = read(entry);
    for (Module& module : one.modules) all.modules.push_back(std::move(module));
    for (const Diagnostic& diagnostic : one.diagnostics) {
      all.diagnostics.Add(diagnostic);
    }
  }
  return all;
}

}  // namespace

ModuleFile::ModuleFile(const Source& source, const ReadOptions& options)
    : options_(options), is_compressed_(internal::IsCompressed(source.text())) {
  Decoder decoder(NameOnly(source));
  source_ = UnpackAllLayers(source, options.max_unpacked_size, decoder);
  form_ = internal::FormOf(source_.text());
  if (form_ == Form::kText) {
    entries_ = {{.name = NameInHeader(source_), .bytes = source_.text()}};
  } else {
    entries_ = internal::FindModules(source_.text(), form_, decoder);
  }
  if (!decoder.ok()) entries_.clear();
  diagnostics_ = decoder.TakeDiagnostics();
}

ParseResult ModuleFile::Read(const Entry& entry) const {
  const ParseOptions options = {.strict = options_.strict,
                                .max_errors = options_.max_errors,
                                .partial = options_.partial,
                                .jobs = options_.jobs};
  if (form_ == Form::kText) return Parse(source_, options);
  ParseResult result = internal::proto::ReadModuleProto(
      entry.bytes, source_, NameOnly(source_), options);
  result.diagnostics =
      NamingModule(*this, entry, std::move(result.diagnostics));
  return result;
}

ParseResult ModuleFile::ReadAll() const {
  return ForEachEntry(*this, options_.max_errors,
                      [this](const Entry& entry) { return Read(entry); });
}

ParseResult Read(const Source& source, const ReadOptions& options) {
  return ModuleFile(source, options).ReadAll();
}

absl::StatusOr<Module> ReadModule(const std::string& path,
                                  const ReadOptions& options) {
  const absl::StatusOr<Source> source = Source::FromFile(path);
  if (!source.ok()) return source.status();
  ParseResult result = Read(*source, options);
  if (!result.ok()) return result.diagnostics.ToStatus();
  if (result.modules.size() == 1) return std::move(result.modules[0]);
  return absl::InvalidArgumentError(Cat(path, " holds ", result.modules.size(),
                                        " modules; Read() returns them all"));
}

Diagnostics ReadAndCheck(const Source& source, const CheckOptions& options) {
  const ModuleFile file(source, {.strict = options.strict});
  return internal::CheckKeepingModules(file, options).diagnostics;
}

namespace internal {

ParseResult CheckKeepingModules(const ModuleFile& file,
                                const ModuleFile::Entry& entry,
                                const CheckOptions& options) {
  if (file.form() == ModuleFile::Form::kText) {
    return CheckKeepingModules(file.source(), options);
  }
  ParseResult result = file.Read(entry);
  for (const Module& module : result.modules) {
    const Diagnostics found =
        Verify(module, {.layout_sensitive = options.layout_sensitive,
                        .allow_mixed_precision = options.allow_mixed_precision,
                        .max_errors = options.max_errors,
                        .jobs = options.jobs});
    for (const Diagnostic& diagnostic : NamingModule(file, entry, found)) {
      result.diagnostics.Add(diagnostic);
    }
  }
  return result;
}

ParseResult CheckKeepingModules(const ModuleFile& file,
                                const CheckOptions& options) {
  return ForEachEntry(file, options.max_errors,
                      [&](const ModuleFile::Entry& entry) {
                        return CheckKeepingModules(file, entry, options);
                      });
}

}  // namespace internal
}  // namespace hlo
