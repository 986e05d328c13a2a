// The items are a module's own computations. One that is written inline counts
// as a part of its caller.

#include <map>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "hlo/base/json_writer.h"
#include "hlo/base/source.h"
#include "hlo/ide/symbols.h"
#include "hlo/lsp/document.h"
#include "hlo/lsp/requests.h"
#include "hlo/parser/source_map/source_map.h"

namespace hlo::lsp {
namespace {

using internal::JsonWriter;

// The places of calls, by the computation at their other end. Nodes lie in the
// order of the text.
using Calls = std::map<const SourceNode*, std::vector<SourceRange>>;

// The computation that is named at the request's place, or else is around it.
const SourceNode* ComputationAt(const Request& request) {
  if (request.map() == nullptr) return nullptr;
  const auto name = request.name();
  const SourceNode* computation = internal::OuterComputation(
      name ? name->definition : request.map()->At(request.place.begin));
  return internal::DefinitionIn(computation) ? computation : nullptr;
}

void WriteCallItem(const Request& request, const SourceNode& computation,
                   JsonWriter& json) {
  json.BeginObject().Key("uri").String(request.document.uri());
  WriteSymbolFields(*request.map(), computation, computation.range(),
                    request.document, json);
  json.EndObject();
}

void WriteCalls(const Request& request, const Calls& calls,
                std::string_view key, JsonWriter& json) {
  json.BeginArray();
  for (const auto& [computation, ranges] : calls) {
    if (internal::DefinitionIn(computation) == nullptr) continue;
    WriteCallItem(request, *computation, json.BeginObject().Key(key));
    json.Key("fromRanges").BeginArray();
    for (const SourceRange range : ranges)
      request.document.WriteRange(range, json);
    json.EndArray().EndObject();
  }
  json.EndArray();
}

}  // namespace

absl::Status PrepareCallHierarchy(const Request& request, JsonWriter& result) {
  if (const SourceNode* computation = ComputationAt(request)) {
    WriteCallItem(request, *computation, result.BeginArray());
    result.EndArray();
  }
  return absl::OkStatus();
}

absl::Status ListIncomingCalls(const Request& request, JsonWriter& result) {
  const SourceNode* name = internal::DefinitionIn(ComputationAt(request));
  if (name == nullptr) return absl::OkStatus();
  const SourceMap& map = *request.map();
  Calls calls;
  for (const SourceRange use : internal::FindOccurrences(map, *name)) {
    if (use != name->range())
      calls[internal::OuterComputation(map.At(use.begin))].push_back(use);
  }
  WriteCalls(request, calls, "from", result);
  return absl::OkStatus();
}

absl::Status ListOutgoingCalls(const Request& request, JsonWriter& result) {
  const SourceNode* caller = ComputationAt(request);
  if (caller == nullptr) return absl::OkStatus();
  Calls calls;
  for (const SourceNode& node : caller->descendants()) {
    if (node.kind() == SourceNode::Kind::kUse && node.computation())
      calls[request.map()->NodeOf(*node.computation())].push_back(node.range());
  }
  WriteCalls(request, calls, "to", result);
  return absl::OkStatus();
}

}  // namespace hlo::lsp
