#include "hlo/ide/symbols.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "hlo/base/source.h"
#include "hlo/ide/highlight.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/module.h"
#include "hlo/parser/source_map/internal/map_data.h"
#include "hlo/parser/source_map/internal/recorder.h"
#include "hlo/parser/source_map/source_map.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {
namespace {

bool IsNameNode(const SourceNode* node) {
  return node != nullptr && (node->kind() == NodeKind::kDefinition ||
                             node->kind() == NodeKind::kUse);
}

// Those of the nodes that begin before `offset`, last first.
std::vector<const SourceNode*> DefinitionsBefore(
    absl::Span<const SourceNode* const> nodes, NodeKind kind, uint32_t offset) {
  std::vector<const SourceNode*> definitions;
  for (const SourceNode* node : nodes) {
    if (node->range().begin >= offset) break;
    const SourceNode* definition = DefinitionIn(node);
    if (node->kind() == kind && definition != nullptr)
      definitions.push_back(definition);
  }
  std::ranges::reverse(definitions);
  return definitions;
}

// Loose instructions have no computation around them.
std::vector<const SourceNode*> SiblingsAt(const SourceMap& map,
                                          const SourceNode* node) {
  const SourceNode* computation = Enclosing(node, NodeKind::kComputation);
  return computation == nullptr ? TopNodes(map) : InstructionsOf(*computation);
}

// For a name that the parser did not resolve, if only since it is used early.
const SourceNode* DefinitionSpelt(const SourceMap& map, SourceRange name,
                                  TokenRole role) {
  const std::vector<const SourceNode*> scope =
      role == TokenRole::kComputation ? TopNodes(map)
                                      : SiblingsAt(map, map.At(name.begin));
  for (const SourceNode* node : scope) {
    const SourceNode* definition = DefinitionIn(node);
    if (definition != nullptr && node->kind() != NodeKind::kHeader &&
        ParsedText(map, definition->range()) == ParsedText(map, name)) {
      return definition;
    }
  }
  return nullptr;
}

// Null if it is a use of something that is not defined before it.
const SourceNode* DefinitionBoundTo(const SourceMap& map,
                                    const SourceNode& name) {
  if (name.kind() == NodeKind::kDefinition) return &name;
  return DefinitionIn(name.instruction() ? map.NodeOf(*name.instruction())
                                         : map.NodeOf(*name.computation()));
}

// Visits the names in `range` that the parser did not bind to a definition.
void ForEachUnboundName(const SourceMap& map, SourceRange range,
                        absl::FunctionRef<void(SourceRange, TokenRole)> visit) {
  ForEachToken(ParsedSource(map), range, [&](const RoledToken& token) {
    if (token.role != TokenRole::kInstruction &&
        token.role != TokenRole::kComputation) {
      return;
    }
    const SourceRange name = {token.range.begin + (token.text[0] == '%'),
                              token.range.end};
    const SourceNode* node = map.At(name.begin);
    if (node == nullptr || node->kind() == NodeKind::kLabel) return;
    if (!IsNameNode(node) || DefinitionBoundTo(map, *node) == nullptr)
      visit(name, token.role);
  });
}

void AddUnboundUses(const SourceMap& map, const SourceNode& scope,
                    const SourceNode& definition,
                    std::vector<SourceRange>& uses) {
  if (!scope.computation() || !Access::Record(*scope.computation()).is_damaged)
    return;
  const std::string_view spelling = ParsedText(map, definition.range());
  const auto visit = [&](SourceRange name, TokenRole role) {
    if (ParsedText(map, name) == spelling &&
        (role == TokenRole::kInstruction) ==
            definition.instruction().has_value()) {
      uses.push_back(name);
    }
  };
  // Only what lies between the sound instructions needs reading.
  uint32_t start = scope.range().begin;
  for (const SourceNode* node : InstructionsOf(scope)) {
    const std::optional<Instruction> instruction = node->instruction();
    if (!instruction || Access::Record(*instruction).is_damaged) continue;
    ForEachUnboundName(map, {start, node->range().begin}, visit);
    start = node->range().end;
  }
  ForEachUnboundName(map, {start, scope.range().end}, visit);
}

}  // namespace

const Source& ParsedSource(const SourceMap& map) {
  return SourceMapData::Of(map).module->parsed_text;
}

std::string_view ParsedText(const SourceMap& map, SourceRange range) {
  return ParsedSource(map).text().substr(range.begin, range.end - range.begin);
}

const SourceNode* Enclosing(const SourceNode* node, NodeKind kind) {
  while (node != nullptr && node->kind() != kind) node = node->parent();
  return node;
}

const SourceNode* OuterComputation(const SourceNode* node) {
  while (node != nullptr && node->parent() != nullptr) node = node->parent();
  return Enclosing(node, NodeKind::kComputation);
}

const SourceNode* StatementBefore(const SourceMap& map, uint32_t offset) {
  const absl::Span<const SourceNode> nodes = map.nodes();
  const SourceNode* after = std::ranges::lower_bound(
      nodes, offset, {},
      [](const SourceNode& node) { return node.range().begin; });
  if (after == nodes.begin()) return nullptr;
  const SourceNode* node = after - 1;
  while (node->parent() != nullptr && node->parent()->kind() != NodeKind::kBody)
    node = node->parent();
  return node;
}

std::vector<const SourceNode*> TopNodes(const SourceMap& map) {
  std::vector<const SourceNode*> top;
  const absl::Span<const SourceNode> nodes = map.nodes();
  for (size_t i = 0; i < nodes.size(); i += 1 + nodes[i].descendants().size())
    top.push_back(&nodes[i]);
  return top;
}

std::vector<const SourceNode*> InstructionsOf(const SourceNode& computation) {
  const SourceNode* body = computation.Child(NodeKind::kBody);
  if (body != nullptr) return body->children();
  return {};
}

const SourceNode* DefinitionIn(const SourceNode* node) {
  return node == nullptr ? nullptr : node->Child(NodeKind::kDefinition);
}

bool HasSyntaxError(const SourceMap& map) {
  return SourceMapData::Of(map).module->is_damaged;
}

// A stand-in that is given no shape gets the empty tuple.
const Shape* KnownShapeOf(Instruction instruction) {
  const Shape& shape = instruction.shape();
  return Access::Record(instruction).is_damaged && shape == Shape() ? nullptr
                                                                    : &shape;
}

const Shape* UnwrittenShapeAt(const SourceNode& node) {
  const bool is_opcode = node.kind() == NodeKind::kOpcode;
  const bool is_named_operand =
      node.kind() == NodeKind::kOperand && node.Child(NodeKind::kUse);
  if (!is_opcode && !is_named_operand) return nullptr;
  const SourceNode* owner = is_opcode ? node.parent() : &node;
  if (owner == nullptr || owner->Child(NodeKind::kShape) ||
      !owner->instruction()) {
    return nullptr;
  }
  return KnownShapeOf(*owner->instruction());
}

std::optional<NameAtCursor> FindName(const SourceMap& map, uint32_t offset) {
  if (ParsedSource(map).text().substr(offset).starts_with('%')) ++offset;
  for (const uint32_t at : {offset, offset - 1}) {
    const SourceNode* node = map.At(at);
    if (!IsNameNode(node)) continue;
    if (const SourceNode* definition = DefinitionBoundTo(map, *node))
      return NameAtCursor{node->range(), definition};
  }
  const SourceNode* statement = StatementBefore(map, offset);
  if (statement == nullptr || !HasSyntaxError(map)) return std::nullopt;
  std::optional<NameAtCursor> found;
  ForEachUnboundName(
      map, {statement->range().begin, offset + 1},
      [&](SourceRange name, TokenRole role) {
        if (offset < name.begin || offset > name.end) return;
        if (const SourceNode* definition = DefinitionSpelt(map, name, role))
          found = {name, definition};
      });
  return found;
}

std::vector<SourceRange> FindOccurrences(const SourceMap& map,
                                         const SourceNode& definition) {
  std::vector<SourceRange> uses = {definition.range()};
  const SourceNode* home = Enclosing(&definition, NodeKind::kComputation);
  if (const std::optional<Instruction> instruction = definition.instruction()) {
    for (const SourceNode& node : home ? home->descendants() : map.nodes()) {
      if (node.kind() == NodeKind::kUse && node.instruction() == instruction)
        uses.push_back(node.range());
    }
    if (home != nullptr) AddUnboundUses(map, *home, definition, uses);
  } else if (const std::optional<Computation> callee =
                 definition.computation()) {
    for (const SourceNode* call : SourceMapData::Of(map).calls) {
      if (call->computation() == callee) uses.push_back(call->range());
    }
    for (const SourceNode* top : TopNodes(map))
      AddUnboundUses(map, *top, definition, uses);
  }
  std::ranges::sort(uses, {}, &SourceRange::begin);
  return uses;
}

std::vector<const SourceNode*> InstructionsInScope(const SourceMap& map,
                                                   uint32_t offset) {
  const SourceNode* statement = StatementBefore(map, offset);
  if (statement == nullptr) return {};
  return DefinitionsBefore(SiblingsAt(map, statement), NodeKind::kInstruction,
                           statement->range().begin);
}

std::vector<const SourceNode*> ComputationsInScope(const SourceMap& map,
                                                   uint32_t offset) {
  const SourceNode* own = OuterComputation(StatementBefore(map, offset));
  return DefinitionsBefore(TopNodes(map), NodeKind::kComputation,
                           own == nullptr ? offset : own->range().begin);
}

}  // namespace hlo::internal
