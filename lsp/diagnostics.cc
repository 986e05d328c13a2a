#include <cstdint>
#include <string>

#include "hlo/base/diagnostic.h"
#include "hlo/base/json_writer.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/ir/module.h"
#include "hlo/lint/lint.h"
#include "hlo/lsp/client.h"
#include "hlo/lsp/document.h"
#include "hlo/lsp/requests.h"

namespace hlo::lsp {

void WriteDiagnostic(const Diagnostic& diagnostic, const Document& document,
                     const Client& client, internal::JsonWriter& json) {
  document.WriteRange(diagnostic.range.value_or(SourceRange()),
                      json.BeginObject().Key("range"));
  json.Key("severity").Int(diagnostic.severity == Severity::kError ? 1 : 2);
  json.Key("code").String(DiagnosticCodeName(diagnostic.code));
  json.Key("source").String("hlo");
  std::string message = diagnostic.message;
  json.Key("relatedInformation").BeginArray();
  for (const Diagnostic::Note& note : diagnostic.notes) {
    if (!note.range) {
      internal::Append(&message, "\nnote: ", note.message);
      continue;
    }
    if (!client.shows_related_information) {
      internal::Append(&message, "\nline ",
                       document.text().LineOf(note.range->begin) + 1, ": ",
                       note.message);
    }
    document.WriteLocation(*note.range, json.BeginObject().Key("location"));
    json.Key("message").String(note.message).EndObject();
  }
  json.EndArray().Key("message").String(message).EndObject();
}

void WriteHints(Document& document, internal::JsonWriter& json) {
  constexpr int kHint = 4;
  // On a larger module, the analyses would hold up typing.
  constexpr int64_t kMostInstructions = 50'000;
  if (!document.analysis().ok()) return;
  for (const Module& module : document.analysis().modules) {
    if (module.instruction_count() > kMostInstructions) continue;
    for (const Finding& finding : Lint(module).findings) {
      document.WriteRange(finding.range.value_or(SourceRange()),
                          json.BeginObject().Key("range"));
      json.Key("severity")
          .Int(kHint)
          .Key("code")
          .String(finding.rule->code)
          .Key("source")
          .String("hlo");
      json.Key("message")
          .String(internal::Cat(finding.AtStake(), ": ", finding.message, ". ",
                                finding.rule->advice))
          .EndObject();
    }
  }
}

}  // namespace hlo::lsp
