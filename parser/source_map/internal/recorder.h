// Takes down what the parser reads, and makes a SourceMap of each module.

#ifndef HLO_PARSER_SOURCE_MAP_INTERNAL_RECORDER_H_
#define HLO_PARSER_SOURCE_MAP_INTERNAL_RECORDER_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "hlo/ir/internal/module_data.h"
#include "hlo/parser/source_map/internal/map_data.h"
#include "hlo/parser/source_map/source_map.h"

namespace hlo::internal {

using NodeKind = SourceNode::Kind;

class Recorder {
 public:
  // `text` is the whole of what is read. With the offsets of its `comments`,
  // the maps are sparse.
  Recorder(std::string_view text, std::optional<std::vector<uint32_t>> comments)
      : text_(text),
        is_sparse_(comments.has_value()),
        comments_(std::move(comments).value_or(std::vector<uint32_t>())) {}

  // Whether the instruction at `start` is to be recorded. It is asked in the
  // order of the text.
  bool Wants(const char* start) { return !is_sparse_ || IsNearComment(start); }

  void Reserve(size_t line_count);

  // Returns the node's number. Any order will do, but that of the text, with a
  // parent before its children, saves a sort.
  size_t Add(NodeKind kind, std::string_view text) {
    SourceNode& node = nodes_.emplace_back();
    node.kind_ = kind;
    node.range_ = {OffsetOf(text.data()), OffsetOf(text.data() + text.size())};
    return nodes_.size() - 1;
  }
  template <typename Subject>
  void Add(NodeKind kind, std::string_view text, Subject subject) {
    SetSubject(Add(kind, text), subject);
  }
  // For a node whose end is not known yet.
  size_t Open(NodeKind kind, const char* start) {
    return Add(kind, {start, start});
  }
  void Close(size_t node, const char* end) {
    SourceRange& range = nodes_[node].range_;
    if (OffsetOf(end) > range.begin) range.end = OffsetOf(end);
  }

  void SetSubject(size_t node, InstructionRecord* instruction) {
    nodes_[node].instruction_ = instruction;
    nodes_[node].subject_ = SourceNode::Subject::kInstruction;
  }
  void SetSubject(size_t node, ComputationRecord* computation) {
    nodes_[node].computation_ = computation;
    nodes_[node].subject_ = SourceNode::Subject::kComputation;
  }
  void SetSubject(size_t node, const ShapeRecord* shape) {
    nodes_[node].record_ = shape;
    nodes_[node].subject_ = SourceNode::Subject::kShape;
  }
  void SetSubject(size_t node, Attribute attribute) {
    nodes_[node].record_ = &Access::Record(attribute);
    nodes_[node].subject_ = SourceNode::Subject::kAttribute;
  }

  // Says that strict mode would refuse what stands there.
  void MarkDialect(const char* position) {
    dialect_offsets_.push_back(OffsetOf(position));
  }

  // Ends a module. Null if none could be read.
  void Finish(const ModuleData* module);
  // One for each module that was finished.
  std::vector<SourceMap> TakeMaps();

 private:
  uint32_t OffsetOf(const char* position) const {
    return static_cast<uint32_t>(position - text_.data());
  }
  bool IsNearComment(const char* start);
  void LinkNodes(const ModuleData& module,
                 std::vector<const SourceNode*>& calls);
  void BindToOwner(SourceNode& node, const ModuleData& module);
  void BindParameterNames(SourceNode& signature);
  void SpreadDialectMarks();

  std::string_view text_;
  bool is_sparse_;
  std::vector<uint32_t> comments_;
  // These are of the last instruction that was asked about.
  size_t comments_before_ = 0;
  size_t line_end_ = 0;
  std::vector<SourceNode> nodes_;
  std::vector<uint32_t> dialect_offsets_;
  std::vector<std::shared_ptr<SourceMapData>> maps_;
};

}  // namespace hlo::internal

#endif  // HLO_PARSER_SOURCE_MAP_INTERNAL_RECORDER_H_
