#include "hlo/lsp/client.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hlo/base/json_writer.h"
#include "hlo/base/version.h"
#include "hlo/lsp/requests.h"
#include "hlo/lsp/text.h"
#include "hlo/lsp/uri.h"
#include "hlo/lsp/value.h"

namespace hlo::lsp {
namespace {

// By Encoding.
constexpr std::string_view kEncodingNames[] = {"utf-8", "utf-16", "utf-32"};

// A client lists them as it prefers them.
Encoding ChooseEncoding(const Value& offers) {
  for (const Value& offer : offers.Items()) {
    const auto* name = std::ranges::find(kEncodingNames, offer.Text());
    if (name != std::end(kEncodingNames))
      return static_cast<Encoding>(name - kEncodingNames);
  }
  return Encoding::kUtf16;
}

std::vector<std::string> WorkspaceFolders(const Value& params) {
  std::vector<std::string> folders;
  const auto add = [&](const Value& uri) {
    if (std::optional<std::string> path = PathOfUri(uri.Text().value_or("")))
      folders.push_back(*path);
  };
  for (const Value& folder : params["workspaceFolders"].Items())
    add(folder["uri"]);
  if (folders.empty()) add(params["rootUri"]);
  return folders;
}

void WriteCapabilities(Encoding encoding, const Value& features,
                       internal::JsonWriter& json) {
  json.BeginObject().Key("positionEncoding");
  json.String(kEncodingNames[static_cast<size_t>(encoding)]);
  json.Key("textDocumentSync").Raw(R"({"openClose":true,"change":2})");
  for (const char* provider :
       {"hoverProvider", "definitionProvider", "referencesProvider",
        "documentHighlightProvider", "documentSymbolProvider",
        "foldingRangeProvider", "documentFormattingProvider",
        "callHierarchyProvider", "inlayHintProvider"}) {
    json.Key(provider).Bool(true);
  }
  // The protocol allows these options only for a client that declares them.
  json.Key("renameProvider")
      .Raw(features["rename"]["prepareSupport"].IsTrue()
               ? R"({"prepareProvider":true})"
               : "true");
  json.Key("codeActionProvider")
      .Raw(features["codeAction"]["codeActionLiteralSupport"].is_null()
               ? "true"
               : R"({"codeActionKinds":["quickfix"]})");
  json.Key("completionProvider").Raw(R"({"triggerCharacters":["%","=","("]})");
  json.Key("semanticTokensProvider").BeginObject();
  WriteTokenLegend(json.Key("legend"));
  json.Key("full").Bool(true).Key("range").Bool(true).EndObject().EndObject();
}

}  // namespace

Client Negotiate(const Value& params, internal::JsonWriter& result) {
  const Value capabilities = params["capabilities"];
  const Value features = capabilities["textDocument"];
  const std::vector<Value> formats = features["hover"]["contentFormat"].Items();
  Client client = {
      .encoding = ChooseEncoding(capabilities["general"]["positionEncodings"]),
      .reads_markdown = formats.empty() || formats[0].Text() == "markdown",
      .nests_symbols =
          features["documentSymbol"]["hierarchicalDocumentSymbolSupport"]
              .IsTrue(),
      .shows_related_information =
          features["publishDiagnostics"]["relatedInformation"].IsTrue(),
      .folders = WorkspaceFolders(params)};
  WriteCapabilities(client.encoding, features,
                    result.BeginObject().Key("capabilities"));
  result.Key("serverInfo").BeginObject().Key("name").String("hlo");
  result.Key("version").String(kVersion).EndObject().EndObject();
  return client;
}

}  // namespace hlo::lsp
