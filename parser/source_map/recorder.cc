#include "hlo/parser/source_map/internal/recorder.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/types/span.h"
#include "hlo/lexer/lexer.h"

namespace hlo::internal {
namespace {

bool ComesFirst(const SourceNode& a, const SourceNode& b) {
  if (a.range().begin != b.range().begin)
    return a.range().begin < b.range().begin;
  return a.range().end > b.range().end;
}

void RememberAsWritten(const ModuleData& module, SourceMapData& map) {
  map.instructions.resize(module.instruction_id_limit);
  map.operands.reserve(size_t{2} * module.instruction_id_limit);
  map.computations.resize(module.computation_id_limit);
  for (const Computation computation : module.computations) {
    const ComputationRecord& parent = Access::Record(computation);
    map.computations[parent.id] = {parent.name.data(), parent.attributes,
                                   parent.root, parent.instructions.size(),
                                   parent.parameters.size()};
    for (const Instruction instruction : parent.instructions.span()) {
      const InstructionRecord& record = Access::Record(instruction);
      map.instructions[record.id] = {record.name_data,
                                     record.shape,
                                     record.attribute_data,
                                     record.metadata_data,
                                     static_cast<uint32_t>(map.operands.size()),
                                     record.operand_count,
                                     record.attribute_count};
      for (const Instruction operand : record.operands())
        map.operands.push_back(operand);
    }
  }
  map.name = module.name.data();
  map.attributes = module.attributes;
  map.frame_count = module.stack_frame_tables.stack_frames.size();
}

}  // namespace

// Memory that is reserved and never touched costs nothing, and growing would
// touch it all twice.
void Recorder::Reserve(size_t line_count) {
  constexpr size_t kNodesOfLongLine = 16;
  constexpr size_t kMostReserved = 1 << 23;
  nodes_.reserve(std::min(line_count * kNodesOfLongLine, kMostReserved));
}

// A comment may belong to the instruction after it, or to one before it whose
// end is not known yet.
bool Recorder::IsNearComment(const char* start) {
  constexpr size_t kLongestFurtherLines = size_t{64} << 10;
  const uint32_t offset = OffsetOf(start);
  const size_t before = comments_before_;
  while (comments_before_ < comments_.size() &&
         comments_[comments_before_] < offset)
    ++comments_before_;
  if (comments_before_ > before) return true;
  if (comments_before_ == comments_.size()) return false;
  if (line_end_ <= offset)
    line_end_ = std::min(text_.find('\n', offset), text_.size());
  return comments_[comments_before_] < line_end_ + kLongestFurtherLines;
}

void Recorder::Finish(const ModuleData* module) {
  if (module != nullptr) {
    auto map = std::make_shared<SourceMapData>();
    LinkNodes(*module, map->calls);
    SpreadDialectMarks();
    map->module = module;
    // After an error, the last module may have been read on into this one.
    if (const uint32_t first = nodes_.empty() ? ~0U : nodes_[0].range_.begin;
        !maps_.empty() && maps_.back()->extent.end > first) {
      maps_.back()->extent.end = first;
      for (SourceNode& node : maps_.back()->nodes) {
        node.range_ = {std::min(node.range_.begin, first),
                       std::min(node.range_.end, first)};
      }
    }
    const uint32_t begin = maps_.empty() ? 0 : maps_.back()->extent.end;
    uint32_t end = begin;
    for (size_t i = 0; i < nodes_.size();
         i += 1 + nodes_[i].descendant_count_) {
      end = std::max(end, nodes_[i].range_.end);
    }
    map->extent = {begin, PastRestOfLine(module->source.text(), end)};
    map->nodes = std::move(nodes_);
    map->is_sparse = is_sparse_;
    map->comments_end =
        is_sparse_ ? comments_.back() + 1 : static_cast<uint32_t>(text_.size());
    if (!is_sparse_) RememberAsWritten(*module, *map);
    maps_.push_back(std::move(map));
  }
  nodes_.clear();
  dialect_offsets_.clear();
}

std::vector<SourceMap> Recorder::TakeMaps() {
  if (!maps_.empty())
    maps_.back()->extent.end = static_cast<uint32_t>(text_.size());
  std::vector<SourceMap> maps;
  for (auto& map : std::exchange(maps_, {}))
    maps.push_back(SourceMapData::ToMap(std::move(map)));
  return maps;
}

void Recorder::LinkNodes(const ModuleData& module,
                         std::vector<const SourceNode*>& calls) {
  if (!std::is_sorted(nodes_.begin(), nodes_.end(), ComesFirst)) {
    std::stable_sort(nodes_.begin(), nodes_.end(), ComesFirst);
  }
  std::vector<SourceNode*> open;
  const auto close_last = [&](const SourceNode* next) {
    open.back()->descendant_count_ =
        static_cast<uint32_t>(next - open.back() - 1);
    if (open.back()->kind_ == NodeKind::kSignature)
      BindParameterNames(*open.back());
    open.pop_back();
  };
  for (SourceNode& node : nodes_) {
    while (!open.empty() && open.back()->range_.end <= node.range_.begin)
      close_last(&node);
    if (!open.empty()) {
      node.parent_distance_ = static_cast<uint32_t>(&node - open.back());
      // After an error the parser may have gone back.
      node.range_.end = std::min(node.range_.end, open.back()->range_.end);
      if (node.subject_ == SourceNode::Subject::kNone)
        BindToOwner(node, module);
    }
    if (node.kind_ == NodeKind::kUse &&
        node.subject_ == SourceNode::Subject::kComputation)
      calls.push_back(&node);
    open.push_back(&node);
  }
  while (!open.empty()) close_last(nodes_.data() + nodes_.size());
}

// For what was not known when the node was read.
void Recorder::BindToOwner(SourceNode& node, const ModuleData& module) {
  const SourceNode& owner = *node.parent();
  const auto index = static_cast<size_t>(&node - nodes_.data());
  if (node.kind_ == NodeKind::kDefinition) {
    if (const auto instruction = owner.instruction())
      SetSubject(index, &Access::Record(*instruction));
    if (const auto computation = owner.computation())
      SetSubject(index, &Access::Record(*computation));
  } else if (node.kind_ == NodeKind::kAttribute) {
    const absl::Span<const Attribute> attributes =
        owner.instruction()   ? owner.instruction()->attributes()
        : owner.computation() ? owner.computation()->attributes()
                              : module.attributes;
    const auto found = std::ranges::find(
        attributes, WordAt(&text_[node.range_.begin]), &Attribute::name);
    if (found != attributes.end()) SetSubject(index, *found);
  }
}

void Recorder::BindParameterNames(SourceNode& signature) {
  absl::Span<const Instruction> parameters =
      signature.parent()->computation()->parameters();
  const auto first = static_cast<size_t>(&signature - nodes_.data()) + 1;
  for (size_t i = first;
       i < first + signature.descendant_count_ && !parameters.empty(); ++i) {
    if (nodes_[i].kind_ != NodeKind::kLabel) continue;
    if (WordAt(&text_[nodes_[i].range_.begin]) == parameters[0].name()) {
      nodes_[i].kind_ = NodeKind::kUse;
      SetSubject(i, &Access::Record(parameters[0]));
    }
    parameters.remove_prefix(1);
  }
}

// A shape or a value is read once for each spelling, and so marked only where
// it first stands.
void Recorder::SpreadDialectMarks() {
  if (dialect_offsets_.empty()) return;
  std::ranges::sort(dialect_offsets_);
  absl::flat_hash_set<const void*> marked;
  for (SourceNode& node : nodes_) {
    const auto mark =
        std::ranges::lower_bound(dialect_offsets_, node.range_.begin);
    const bool holds_mark =
        mark != dialect_offsets_.end() && *mark < node.range_.end;
    const bool is_shared = node.subject_ == SourceNode::Subject::kShape ||
                           node.subject_ == SourceNode::Subject::kAttribute;
    if (holds_mark && is_shared) marked.insert(node.record_);
    if (!holds_mark && !(is_shared && marked.contains(node.record_))) continue;
    for (SourceNode* outer = &node;
         !std::exchange(outer->is_of_another_dialect_, true);) {
      outer -= outer->parent_distance_;
    }
  }
}

}  // namespace hlo::internal
