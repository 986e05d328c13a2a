#include "hlo/editor/internal/pruning.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "hlo/editor/internal/module_writer.h"
#include "hlo/shape/internal/unchecked.h"
#include "hlo/shape/subshapes.h"

namespace hlo::internal {
namespace {

// The three kinds of tree, taken apart and put together again.
absl::Span<const Shape> BranchesOf(const Shape& shape) {
  return shape.tuple_shapes();
}
absl::Span<const Literal> BranchesOf(const Literal& literal) {
  return literal.tuple_elements();
}
absl::Span<const Origin> BranchesOf(const Origin& origin) {
  return origin.elements;
}
Shape TreeOf(std::vector<Shape> shapes) {
  return UncheckedTuple(std::move(shapes));
}
Literal TreeOf(std::vector<Literal> literals) {
  return *Literal::Tuple(std::move(literals));
}
Origin TreeOf(std::vector<Origin> origins) {
  return {.kind = Origin::Kind::kTuple, .elements = std::move(origins)};
}

// The part at `index` of input `number`, after the pruning. False if it goes.
bool MoveInput(const Pruning& inputs, int64_t& number, IntList& index) {
  index.insert(index.begin(), number);
  const std::optional<IntList> moved = inputs.Moved(index);
  if (!moved) return false;
  number = moved->front();
  index.assign(moved->begin() + 1, moved->end());
  return true;
}

std::vector<Alias> PrunedAliases(const std::vector<Alias>& aliases,
                                 const Pruning& inputs, const Pruning& result) {
  std::vector<Alias> kept;
  for (Alias alias : aliases) {
    const std::optional<IntList> output = result.Moved(alias.output_index);
    if (!output || !MoveInput(inputs, alias.operand, alias.operand_index))
      continue;
    alias.output_index = *output;
    kept.push_back(std::move(alias));
  }
  return kept;
}

BufferDonors PrunedDonors(const BufferDonors& donors, const Pruning& inputs) {
  BufferDonors kept;
  for (BufferDonor donor : donors) {
    if (MoveInput(inputs, donor.parameter, donor.index))
      kept.push_back(std::move(donor));
  }
  return kept;
}

Sharding PrunedSharding(Sharding sharding, const Shape& shape,
                        const Pruning& pruning) {
  if (std::ssize(sharding.elements) == shape.leaf_count())
    sharding.elements = pruning.PrunedLeaves(sharding.elements, shape);
  return sharding;
}

// There is a flag for each leaf, for each element, or for each element of the
// only element. One flag for everything stays as it is.
BoolList PrunedFlags(const BoolList& flags, const Shape& shape,
                     const Pruning& pruning) {
  if (std::ssize(flags) == shape.leaf_count())
    return pruning.PrunedLeaves(flags, shape);
  const auto elements = shape.tuple_shapes();
  if (flags.size() == elements.size()) return pruning.PrunedElements(flags);
  if (flags.size() == 1 || elements.size() != 1) return flags;
  BoolList kept;
  for (int64_t i = 0; i < std::ssize(flags); ++i) {
    if (pruning.Moved({0, i})) kept.push_back(flags[i]);
  }
  return kept;
}

using Rewrite = absl::FunctionRef<std::optional<AttributeValue>(Attribute)>;

// `rewrite` gives nothing for an attribute that stays as it is.
std::vector<Attribute> Rewritten(absl::Span<const Attribute> attributes,
                                 ModuleData& module, Rewrite rewrite) {
  std::vector<Attribute> all;
  for (const Attribute attribute : attributes) {
    const std::optional<AttributeValue> value = rewrite(attribute);
    all.push_back(value ? module.AddAttribute(attribute.id(), *value)
                        : attribute);
  }
  return all;
}

}  // namespace

void Pruning::AddWithin(int64_t element, const Pruning& inner) {
  for (IntList place : inner.places_) {
    place.insert(place.begin(), element);
    Add(place);
  }
}

std::optional<IntList> Pruning::Moved(const IntList& index) const {
  IntList place;
  IntList moved;
  for (const int64_t element : index) {
    if (Erases(place, element)) return std::nullopt;
    const int64_t gone_before =
        places_.contains(place)
            ? std::ranges::lower_bound(erased_, element) - erased_.begin()
            : 0;
    moved.push_back(element - gone_before);
    place.push_back(element);
  }
  return moved;
}

template <typename Tree>
Tree Pruning::PrunedAt(const Tree& tree, IntList& place) const {
  const auto next = places_.lower_bound(place);
  const bool is_touched = next != places_.end() &&
                          next->size() >= place.size() &&
                          std::equal(place.begin(), place.end(), next->begin());
  const absl::Span<const Tree> branches = BranchesOf(tree);
  if (!is_touched || branches.empty()) return tree;
  std::vector<Tree> kept;
  for (int64_t i = 0; i < std::ssize(branches); ++i) {
    if (Erases(place, i)) continue;
    place.push_back(i);
    kept.push_back(PrunedAt(branches[i], place));
    place.pop_back();
  }
  return TreeOf(std::move(kept));
}

Shape Pruning::Pruned(const Shape& shape) const {
  IntList place;
  return PrunedAt(shape, place);
}

Literal Pruning::Pruned(const Literal& literal) const {
  if (!literal.is_known()) return Literal::Unknown(Pruned(literal.shape()));
  IntList place;
  return PrunedAt(literal, place);
}

Origin Pruning::Pruned(const Origin& origin) const {
  IntList place;
  return PrunedAt(origin, place);
}

std::vector<size_t> Pruning::KeptLeaves(const Shape& shape) const {
  std::vector<size_t> kept;
  size_t leaf = 0;
  ForEachLeaf(shape, [&](const Shape&, ShapeIndexView index) {
    if (Moved({index.begin(), index.end()})) kept.push_back(leaf);
    ++leaf;
  });
  return kept;
}

void PruneInstruction(Instruction instruction, const Pruning& operands,
                      const Pruning& result) {
  InstructionRecord& record = Access::Record(instruction);
  ModuleData& module = *record.parent->module;
  const Shape& shape = instruction.shape();
  const auto prune = [&](Attribute attribute) -> std::optional<AttributeValue> {
    const AttributeValue& value = attribute.value();
    if (const auto* aliases = value.As<OperandAliases>())
      return PrunedAliases(*aliases, operands, result);
    if (const auto* sharding = value.As<Sharding>())
      return PrunedSharding(*sharding, shape, result);
    if (const auto* domain = value.As<ShardingDomain>()) {
      return ShardingDomain{PrunedSharding(domain->entry, shape, result),
                            PrunedSharding(domain->exit, shape, result)};
    }
    if (const auto* flags = value.As<BoolList>())
      return PrunedFlags(*flags, shape, result);
    if (const auto* origin = value.As<Origin>()) return result.Pruned(*origin);
    if (const auto* data = value.As<Literal>()) return result.Pruned(*data);
    return std::nullopt;
  };
  ModuleWriter& writer = ModuleWriter::Of(module);
  writer.index().SetAttributes(
      instruction, Rewritten(instruction.attributes(), module, prune));
  record.shape = writer.builder().Intern(result.Pruned(shape));
}

void PruneHeader(ModuleData& module, const Pruning& parameters,
                 const Pruning& result) {
  const ProgramShape entry = module.owner->entry().signature();
  const auto prune = [&](Attribute attribute) -> std::optional<AttributeValue> {
    const AttributeValue& value = attribute.value();
    if (const auto* layout = value.As<ProgramShape>()) {
      const Shape all = parameters.Pruned(UncheckedTuple(layout->parameters));
      return ProgramShape{
          .parameters = {all.tuple_shapes().begin(), all.tuple_shapes().end()},
          .result = result.Pruned(layout->result)};
    }
    if (const auto* all = value.As<ParameterAliases>())
      return ParameterAliases{PrunedAliases(all->aliases, parameters, result)};
    if (const auto* donors = value.As<BufferDonors>())
      return PrunedDonors(*donors, parameters);
    const auto* flags = value.As<BoolList>();
    if (flags == nullptr) return std::nullopt;
    return attribute.id() == attr::kAllowSpmdShardingPropagationToOutput
               ? PrunedFlags(*flags, entry.result, result)
               : PrunedFlags(*flags, UncheckedTuple(entry.parameters),
                             parameters);
  };
  module.attributes = Rewritten(module.attributes, module, prune);
}

}  // namespace hlo::internal
