// The requests about a document. Each is defined in the file named above it.

#ifndef HLO_LSP_REQUESTS_H_
#define HLO_LSP_REQUESTS_H_

#include <optional>

#include "absl/status/status.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/json_writer.h"
#include "hlo/base/source.h"
#include "hlo/ide/symbols.h"
#include "hlo/lsp/client.h"
#include "hlo/lsp/document.h"
#include "hlo/lsp/value.h"
#include "hlo/parser/source_map/source_map.h"

namespace hlo::lsp {

struct Request {
  // Of the module at the start of `place`; null if there is no module.
  const SourceMap* map() const {
    return document.analysis().MapAt(place.begin);
  }
  std::optional<internal::NameAtCursor> name() const {
    return map() ? internal::FindName(*map(), place.begin) : std::nullopt;
  }

  const Client& client;
  Document& document;  // Checked.
  const Value& params;
  // The position or range that is asked about, or else the whole text.
  SourceRange place;
};

// Writes the result, or nothing for null. InvalidArgument is a fault of the
// message; any other error is a refusal, for the user to read.
using Handler = absl::Status(const Request& request,
                             internal::JsonWriter& result);

// navigation.cc
Handler GoToDefinition, ListReferences, ListHighlights;
// call_hierarchy.cc
Handler PrepareCallHierarchy, ListIncomingCalls, ListOutgoingCalls;
// hover.cc
Handler Hover;
// outline.cc
Handler ListSymbols, ListFolds;
// decorations.cc
Handler ListSemanticTokens, ListInlayHints;
void WriteTokenLegend(internal::JsonWriter& json);
// completion.cc
Handler Complete;
// edits.cc
Handler PrepareRename, Rename, Format, ListQuickFixes;

// diagnostics.cc
void WriteDiagnostic(const Diagnostic& diagnostic, const Document& document,
                     const Client& client, internal::JsonWriter& json);

// Writes what `hlo lint` finds in a text with no errors, as hints.
void WriteHints(Document& document, internal::JsonWriter& json);

// outline.cc: the members that a DocumentSymbol and a CallHierarchyItem share.
// `node` is a header, or an instruction or a computation with a name.
void WriteSymbolFields(const SourceMap& map, const SourceNode& node,
                       SourceRange range, const Document& document,
                       internal::JsonWriter& json);

}  // namespace hlo::lsp

#endif  // HLO_LSP_REQUESTS_H_
