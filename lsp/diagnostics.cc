#include <string>

#include "hlo/base/diagnostic.h"
#include "hlo/base/json_writer.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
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

}  // namespace hlo::lsp
