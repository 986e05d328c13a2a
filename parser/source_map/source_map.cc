#include "hlo/parser/source_map/source_map.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "hlo/base/internal/call_once.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/parser/source_map/internal/map_data.h"

namespace hlo {
namespace {

using internal::Access;

// Ids are dense, and those of instructions and computations overlap.
std::pair<bool, uint32_t> TargetOf(const SourceNode* use) {
  const std::optional<Instruction> instruction = use->instruction();
  return instruction ? std::pair(false, instruction->id())
                     : std::pair(true, use->computation()->id());
}

std::vector<const SourceNode*> FindUses(const internal::SourceMapData& map,
                                        Computation scope,
                                        std::pair<bool, uint32_t> target) {
  if (Access::Record(scope).module != map.module) return {};
  internal::CallOnce(map.uses_sorted, [&] {
    for (const SourceNode& node : map.nodes) {
      if (node.kind() == SourceNode::Kind::kUse) map.uses.push_back(&node);
    }
    std::ranges::sort(map.uses, {}, [](const SourceNode* use) {
      return std::pair(TargetOf(use), use);
    });
  });
  const auto found = std::ranges::equal_range(map.uses, target, {}, TargetOf);
  return {found.begin(), found.end()};
}

}  // namespace

std::vector<const SourceNode*> SourceNode::children() const {
  std::vector<const SourceNode*> children;
  for (const SourceNode* child = this + 1; child <= this + descendant_count_;
       child += 1 + child->descendant_count_) {
    children.push_back(child);
  }
  return children;
}

const SourceNode* SourceNode::Child(Kind kind) const {
  for (const SourceNode* child = this + 1; child <= this + descendant_count_;
       child += 1 + child->descendant_count_) {
    if (child->kind_ == kind) return child;
  }
  return nullptr;
}

std::optional<Instruction> SourceNode::instruction() const {
  if (subject_ != Subject::kInstruction) return std::nullopt;
  return Access::Handle(instruction_);
}

std::optional<Computation> SourceNode::computation() const {
  if (subject_ != Subject::kComputation) return std::nullopt;
  return Access::Handle(computation_);
}

std::optional<Attribute> SourceNode::attribute() const {
  if (subject_ != Subject::kAttribute) return std::nullopt;
  return Access::Handle(static_cast<const internal::AttributeRecord*>(record_));
}

std::string_view SourceNodeKindName(SourceNode::Kind kind) {
  constexpr std::string_view kNames[] = {
      "header",  "frame_tables", "computation", "signature",
      "body",    "instruction",  "keyword",     "definition",
      "use",     "label",        "shape",       "opcode",
      "operand", "literal",      "attribute",   "metadata"};
  static_assert(std::size(kNames) ==
                static_cast<size_t>(SourceNode::Kind::kMetadata) + 1);
  return kNames[static_cast<size_t>(kind)];
}

const Source& SourceMap::source() const { return data_->module->source; }

std::string_view SourceMap::TextOf(SourceRange range) const {
  const std::string_view text = source().text().substr(0, range.end);
  return text.substr(std::min<size_t>(range.begin, text.size()));
}

SourceRange SourceMap::extent() const { return data_->extent; }

bool SourceMap::IsOf(const Module& module) const {
  return &Access::Data(module) == data_->module;
}

absl::Span<const SourceNode> SourceMap::nodes() const { return data_->nodes; }

absl::Span<const SourceComment> SourceMap::comments() const {
  internal::CallOnce(data_->comments_found, [this] {
    data_->comments = internal::FindComments(*this);
  });
  return data_->comments;
}

const SourceNode* SourceMap::At(uint32_t offset) const {
  const auto after = std::ranges::upper_bound(
      data_->nodes, offset, {},
      [](const SourceNode& node) { return node.range().begin; });
  const SourceNode* node = after == data_->nodes.begin() ? nullptr : &after[-1];
  while (node != nullptr && node->range().end <= offset) node = node->parent();
  return node;
}

const SourceNode* SourceMap::NodeOf(Instruction instruction) const {
  const SourceNode* node = At(Access::Record(instruction).range.begin);
  while (node != nullptr && (node->kind() != SourceNode::Kind::kInstruction ||
                             node->instruction() != instruction)) {
    node = node->parent();
  }
  return node;
}

const SourceNode* SourceMap::NodeOf(Computation computation) const {
  const SourceNode* node = At(Access::Record(computation).range.begin);
  while (node != nullptr && (node->kind() != SourceNode::Kind::kComputation ||
                             node->computation() != computation)) {
    node = node->parent();
  }
  return node;
}

std::vector<const SourceNode*> SourceMap::UsesOf(
    Instruction instruction) const {
  return FindUses(*data_, instruction.parent(), {false, instruction.id()});
}

std::vector<const SourceNode*> SourceMap::UsesOf(
    Computation computation) const {
  return FindUses(*data_, computation, {true, computation.id()});
}

std::vector<SourceComment> SourceMap::CommentsOf(
    const SourceNode& owner) const {
  const absl::Span<const SourceComment> all = comments();
  auto next = std::ranges::lower_bound(
      all, owner.range().begin, {},
      [](const SourceComment& comment) { return comment.range.begin; });
  while (next != all.begin() && next[-1].owner == &owner) --next;
  std::vector<SourceComment> own;
  for (; next != all.end() &&
         (next->owner == &owner || next->range.begin < owner.range().end);
       ++next) {
    if (next->owner == &owner) own.push_back(*next);
  }
  return own;
}

}  // namespace hlo
