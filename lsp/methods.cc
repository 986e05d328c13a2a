#include "hlo/lsp/methods.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/base/json_writer.h"
#include "hlo/base/source.h"
#include "hlo/lsp/client.h"
#include "hlo/lsp/document.h"
#include "hlo/lsp/requests.h"
#include "hlo/lsp/value.h"

namespace hlo::lsp {
namespace {

using Place = Method::Place;

constexpr Method kMethods[] = {
    {"textDocument/definition", Place::kPosition, GoToDefinition},
    {"textDocument/references", Place::kPosition, ListReferences},
    {"textDocument/documentHighlight", Place::kPosition, ListHighlights},
    {"textDocument/hover", Place::kPosition, Hover},
    {"textDocument/completion", Place::kPosition, Complete},
    {"textDocument/documentSymbol", Place::kDocument, ListSymbols},
    {"textDocument/foldingRange", Place::kDocument, ListFolds},
    {"textDocument/semanticTokens/full", Place::kDocument, ListSemanticTokens},
    {"textDocument/semanticTokens/range", Place::kRange, ListSemanticTokens},
    {"textDocument/inlayHint", Place::kRange, ListInlayHints},
    {"textDocument/prepareRename", Place::kPosition, PrepareRename},
    {"textDocument/rename", Place::kPosition, Rename},
    {"textDocument/formatting", Place::kDocument, Format},
    {"textDocument/codeAction", Place::kRange, ListQuickFixes},
    {"textDocument/prepareCallHierarchy", Place::kPosition,
     PrepareCallHierarchy},
    {"callHierarchy/incomingCalls", Place::kCallItem, ListIncomingCalls},
    {"callHierarchy/outgoingCalls", Place::kCallItem, ListOutgoingCalls},
};

absl::StatusOr<SourceRange> ReadPlace(Place place, const Value& params,
                                      const Document& document) {
  if (place == Place::kDocument) return SourceRange{0, document.text().size()};
  if (place == Place::kRange) return document.ReadRange(params["range"]);
  if (place == Place::kCallItem)
    return document.ReadRange(params["item"]["selectionRange"]);
  const absl::StatusOr<uint32_t> at = document.ReadPosition(params["position"]);
  if (!at.ok()) return at.status();
  return SourceRange{*at, *at};
}

}  // namespace

std::string_view Method::UriIn(const Value& params) const {
  const char* holder = place == Place::kCallItem ? "item" : "textDocument";
  return params[holder]["uri"].Text().value_or("");
}

absl::StatusOr<std::string> Method::Answer(const Value& params,
                                           Document& document,
                                           const Client& client) const {
  const absl::StatusOr<SourceRange> range = ReadPlace(place, params, document);
  if (!range.ok()) return range.status();
  std::string result;
  internal::JsonWriter json(&result);
  absl::Status status = handle({client, document, params, *range}, json);
  if (!status.ok()) return status;
  if (result.empty()) json.Null();
  return result;
}

const Method* FindMethod(std::string_view name) {
  const Method* found = std::ranges::find(kMethods, name, &Method::name);
  return found == std::end(kMethods) ? nullptr : found;
}

}  // namespace hlo::lsp
