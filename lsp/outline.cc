// The outline, and what can be folded.

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "hlo/base/json_writer.h"
#include "hlo/base/source.h"
#include "hlo/ide/in_words/in_words.h"
#include "hlo/ide/symbols.h"
#include "hlo/ir/module.h"
#include "hlo/lsp/document.h"
#include "hlo/lsp/requests.h"
#include "hlo/lsp/text.h"
#include "hlo/parser/parser.h"
#include "hlo/parser/source_map/source_map.h"

namespace hlo::lsp {
namespace {

using internal::DefinitionIn;
using internal::JsonWriter;

// A larger file's outline has only its computations. Editors ask for it after
// every edit, and draw all of it.
constexpr size_t kMostInstructionsOutlined = 20000;

// The protocol's SymbolKind: a variable, a function or a module.
int SymbolKindOf(const SourceNode& node) {
  if (node.kind() == SourceNode::Kind::kInstruction) return 13;
  return node.kind() == SourceNode::Kind::kComputation ? 12 : 2;
}

std::string_view NameOfSymbol(const SourceMap& map, const SourceNode& node) {
  return internal::ParsedText(map, DefinitionIn(&node)->range());
}

// From its first node to its last.
SourceRange RangeOfModule(const std::vector<const SourceNode*>& top) {
  return {top.front()->range().begin, top.back()->range().end};
}

class Outliner {
 public:
  Outliner(const Request& request, JsonWriter& json)
      : request_(request), json_(json) {}

  void Write() {
    const ParseResult& parsed = request_.document.analysis();
    size_t instructions = 0;
    for (const Module& module : parsed.modules)
      instructions += module.instruction_id_limit();
    has_instructions_ = instructions <= kMostInstructionsOutlined;
    json_.BeginArray();
    for (const SourceMap& map : parsed.source_maps) {
      const std::vector<const SourceNode*> top = internal::TopNodes(map);
      // One module alone would only add a level.
      if (parsed.modules.size() > 1 && !top.empty() &&
          top[0]->kind() == SourceNode::Kind::kHeader && DefinitionIn(top[0])) {
        WriteSymbol(map, *top[0], RangeOfModule(top), "", top);
      } else {
        WriteSymbols(map, top, "");
      }
    }
    json_.EndArray();
  }

 private:
  void WriteSymbols(const SourceMap& map,
                    const std::vector<const SourceNode*>& nodes,
                    std::string_view container) {
    for (const SourceNode* node : nodes) {
      if (node->kind() == SourceNode::Kind::kHeader || !DefinitionIn(node))
        continue;
      WriteSymbol(map, *node, node->range(), container,
                  has_instructions_ ? internal::InstructionsOf(*node)
                                    : std::vector<const SourceNode*>());
    }
  }

  void WriteSymbol(const SourceMap& map, const SourceNode& node,
                   SourceRange range, std::string_view container,
                   const std::vector<const SourceNode*>& children) {
    const std::string_view name = NameOfSymbol(map, node);
    json_.BeginObject();
    if (request_.client.nests_symbols) {
      WriteSymbolFields(map, node, range, request_.document, json_);
      json_.Key("children").BeginArray();
      WriteSymbols(map, children, name);
      json_.EndArray().EndObject();
      return;
    }
    json_.Key("name").String(name).Key("kind").Int(SymbolKindOf(node));
    request_.document.WriteLocation(range, json_.Key("location"));
    json_.Key("containerName").String(container).EndObject();
    WriteSymbols(map, children, name);
  }

  const Request& request_;
  JsonWriter& json_;
  bool has_instructions_ = true;
};

void WriteFold(const Text& text, SourceRange range, std::string_view kind,
               JsonWriter& json) {
  const uint32_t first = text.LineOf(range.begin);
  uint32_t last = text.LineOf(range.end);
  // A closing brace on a line of its own stays in view.
  const std::string_view end = text.bytes().substr(
      text.Line(last).begin, range.end - text.Line(last).begin);
  if (last > first && end.find_first_not_of(" \t}") == end.npos) --last;
  if (last == first) return;
  json.BeginObject().Key("startLine").Int(first).Key("endLine").Int(last);
  json.Key("kind").String(kind).EndObject();
}

}  // namespace

void WriteSymbolFields(const SourceMap& map, const SourceNode& node,
                       SourceRange range, const Document& document,
                       JsonWriter& json) {
  json.Key("name").String(NameOfSymbol(map, node));
  json.Key("kind").Int(SymbolKindOf(node));
  json.Key("detail").String(internal::DefinitionInBrief(*DefinitionIn(&node)));
  document.WriteRange(DefinitionIn(&node)->range(), json.Key("selectionRange"));
  document.WriteRange(range, json.Key("range"));
}

absl::Status ListSymbols(const Request& request, JsonWriter& result) {
  Outliner(request, result).Write();
  return absl::OkStatus();
}

absl::Status ListFolds(const Request& request, JsonWriter& result) {
  const Text& text = request.document.text();
  const auto& maps = request.document.analysis().source_maps;
  result.BeginArray();
  for (const SourceMap& map : maps) {
    const std::vector<const SourceNode*> top = internal::TopNodes(map);
    if (maps.size() > 1 && !top.empty())
      WriteFold(text, RangeOfModule(top), "region", result);
    for (const SourceNode& node : map.nodes()) {
      if (node.parent() == nullptr ||
          node.parent()->kind() == SourceNode::Kind::kBody) {
        WriteFold(text, node.range(), "region", result);
      }
    }
    for (const SourceComment& comment : map.comments())
      WriteFold(text, comment.range, "comment", result);
  }
  result.EndArray();
  return absl::OkStatus();
}

}  // namespace hlo::lsp
