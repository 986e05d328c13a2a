#include "hlo/stablehlo/stablehlo.h"

#include <optional>
#include <utility>

#include "hlo/base/diagnostic.h"
#include "hlo/stablehlo/internal/landmarks.h"
#include "hlo/stablehlo/internal/lexer.h"
#include "hlo/stablehlo/internal/parser.h"
#include "hlo/stablehlo/internal/translator.h"

namespace hlo {
namespace internal::stablehlo {
namespace {

// `text` is the source, or a copy with other text blanked.
ParseResult ReadUnits(const Source& source, const Source& text,
                      const StablehloOptions& options) {
  Faults faults(source, text);
  if (IsBytecode(text.text())) {
    faults.Fail(DiagnosticCode::kNotText, text.text().substr(0, 1),
                "this is MLIR's bytecode, not text; `stablehlo-translate "
                "--deserialize` gives the text, and so does mlir_module() of a "
                "jax.export.Exported");
  }
  ParseResult result;
  Parser parser(faults, options.parse.partial && !options.parse.strict);
  while (const std::optional<Unit> unit = parser.ParseUnit()) {
    if (std::optional<Module> module =
            Translator(parser, faults, options).Translate(*unit, source, text))
      result.modules.push_back(*std::move(module));
  }
  if (result.modules.empty())
    faults.Fail(DiagnosticCode::kNotHlo, text.text().substr(0, 0),
                "there is no operation in this text");
  result.diagnostics = std::move(faults).Take();
  return result;
}

}  // namespace
}  // namespace internal::stablehlo

// Clean text is the common case, so only a failure asks what else it might be.
ParseResult ParseStablehlo(const Source& source,
                           const StablehloOptions& options) {
  using internal::stablehlo::ReadUnits;
  const Source padded = source.text().empty() ? *Source::FromText(" ") : source;
  ParseResult result = ReadUnits(source, padded, options);
  if (result.ok() || options.parse.strict ||
      internal::stablehlo::IsBytecode(source.text()))
    return result;
  const std::optional<internal::EmbeddedText> embedded =
      internal::stablehlo::FindAmongOtherText(source);
  if (!embedded) return result;
  result = ReadUnits(source, *Source::FromText(embedded->text), options);
  for (const Module& module : result.modules)
    internal::Access::Data(module).is_unescaped =
        embedded->passages[0].is_unescaped;
  const Diagnostics found = std::exchange(result.diagnostics, {});
  for (const Diagnostic& warning : embedded->warnings)
    result.diagnostics.Add(warning);
  for (const Diagnostic& diagnostic : found) result.diagnostics.Add(diagnostic);
  return result;
}

}  // namespace hlo
