// The requests that change the text: rename, formatting and quick fixes.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/json_writer.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/ide/check_lines.h"
#include "hlo/ide/format_loss.h"
#include "hlo/lsp/internal/document.h"
#include "hlo/lsp/internal/requests.h"
#include "hlo/lsp/internal/text.h"
#include "hlo/lsp/internal/value.h"
#include "hlo/parser/source_map/internal/symbols.h"
#include "hlo/printer/as_written/internal/whole_file.h"
#include "hlo/verifier/editing/editing.h"

namespace hlo::lsp {
namespace {

using internal::Fix;
using internal::JsonWriter;

void WriteTextEdits(const Document& document, absl::Span<const Fix> edits,
                    JsonWriter& json) {
  json.BeginArray();
  for (const Fix& edit : edits) {
    document.WriteRange(edit.range, json.BeginObject().Key("range"));
    json.Key("newText").String(edit.text).EndObject();
  }
  json.EndArray();
}

void WriteWorkspaceEdit(const Document& document, absl::Span<const Fix> edits,
                        JsonWriter& json) {
  json.BeginObject().Key("changes").BeginObject().Key(document.uri());
  WriteTextEdits(document, edits, json);
  json.EndObject().EndObject();
}

// Whole lines, from the first that differs to the last.
Fix EditTowards(const Text& text, std::string_view target) {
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

void AddCheckLines(const Request& request, const SourceNode& definition,
                   std::string_view name, std::vector<Fix>& edits) {
  std::optional<internal::NamedPart> part = definition.instruction();
  if (!part) part = definition.computation();
  if (!part) return;
  for (Fix& line : internal::CheckLinesAfterRenaming(
                       request.document.analysis().parsed.source_maps, *part,
                       name.substr(name.starts_with('%') ? 1 : 0))
                       .edits) {
    edits.push_back(std::move(line));
  }
}

bool WantsQuickFixes(const Value& kinds) {
  return kinds.is_null() ||
         std::ranges::any_of(kinds.Items(), [](const Value& kind) {
           return kind.Text() == "quickfix" || kind.Text() == "";
         });
}

void WriteQuickFix(const Request& request, const Diagnostic& diagnostic,
                   const Fix& fix, JsonWriter& json) {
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
  absl::StatusOr<std::vector<Fix>> edits =
      internal::RenamingOf(*request.map(), *name->definition, *new_name);
  if (!edits.ok())
    return absl::FailedPreconditionError(edits.status().message());
  if (!edits->empty())
    AddCheckLines(request, *name->definition, *new_name, *edits);
  WriteWorkspaceEdit(request.document, *edits, result);
  return absl::OkStatus();
}

// A text with a syntax error is left alone with no more said, as editors format
// on every save and its diagnostics are in view.
absl::Status Format(const Request& request, JsonWriter& result) {
  const internal::CheckedText& parsed = request.document.analysis().parsed;
  if (!parsed.is_parsed_whole || parsed.modules.empty())
    return absl::OkStatus();
  if (const auto loss = internal::LossOutsideModules(parsed)) {
    return absl::FailedPreconditionError(
        internal::Cat("formatting would lose ", *loss));
  }
  std::string printed;
  for (size_t i = 0; i < parsed.modules.size(); ++i) {
    printed += internal::FormatInFile(parsed.modules[i], parsed.source_maps[i],
                                      i == 0);
  }
  const Text& text = request.document.text();
  printed = internal::SavedLike(text.bytes(), printed);
  std::vector<Fix> edits;
  if (printed != text.bytes()) edits.push_back(EditTowards(text, printed));
  WriteTextEdits(request.document, edits, result);
  return absl::OkStatus();
}

// Those of whole lines, as the cursor is seldom on the very word.
absl::Status ListQuickFixes(const Request& request, JsonWriter& result) {
  const Analysis& analysis = request.document.analysis();
  const Text& text = request.document.text();
  const uint32_t begin = text.Line(text.LineOf(request.place.begin)).begin;
  const uint32_t end = text.Line(text.LineOf(request.place.end)).end;
  const bool is_wanted = WantsQuickFixes(request.params["context"]["only"]) &&
                         request.map() != nullptr;
  result.BeginArray();
  for (const Diagnostic& diagnostic : analysis.parsed.diagnostics) {
    const std::optional<SourceRange> range = diagnostic.range;
    if (!is_wanted || !range || range->end < begin || range->begin > end)
      continue;
    if (const auto fix =
            internal::FixFor(diagnostic, *analysis.MapAt(range->begin))) {
      WriteQuickFix(request, diagnostic, *fix, result);
    }
  }
  result.EndArray();
  return absl::OkStatus();
}

}  // namespace hlo::lsp
