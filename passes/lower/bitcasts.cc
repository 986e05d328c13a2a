// A bitcast is its operand laid out as in memory, and then read back by the
// result's layout.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <numeric>
#include <ranges>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/editor/internal/checks.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/passes/lower/internal/steps.h"
#include "hlo/shape/permutation.h"
#include "hlo/shape/shape.h"
#include "hlo/shape/sizes.h"

namespace hlo::internal {
namespace {

// One step from an array toward its order in memory.
struct Rearrangement {
  // It is a reshape, a pad at the high ends, or a transposition.
  Opcode opcode;
  IntList before;
  IntList after;
  IntList order;
};

class PathToMemory {
 public:
  explicit PathToMemory(const Shape& array)
      : sizes_(array.dimensions().begin(), array.dimensions().end()) {
    const Layout& layout = array.layout();
    Transpose({layout.minor_to_major.rbegin(), layout.minor_to_major.rend()});
    for (const Tile& tile : layout.tiles) ApplyTile(tile.dimensions);
    Resize(Opcode::kReshape, {Product(sizes_)});
  }

  const std::vector<Rearrangement>& steps() const { return steps_; }
  int64_t element_count() const { return sizes_[0]; }

 private:
  static int64_t Product(absl::Span<const int64_t> sizes) {
    return std::accumulate(sizes.begin(), sizes.end(), int64_t{1},
                           std::multiplies<>());
  }

  void Resize(Opcode opcode, const IntList& sizes) {
    if (sizes != sizes_)
      steps_.push_back({opcode, std::exchange(sizes_, sizes), sizes});
  }

  void Transpose(const IntList& order) {
    if (std::ranges::is_sorted(order)) return;
    IntList sizes;
    for (const int64_t dimension : order) sizes.push_back(sizes_[dimension]);
    steps_.push_back(
        {Opcode::kTranspose, std::exchange(sizes_, sizes), sizes, order});
  }

  // Gives the array a dimension for each of the tile's, merges those written
  // `*`, and returns the rest of the tile.
  IntList Fit(absl::Span<const int64_t> tile) {
    IntList all = sizes_;
    all.insert(all.begin(), tile.size() - std::min(tile.size(), all.size()), 1);
    const absl::Span<const int64_t> tiled =
        absl::MakeConstSpan(all).last(tile.size());
    IntList sizes(all.begin(), all.end() - std::ssize(tile));
    IntList rest;
    for (size_t i = 0, first = 0; i < tile.size(); ++i) {
      if (tile[i] == Tile::kCombine && i + 1 < tile.size()) continue;
      sizes.push_back(Product(tiled.subspan(first, i + 1 - first)));
      rest.push_back(std::max<int64_t>(tile[i], 1));
      first = i + 1;
    }
    Resize(Opcode::kReshape, sizes);
    return rest;
  }

  // Pads the minor dimensions to whole tiles, cuts each in two, and moves the
  // tile's own to the end.
  void ApplyTile(absl::Span<const int64_t> written) {
    const IntList tile = Fit(written);
    const int64_t major = std::ssize(sizes_) - std::ssize(tile);
    IntList padded = sizes_;
    IntList cut(sizes_.begin(), sizes_.begin() + major);
    IntList order(sizes_.size() + tile.size());
    std::iota(order.begin(), order.end(), 0);
    for (int64_t i = 0; i < std::ssize(tile); ++i) {
      const int64_t count = (sizes_[major + i] + tile[i] - 1) / tile[i];
      padded[major + i] = count * tile[i];
      cut.insert(cut.end(), {count, tile[i]});
      order[major + i] = major + 2 * i;
      order[sizes_.size() + i] = major + 2 * i + 1;
    }
    Resize(Opcode::kPad, padded);
    Resize(Opcode::kReshape, cut);
    Transpose(order);
  }

  IntList sizes_;
  std::vector<Rearrangement> steps_;
};

// Takes one step, or undoes it.
Instruction Rearranged(Instruction value, const Rearrangement& step,
                       bool undoes, Composer& composer) {
  const Computation into = value.parent();
  const ElementType type = value.shape().element_type();
  InstructionOptions options = {
      .shape = ArrayOf(type, undoes ? step.before : step.after)};
  if (step.opcode == Opcode::kTranspose) {
    const DimensionVector back = *InversePermutation(step.order);
    options.attributes.Set(
        attr::kDimensions,
        undoes ? IntList(back.begin(), back.end()) : step.order);
  }
  if (step.opcode != Opcode::kPad)
    return composer.Add(into, step.opcode, {value}, options);
  // A negative padding takes it off again.
  Padding padding;
  for (size_t i = 0; i < step.before.size(); ++i)
    padding.push_back(
        {0, (step.after[i] - step.before[i]) * (undoes ? -1 : 1), 0});
  options.attributes.Set(attr::kPadding, std::move(padding));
  return composer.Add(into, Opcode::kPad,
                      {value, composer.Filled(into, ArrayOf(type, {}))},
                      options);
}

// Reads a row of elements as `count` of another type. The narrower type has one
// more dimension on the way.
Instruction Reinterpreted(Instruction row, ElementType type, int64_t count,
                          Composer& composer) {
  const ElementType old_type = row.shape().element_type();

  const auto step = [&](Opcode opcode, ElementType element,
                        const IntList& sizes) {
    row = composer.Add(row.parent(), opcode, {row},
                       {.shape = ArrayOf(element, sizes)});
  };
  const int ratio = BitWidth(old_type) / BitWidth(type);
  if (ratio == 0)
    step(Opcode::kReshape, old_type,
         {count, BitWidth(type) / BitWidth(old_type)});
  step(Opcode::kBitcastConvert, type,
       ratio > 1 ? IntList{count / ratio, ratio} : IntList{count});
  if (ratio > 1) step(Opcode::kReshape, type, {count});
  return row;
}

// StableHLO reinterprets no predicate and no complex number, and packs small
// elements in its own way.
bool CanReinterpret(ElementType from, ElementType to) {
  const auto is_plain = [](ElementType type) {
    return type != ElementType::kPred && !IsComplex(type);
  };
  return from == to || (is_plain(from) && is_plain(to) &&
                        (BitWidth(from) == BitWidth(to) ||
                         std::min(BitWidth(from), BitWidth(to)) >= 8));
}

bool HasPlainLayout(const Shape& shape) {
  // The bound keeps the sizes of tiles from overflowing.
  constexpr int64_t kMostBytes = int64_t{1} << 48;
  return shape.is_array() && shape.is_static() &&
         ByteSize(shape).value_or(kMostBytes) < kMostBytes;
}

// `from` is the shape that its operand had before any bitcast was replaced.
void SpellOut(Instruction bitcast, const Shape& from, Composer& composer,
              Reinterpretations& made) {
  const Shape& to = bitcast.shape();
  const auto refuse = [&] {
    composer.Check(Refusal("jaxlib cannot run ", Quoted(bitcast.name()),
                           ", a bitcast from ", from.ToString(), " to ",
                           to.ToString()));
  };
  if (!HasPlainLayout(from) || !HasPlainLayout(to) ||
      !CanReinterpret(from.element_type(), to.element_type()))
    return refuse();
  const PathToMemory in(from);
  const PathToMemory out(to);
  if (in.element_count() * BitWidth(from.element_type()) !=
      out.element_count() * BitWidth(to.element_type()))
    return refuse();
  Instruction value = bitcast.operands()[0];
  for (const Rearrangement& step : in.steps())
    value = Rearranged(value, step, /*undoes=*/false, composer);
  if (from.element_type() != to.element_type()) {
    value =
        Reinterpreted(value, to.element_type(), out.element_count(), composer);
    made.emplace_back(
        value.opcode() == Opcode::kReshape ? value.operands()[0] : value,
        bitcast);
  }
  for (const Rearrangement& step : std::views::reverse(out.steps()))
    value = Rearranged(value, step, /*undoes=*/true, composer);
  if (composer.status().ok()) composer.Replace(bitcast, value);
}

}  // namespace

Reinterpretations SpellOutBitcasts(const Module& module, Composer& composer) {
  std::vector<std::pair<Instruction, Shape>> bitcasts;
  for (const Instruction bitcast : AllWithOpcode(module, Opcode::kBitcast))
    bitcasts.emplace_back(bitcast, bitcast.operands()[0].shape());
  Reinterpretations made;
  for (const auto& [bitcast, from] : bitcasts)
    SpellOut(bitcast, from, composer, made);
  return made;
}

}  // namespace hlo::internal
