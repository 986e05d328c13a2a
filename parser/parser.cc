// The entry points for whole files.

#include "hlo/parser/parser.h"

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/module.h"
#include "hlo/lexer/lexer.h"
#include "hlo/parser/internal/embedded_text.h"
#include "hlo/parser/internal/module_parser.h"
#include "hlo/parser/internal/reader.h"
#include "hlo/parser/internal/shape_parser.h"

namespace hlo {
namespace internal {
namespace {

bool AtLoneInstruction(Lexer lexer) {
  if (AtShape(lexer) || lexer.PeekWord() == "ROOT") return true;
  const std::string_view name = lexer.PeekName();
  if (name.empty()) return false;
  lexer.Consume(name);
  return lexer.At('=');
}

void AddModule(std::unique_ptr<ModuleData> module, ParseResult& result) {
  if (module != nullptr)
    result.modules.push_back(Access::Own(std::move(module)));
}

// Reads `text`, which is `source` or a cleaned copy of it.
ParseResult ReadModules(const Source& text, const Source& source,
                        const ParseOptions& options,
                        bool takes_shortcuts = true) {
  Reader reader(text, source, options);
  reader.set_takes_shortcuts(takes_shortcuts);
  ParseResult result;
  if (AtLoneInstruction(reader)) {
    AddModule(ModuleParser(reader, text).ReadLoneInstruction(), result);
  } else {
    do {
      if (options.strict && !result.modules.empty()) {
        reader.Fail(DiagnosticCode::kSyntax, reader.Peek().text,
                    "a second module starts here, and XLA reads only one");
        break;
      }
      AddModule(ModuleParser(reader, text).ReadModule(), result);
    } while (!reader.AtEnd() && !reader.has_given_up());
  }
  result.diagnostics = reader.TakeDiagnostics();
  return result;
}

ParseResult ReadEmbedded(const EmbeddedText& embedded, const Source& source,
                         const ParseOptions& options) {
  // No larger than `source`.
  ParseResult result =
      ReadModules(*Source::FromText(embedded.text), source, options);
  Diagnostics all;
  for (const Diagnostic& warning : embedded.warnings) all.Add(warning);
  for (const Diagnostic& diagnostic : result.diagnostics) all.Add(diagnostic);
  result.diagnostics = std::move(all);
  return result;
}

absl::StatusOr<Module> OnlyModule(ParseResult result) {
  if (!result.ok()) return result.diagnostics.ToStatus();
  if (result.modules.size() != 1) {
    return absl::InvalidArgumentError(
        Cat("the text holds ", result.modules.size(),
            " modules; Parse() returns them all"));
  }
  return std::move(result.modules[0]);
}

}  // namespace

ParseResult ParsePlainText(const Source& source, const ParseOptions& options,
                           bool takes_shortcuts) {
  return ReadModules(source, source, options, takes_shortcuts);
}

// Clean text is the common case, so only a failure asks what else it might be.
ParseResult ParseKeepingDamagedModules(const Source& source,
                                       const ParseOptions& options) {
  ParseResult result = ReadModules(source, source, options);
  if (result.ok()) return result;
  if (std::optional<Diagnostic> foreign = DiagnoseForeignFile(source)) {
    result = {};
    result.diagnostics.Add(*std::move(foreign));
  } else if (!options.strict) {
    if (const std::optional<EmbeddedText> embedded = FindEmbeddedText(source)) {
      result = {};
      result = ReadEmbedded(*embedded, source, options);
    }
  }
  return result;
}

}  // namespace internal

ParseResult Parse(const Source& source, const ParseOptions& options) {
  ParseResult result = internal::ParseKeepingDamagedModules(source, options);
  std::erase_if(result.modules, [](const Module& module) {
    return internal::Access::Data(module).is_damaged;
  });
  return result;
}

absl::StatusOr<Module> ParseModule(std::string_view text,
                                   const ParseOptions& options) {
  const absl::StatusOr<Source> source = Source::FromText(text);
  if (!source.ok()) return source.status();
  return internal::OnlyModule(Parse(*source, options));
}

absl::StatusOr<Module> ParseInstruction(std::string_view text,
                                        const ParseOptions& options) {
  const absl::StatusOr<Source> source = Source::FromText(text);
  if (!source.ok()) return source.status();
  internal::Reader reader(*source, *source, options);
  ParseResult result;
  internal::AddModule(
      internal::ModuleParser(reader, *source).ReadLoneInstruction(), result);
  result.diagnostics = reader.TakeDiagnostics();
  return internal::OnlyModule(std::move(result));
}

}  // namespace hlo
