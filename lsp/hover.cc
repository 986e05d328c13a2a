#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "hlo/base/json_writer.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/ide/in_words/in_words.h"
#include "hlo/ide/symbols.h"
#include "hlo/ir/metadata.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/lsp/markup.h"
#include "hlo/lsp/requests.h"
#include "hlo/lsp/text.h"
#include "hlo/lsp/uri.h"
#include "hlo/parser/parser.h"
#include "hlo/parser/source_map/source_map.h"
#include "hlo/shape/explain.h"

namespace hlo::lsp {
namespace {

using internal::Cat;
using internal::Facts;

class HoverWriter {
 public:
  explicit HoverWriter(const Request& request)
      : request_(request),
        map_(*request.map()),
        markup_(request.client.reads_markdown) {}

  // Returns the range that the text is about.
  SourceRange Write() {
    if (const auto name = request_.name()) {
      WriteDefinition(*name->definition);
      return name->range;
    }
    const SourceNode* node = map_.At(request_.place.begin);
    if (node == nullptr) return {};
    WritePart(*node);
    if (node->kind() != SourceNode::Kind::kFrameTables) return node->range();
    const Text& text = request_.document.text();
    return text.Line(text.LineOf(request_.place.begin));
  }

  const std::string& text() const { return markup_.text(); }

 private:
  void WriteDefinition(const SourceNode& name) {
    markup_.AddCode("hlo", internal::DefinitionInFull(map_, name));
    Facts facts;
    const std::optional<Instruction> blamed =
        internal::ExplainDefinition(request_.document.analysis(), name, facts);
    blamed ? WriteOrigin(*blamed, facts) : markup_.AddTable(facts);
  }

  void WritePart(const SourceNode& node) {
    const std::optional<Instruction> owner =
        node.parent() ? node.parent()->instruction() : std::nullopt;
    Facts facts;
    if (node.kind() == SourceNode::Kind::kShape) {
      const auto shape = ParseShape(internal::ParsedText(map_, node.range()));
      if (shape.ok())
        markup_.AddCode("text", ExplainShape(*shape).value_or(""));
    } else if (node.kind() == SourceNode::Kind::kOpcode) {
      internal::ExplainOpcode(internal::ParsedText(map_, node.range()), facts);
    } else if (node.kind() == SourceNode::Kind::kMetadata && owner) {
      return WriteOrigin(*owner, facts);
    } else if (node.kind() == SourceNode::Kind::kAttribute) {
      internal::ExplainAttribute(node, facts);
    }
    markup_.AddTable(facts);
    WriteFrames(internal::FramesAt(map_, request_.place.begin));
  }

  void WriteOrigin(Instruction instruction, Facts& facts) {
    if (!instruction.op_name().empty())
      facts.push_back({"op_name", std::string(instruction.op_name())});
    markup_.AddTable(facts);
    WriteFrames(instruction.stack_frames());
  }

  void WriteFrames(const std::vector<StackFrame>& frames) {
    constexpr size_t kMostFrames = 16;
    for (size_t i = 0; i < std::min(frames.size(), kMostFrames); ++i) {
      const StackFrame& frame = frames[i];
      std::optional<std::string> uri = UriOfSourceFile(
          frame.file, request_.document.uri(), request_.client.folders);
      if (uri && frame.line > 0) internal::Append(&*uri, "#L", frame.line);
      markup_.AddLink(
          Cat(frame.file, frame.line > 0 ? Cat(":", frame.line) : ""), uri,
          frame.function);
    }
    if (frames.size() > kMostFrames)
      markup_.AddLink(Cat(frames.size() - kMostFrames, " more"), {}, "");
  }

  const Request& request_;
  const SourceMap& map_;
  Markup markup_;
};

}  // namespace

absl::Status Hover(const Request& request, internal::JsonWriter& result) {
  if (request.map() == nullptr) return absl::OkStatus();
  HoverWriter writer(request);
  const SourceRange range = writer.Write();
  if (writer.text().empty()) return absl::OkStatus();
  result.BeginObject().Key("contents").BeginObject().Key("kind");
  result.String(request.client.reads_markdown ? "markdown" : "plaintext");
  result.Key("value").String(writer.text()).EndObject();
  request.document.WriteRange(range, result.Key("range"));
  result.EndObject();
  return absl::OkStatus();
}

}  // namespace hlo::lsp
