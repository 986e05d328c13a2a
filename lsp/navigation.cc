#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "hlo/base/json_writer.h"
#include "hlo/base/source.h"
#include "hlo/ide/symbols.h"
#include "hlo/ir/metadata.h"
#include "hlo/lsp/document.h"
#include "hlo/lsp/requests.h"
#include "hlo/lsp/text.h"
#include "hlo/lsp/uri.h"

namespace hlo::lsp {
namespace {

using internal::JsonWriter;

// The innermost frame that is in a file. Python counts lines from 1 and columns
// from 0.
void GoToProgram(const Request& request, JsonWriter& result) {
  for (const StackFrame& frame :
       internal::FramesAt(*request.map(), request.place.begin)) {
    const std::optional<std::string> uri = UriOfSourceFile(
        frame.file, request.document.uri(), request.client.folders);
    if (!uri) continue;
    const Position start = {std::max(frame.line, 1) - 1,
                            std::max(frame.column, 0)};
    result.BeginArray().BeginObject().Key("uri").String(*uri);
    WriteRange(start, start, result.Key("range"));
    result.EndObject().EndArray();
    return;
  }
}

}  // namespace

absl::Status GoToDefinition(const Request& request, JsonWriter& result) {
  if (const auto name = request.name()) {
    request.document.WriteLocation(name->definition->range(),
                                   result.BeginArray());
    result.EndArray();
  } else if (request.map() != nullptr) {
    GoToProgram(request, result);
  }
  return absl::OkStatus();
}

absl::Status ListReferences(const Request& request, JsonWriter& result) {
  const auto name = request.name();
  if (!name) return absl::OkStatus();
  const bool wants_all =
      request.params["context"]["includeDeclaration"].IsTrue();
  result.BeginArray();
  for (const SourceRange range :
       internal::FindOccurrences(*request.map(), *name->definition)) {
    if (wants_all || range != name->definition->range())
      request.document.WriteLocation(range, result);
  }
  result.EndArray();
  return absl::OkStatus();
}

absl::Status ListHighlights(const Request& request, JsonWriter& result) {
  constexpr int kRead = 2;
  constexpr int kWrite = 3;
  const auto name = request.name();
  if (!name) return absl::OkStatus();
  result.BeginArray();
  for (const SourceRange range :
       internal::FindOccurrences(*request.map(), *name->definition)) {
    request.document.WriteRange(range, result.BeginObject().Key("range"));
    result.Key("kind").Int(range == name->definition->range() ? kWrite : kRead);
    result.EndObject();
  }
  result.EndArray();
  return absl::OkStatus();
}

}  // namespace hlo::lsp
