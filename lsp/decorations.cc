// What an editor paints on the text: semantic tokens and inlay hints.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string_view>

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "hlo/base/json_writer.h"
#include "hlo/base/source.h"
#include "hlo/ide/checking.h"
#include "hlo/ide/highlight.h"
#include "hlo/ide/symbols.h"
#include "hlo/lsp/document.h"
#include "hlo/lsp/requests.h"
#include "hlo/lsp/text.h"
#include "hlo/parser/source_map/source_map.h"
#include "hlo/shape/brief_text.h"
#include "hlo/shape/shape.h"

namespace hlo::lsp {
namespace {

using internal::JsonWriter;
using internal::RoledToken;
using internal::TokenRole;

// By TokenRole, from the second on.
constexpr std::string_view kTokenTypes[] = {
    "comment",  "keyword",  "operator",   "type",   "variable",
    "function", "property", "enumMember", "number", "string"};
static_assert(std::size(kTokenTypes) ==
              static_cast<size_t>(TokenRole::kString));

// Returns the part of `place` that is the module's, from the start of a
// statement.
std::optional<SourceRange> PartIn(const SourceMap& map, SourceRange place) {
  const SourceRange extent = map.extent();
  if (extent.end <= place.begin || extent.begin >= place.end)
    return std::nullopt;
  const SourceNode* first = internal::StatementBefore(map, place.begin);
  return SourceRange{first == nullptr ? extent.begin : first->range().begin,
                     std::min(extent.end, place.end)};
}

// Each token is five numbers, and its place is relative to the last.
class TokenEncoder {
 public:
  TokenEncoder(const Request& request, JsonWriter& json)
      : text_(request.document.text()), place_(request.place), json_(json) {}

  // `map` is null if there is none.
  void Add(const Source& source, SourceRange range, const SourceMap* map) {
    internal::ForEachToken(source, range, [&](const RoledToken& token) {
      if (token.role == TokenRole::kPlain) return;
      const bool is_name = token.role == TokenRole::kInstruction ||
                           token.role == TokenRole::kComputation;
      const SourceNode* node =
          is_name && map ? map->At(token.range.end - 1) : nullptr;
      Add(token, node && node->kind() == SourceNode::Kind::kDefinition);
    });
  }

 private:
  // Not every client takes a token of several lines.
  void Add(const RoledToken& token, bool is_definition) {
    const uint32_t last_line = text_.LineOf(token.range.end);
    for (uint32_t line = text_.LineOf(token.range.begin); line <= last_line;
         ++line) {
      const uint32_t begin =
          std::max(token.range.begin, text_.Line(line).begin);
      const uint32_t end = std::min(token.range.end, text_.Line(line).end);
      if (begin >= end || end <= place_.begin || begin >= place_.end) continue;
      // A string that is never closed runs on into the next module.
      if (begin < last_end_) continue;
      const Position start = text_.PositionOf(begin);
      json_.Int(start.line - last_.line);
      json_.Int(start.character -
                (start.line == last_.line ? last_.character : 0));
      json_.Int(text_.PositionOf(end).character - start.character);
      json_.Int(static_cast<int>(token.role) - 1).Int(is_definition ? 1 : 0);
      last_ = start;
      last_end_ = end;
    }
  }

  const Text& text_;
  const SourceRange place_;
  JsonWriter& json_;
  Position last_;
  uint32_t last_end_ = 0;
};

void WriteHint(const Request& request, const SourceNode& node,
               JsonWriter& json) {
  constexpr int kTypeHint = 1;
  const Shape* shape = internal::UnwrittenShapeAt(node);
  if (shape == nullptr) return;
  WritePosition(request.document.text().PositionOf(node.range().begin),
                json.BeginObject().Key("position"));
  json.Key("label").String(internal::BriefShapeText(*shape));
  json.Key("kind").Int(kTypeHint).Key("paddingRight").Bool(true).EndObject();
}

}  // namespace

void WriteTokenLegend(JsonWriter& json) {
  json.BeginObject().Key("tokenTypes").BeginArray();
  for (const std::string_view type : kTokenTypes) json.String(type);
  json.EndArray().Key("tokenModifiers").Raw(R"(["declaration"])").EndObject();
}

absl::Status ListSemanticTokens(const Request& request, JsonWriter& result) {
  const internal::CheckedText& analysis = request.document.analysis();
  TokenEncoder encoder(request, result.BeginObject().Key("data").BeginArray());
  if (analysis.source_maps.empty())
    encoder.Add(analysis.source, {0, request.place.end}, nullptr);
  for (const SourceMap& map : analysis.source_maps) {
    if (const std::optional<SourceRange> part = PartIn(map, request.place))
      encoder.Add(internal::ParsedSource(map), *part, &map);
  }
  result.EndArray().EndObject();
  return absl::OkStatus();
}

absl::Status ListInlayHints(const Request& request, JsonWriter& result) {
  result.BeginArray();
  for (const SourceMap& map : request.document.analysis().source_maps) {
    const absl::Span<const SourceNode> nodes = map.nodes();
    const SourceNode* node = std::ranges::lower_bound(
        nodes, request.place.begin, {},
        [](const SourceNode& each) { return each.range().begin; });
    for (; node != nodes.end() && node->range().begin < request.place.end;
         ++node) {
      WriteHint(request, *node, result);
    }
  }
  result.EndArray();
  return absl::OkStatus();
}

}  // namespace hlo::lsp
