// Recognises files that are not HLO text at all.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/base/utf8.h"
#include "hlo/parser/internal/embedded_text.h"
#include "hlo/parser/internal/line_forms.h"

namespace hlo::internal {
namespace {

struct FileSignature {
  std::string_view start;
  std::string_view advice;
};

constexpr std::string_view kWideTextAdvice =
    "it is UTF-16 or UTF-32; save it as UTF-8";
constexpr std::string_view kArchiveAdvice =
    "it is compressed or an archive; unpack it first";

constexpr FileSignature kBinarySignatures[] = {
    {"\xFF\xFE", kWideTextAdvice},
    {"\xFE\xFF", kWideTextAdvice},
    {{"\0\0\xFE\xFF", 4}, kWideTextAdvice},
    {"\x1F\x8B", "it is compressed with gzip; unpack it first"},
    {"PK\x03\x04", kArchiveAdvice},
    {"\xFD\x37zXZ", kArchiveAdvice},
    {"\x28\xB5\x2F\xFD", kArchiveAdvice},
    {"BZh91AY", kArchiveAdvice},
    {"ML\xEFR", "it is StableHLO or other MLIR bytecode"},
};

constexpr std::string_view kMlirAdvice =
    "StableHLO or other MLIR; in JAX, as_text(dialect=\"hlo\") gives HLO";
constexpr std::string_view kProtoAdvice =
    "a text proto; dump with --xla_dump_hlo_as_text";
constexpr std::string_view kLlvmAdvice = "LLVM IR";

// How some line of each language starts.
constexpr FileSignature kLanguageSignatures[] = {
    {"module @", kMlirAdvice},
    {"module attributes", kMlirAdvice},
    {"func.func ", kMlirAdvice},
    {"func @", kMlirAdvice},
    {"\"builtin.module\"", kMlirAdvice},
    {"#loc", kMlirAdvice},
    {"%0 = stablehlo.", kMlirAdvice},
    {"entry_computation_name:", kProtoAdvice},
    {"opcode: \"", kProtoAdvice},
    {"; ModuleID", kLlvmAdvice},
    {"target datalayout =", kLlvmAdvice},
    {"target triple =", kLlvmAdvice},
    {"define void @", kLlvmAdvice},
};

Diagnostic WholeFileError(const Source& source, DiagnosticCode code,
                          size_t offset, std::string message) {
  const auto begin = static_cast<uint32_t>(offset);
  return {.code = code,
          .source = source,
          .range = SourceRange{begin, begin + 1},
          .message = std::move(message)};
}

// The first byte of `line` that text would not hold. Strings and comments may
// hold anything, so a parse that failed did not fail on them.
std::optional<size_t> FindBinaryByte(std::string_view line) {
  bool in_string = false;
  for (size_t i = 0; i < line.size(); ++i) {
    const char c = line[i];
    if (c == '"') {
      in_string = !in_string;
    } else if (in_string) {
      if (c == '\\') ++i;
    } else if (line.substr(i).starts_with("//")) {
      break;
    } else if (absl::ascii_iscntrl(c)) {
      // Logs hold escapes, for colour.
      if (!absl::ascii_isspace(c) && c != '\x1B') return i;
    } else if (!absl::ascii_isascii(c)) {
      const size_t size = Utf8CharacterSize(line.substr(i));
      if (size == 0) return i;
      i += size - 1;
    }
  }
  return std::nullopt;
}

std::optional<Diagnostic> DiagnoseBinaryFile(const Source& source) {
  constexpr std::string_view kNotText = "this file is not UTF-8 text: ";
  const std::string_view text = source.text();
  for (const FileSignature& signature : kBinarySignatures) {
    if (text.starts_with(signature.start)) {
      return WholeFileError(source, DiagnosticCode::kNotText, 0,
                            Cat(kNotText, signature.advice));
    }
  }
  for (std::string_view line : SplitLines(text)) {
    if (const std::optional<size_t> column = FindBinaryByte(line)) {
      const auto byte = static_cast<unsigned char>(line[*column]);
      return WholeFileError(
          source, DiagnosticCode::kNotText, &line[*column] - text.data(),
          Cat(kNotText, "it holds the byte 0x",
              absl::StrCat(absl::Hex(byte, absl::kZeroPad2)),
              ", as a binary proto or another encoding would"));
    }
  }
  return std::nullopt;
}

std::optional<Diagnostic> DiagnoseOtherLanguage(const Source& source) {
  std::optional<Diagnostic> found;
  for (std::string_view line : SplitLines(source.text())) {
    line = TrimLine(line.substr(LogPrefixSize(line)));
    // A page may quote another language beside its HLO.
    const LineForm form = FormOfLine(line);
    if (form == LineForm::kHeader || form == LineForm::kHlo) {
      return std::nullopt;
    }
    for (const FileSignature& signature : kLanguageSignatures) {
      if (!found && line.starts_with(signature.start)) {
        found = WholeFileError(
            source, DiagnosticCode::kNotHlo, line.data() - source.text().data(),
            Cat("this is not HLO text but ", signature.advice));
      }
    }
  }
  return found;
}

}  // namespace

std::optional<Diagnostic> DiagnoseForeignFile(const Source& source) {
  if (std::optional<Diagnostic> error = DiagnoseBinaryFile(source)) {
    return error;
  }
  return DiagnoseOtherLanguage(source);
}

}  // namespace hlo::internal
