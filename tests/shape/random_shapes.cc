#include "hlo/tests/shape/random_shapes.h"

#include <cstdint>
#include <iterator>
#include <memory>
#include <numeric>
#include <utility>
#include <vector>

#include "hlo/shape/element_type.h"
#include "hlo/shape/layout.h"
#include "hlo/shape/shape.h"

namespace hlo::test {

int64_t RandomShapes::Below(int64_t limit) {
  // <random>'s distributions differ between standard libraries. Only the high
  // bits of a linear congruential generator are good.
  const auto next = [this] {
    return (state_ = state_ * 6364136223846793005 + 1) >> 32;
  };
  const uint64_t high = next();
  return static_cast<int64_t>((high << 32 | next()) %
                              static_cast<uint64_t>(limit));
}

ElementType RandomShapes::ArrayType() {
  while (true) {
    const ElementType type =
        AllElementTypes()[Below(std::ssize(AllElementTypes()))];
    if (IsArrayType(type)) return type;
  }
}

DimensionVector RandomShapes::Permutation(int64_t size) {
  DimensionVector permutation(size);
  std::iota(permutation.begin(), permutation.end(), 0);
  for (int64_t i = 1; i < size; ++i)
    std::swap(permutation[i], permutation[Below(i + 1)]);
  return permutation;
}

Shape RandomShapes::SmallArray(bool allow_padding) {
  Layout layout = {.minor_to_major = Permutation(Below(5))};
  DimensionVector dimensions(layout.minor_to_major.size());
  const bool padded = allow_padding && OneIn(2);
  for (int64_t& size : dimensions) {
    size = OneIn(30) ? 0 : 1 + Below(4);
    if (padded) layout.padded_dimensions.push_back(size + Below(3));
  }
  return MakeArrayShape(ArrayType(), dimensions, std::move(layout)).value();
}

Shape RandomShapes::Any(int depth, bool old_dialects) {
  if (depth > 0 && OneIn(4)) {
    std::vector<Shape> elements(Below(OneIn(4) ? 12 : 4));
    for (Shape& element : elements) element = Any(depth - 1, old_dialects);
    return MakeTupleShape(std::move(elements)).value();
  }
  if (OneIn(20)) return OneIn(2) ? MakeTokenShape() : MakeOpaqueShape();
  const Shape array = Array(old_dialects);
  return OneIn(20) ? MakeBufferShape(array).value() : array;
}

Shape RandomShapes::Array(bool old_dialects) {
  constexpr int64_t kSizes[] = {0, 1, 2, 3, 5, 8, 17, 128, 130};
  DimensionVector dimensions(Below(OneIn(8) ? 8 : 4));
  DynamicDimensions dynamic;
  for (int64_t& size : dimensions) {
    size = OneIn(25) ? Shape::kUnbounded : kSizes[Below(std::ssize(kSizes))];
    dynamic.push_back(OneIn(8));
  }
  Layout layout;
  if (old_dialects && OneIn(15)) {
    layout = {.format = LayoutFormat::kSparse,
              .max_sparse_elements = Below(1000)};
  } else {
    layout.minor_to_major = Permutation(std::ssize(dimensions));
    if (OneIn(2)) AddFields(dimensions, layout);
    if (old_dialects && !dimensions.empty() && OneIn(10)) AddLevels(layout);
  }
  return MakeArrayShape(ArrayType(), dimensions, std::move(layout), dynamic)
      .value();
}

void RandomShapes::AddFields(const DimensionVector& dimensions,
                             Layout& layout) {
  layout.tiles.resize(Below(3));
  for (Tile& tile : layout.tiles) {
    tile.dimensions.resize(1 + Below(3));
    for (int64_t& size : tile.dimensions)
      size = OneIn(10) ? Tile::kCombine : int64_t{1} << Below(8);
  }
  if (OneIn(4)) layout.tail_padding_alignment = 1 + Below(1024);
  if (OneIn(4)) layout.element_size_in_bits = int64_t{1} << Below(6);
  if (OneIn(4)) layout.memory_space = Below(6);
  if (OneIn(8)) layout.dynamic_shape_metadata_prefix_bytes = Below(1025);
  for (int64_t i = 0; i < std::ssize(dimensions); ++i) {
    const int64_t size = dimensions[layout.minor_to_major.rbegin()[i]];
    if (size < 3 || !OneIn(6)) continue;
    SplitConfig split = {.dimension = i,
                         .split_indices = {1 + Below(size - 2)}};
    if (OneIn(2)) split.split_indices.push_back(size - 1);
    layout.split_configs.push_back(std::move(split));
  }
}

void RandomShapes::AddLevels(Layout& layout) {
  using enum DimensionLevel::Kind;
  constexpr DimensionLevel::Kind kKinds[] = {kDense, kCompressed, kSingleton,
                                             kLooseCompressed};
  layout.dimension_levels.resize(layout.minor_to_major.size());
  for (DimensionLevel& level : layout.dimension_levels) {
    level.kind = kKinds[Below(std::ssize(kKinds))];
    if (level.kind == kDense) continue;
    level.unique = OneIn(2);
    level.ordered = OneIn(2);
  }
  if (layout.is_dense()) return;
  if (OneIn(2)) layout.index_type = ElementType::kU32;
  if (OneIn(2)) layout.pointer_type = ElementType::kU64;
  if (OneIn(2))
    layout.physical_shape =
        std::make_shared<Shape>(Any(/*depth=*/1, /*old_dialects=*/false));
}

}  // namespace hlo::test
