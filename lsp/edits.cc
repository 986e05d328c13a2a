// The requests that change the text: rename, formatting and quick fixes.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/json_writer.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/ide/checking.h"
#include "hlo/ide/format_loss.h"
#include "hlo/ide/formatting.h"
#include "hlo/ide/renaming.h"
#include "hlo/lsp/document.h"
#include "hlo/lsp/requests.h"
#include "hlo/lsp/text.h"
#include "hlo/lsp/value.h"

namespace hlo::lsp {
namespace {

using internal::JsonWriter;

void WriteTextEdits(const Document& document, absl::Span<const TextEdit> edits,
                    JsonWriter& json) {
  json.BeginArray();
  for (const TextEdit& edit : edits) {
    document.WriteRange(edit.range, json.BeginObject().Key("range"));
    json.Key("newText").String(edit.text).EndObject();
  }
  json.EndArray();
}

void WriteWorkspaceEdit(const Document& document,
                        absl::Span<const TextEdit> edits, JsonWriter& json) {
  json.BeginObject().Key("changes").BeginObject().Key(document.uri());
  WriteTextEdits(document, edits, json);
  json.EndObject().EndObject();
}

// Returns an edit of whole lines, from the first that differs to the last.
TextEdit EditTowards(const Text& text, std::string_view target) {
  const std::string_view old = text.bytes();
  const auto same_start = static_cast<uint32_t>(
      std::ranges::mismatch(old, target).in1 - old.begin());
  // One byte back, in case it is a line break that differs.
  const uint32_t begin =
      text.Line(text.LineOf(std::max<uint32_t>(same_start, 1) - 1)).begin;
  const auto differs = std::mismatch(old.rbegin(), old.rend() - begin,
                                     target.rbegin(), target.rend() - begin);
  const size_t last_break =
      old.find('\n', static_cast<size_t>(old.rend() - differs.first));
  const uint32_t end = last_break == old.npos
                           ? text.size()
                           : static_cast<uint32_t>(last_break + 1);
  target.remove_suffix(old.size() - end);
  return {{begin, end}, std::string(target.substr(begin))};
}

bool WantsQuickFixes(const Value& kinds) {
  return kinds.is_null() ||
         std::ranges::any_of(kinds.Items(), [](const Value& kind) {
           return kind.Text() == "quickfix" || kind.Text() == "";
         });
}

void WriteQuickFix(const Request& request, const Diagnostic& diagnostic,
                   const TextEdit& fix, JsonWriter& json) {
  json.BeginObject().Key("title");
  json.String(internal::Cat("Change to ", internal::Quoted(fix.text)));
  json.Key("kind").String("quickfix").Key("isPreferred").Bool(true);
  WriteDiagnostic(diagnostic, request.document, request.client,
                  json.Key("diagnostics").BeginArray());
  WriteWorkspaceEdit(request.document, {fix}, json.EndArray().Key("edit"));
  json.EndObject();
}

}  // namespace

absl::Status PrepareRename(const Request& request, JsonWriter& result) {
  if (const auto name = request.name())
    request.document.WriteRange(name->range, result);
  return absl::OkStatus();
}

absl::Status Rename(const Request& request, JsonWriter& result) {
  const std::optional<std::string_view> new_name =
      request.params["newName"].Text();
  if (!new_name) return absl::InvalidArgumentError("'newName' is no string");
  const auto name = request.name();
  if (!name) return absl::NotFoundError("there is no name here to rename");
  const absl::StatusOr<std::vector<TextEdit>> edits = internal::RenamingOf(
      request.document.analysis(), *name->definition, *new_name);
  if (!edits.ok())
    return absl::FailedPreconditionError(edits.status().message());
  WriteWorkspaceEdit(request.document, *edits, result);
  return absl::OkStatus();
}

// A text with a syntax error is left alone with no more said, as editors format
// on every save and its diagnostics are in view.
absl::Status Format(const Request& request, JsonWriter& result) {
  const internal::CheckedText& parsed = request.document.analysis();
  if (!parsed.is_parsed_whole || parsed.modules.empty())
    return absl::OkStatus();
  if (const auto loss = internal::LossOutsideModules(parsed)) {
    return absl::FailedPreconditionError(
        internal::Cat("formatting would lose ", *loss));
  }
  std::string printed;
  internal::PrintModulesWithComments(
      parsed, [&](std::string_view piece) { printed += piece; });
  const Text& text = request.document.text();
  printed = internal::SavedLike(text.bytes(), printed);
  std::vector<TextEdit> edits;
  if (printed != text.bytes()) edits.push_back(EditTowards(text, printed));
  WriteTextEdits(request.document, edits, result);
  return absl::OkStatus();
}

// Lists the fixes on whole lines, as the cursor is seldom on the very word.
absl::Status ListQuickFixes(const Request& request, JsonWriter& result) {
  const internal::CheckedText& analysis = request.document.analysis();
  const Text& text = request.document.text();
  const uint32_t begin = text.Line(text.LineOf(request.place.begin)).begin;
  const uint32_t end = text.Line(text.LineOf(request.place.end)).end;
  const bool is_wanted = WantsQuickFixes(request.params["context"]["only"]);
  result.BeginArray();
  for (const Diagnostic& diagnostic : analysis.diagnostics) {
    const std::optional<SourceRange> range = diagnostic.range;
    if (!is_wanted || !range || range->end < begin || range->begin > end)
      continue;
    for (const TextEdit& fix : diagnostic.fixes)
      WriteQuickFix(request, diagnostic, fix, result);
  }
  result.EndArray();
  return absl::OkStatus();
}

}  // namespace hlo::lsp
