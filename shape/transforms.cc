#include "hlo/shape/transforms.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/shape/indices.h"
#include "hlo/shape/internal/checked_int.h"
#include "hlo/shape/internal/errors.h"
#include "hlo/shape/internal/storage.h"
#include "hlo/shape/internal/unchecked.h"
#include "hlo/shape/layout.h"
#include "hlo/shape/permutation.h"
#include "hlo/shape/shape.h"
#include "hlo/shape/validate.h"

namespace hlo {
namespace {

using internal::Extents;
using internal::Product;

// `values` is empty, or has an entry for each dimension.
template <typename Vector>
Vector Permuted(const Vector& values, absl::Span<const int64_t> permutation) {
  Vector result = values;
  for (size_t i = 0; i < values.size(); ++i) result[i] = values[permutation[i]];
  return result;
}

// Not validated: whether a product with a zero overflows depends on its order.
absl::StatusOr<Shape> UncheckedPermute(const Shape& array,
                                       absl::Span<const int64_t> permutation) {
  if (auto status = internal::RequireDense(array); !status.ok()) return status;
  absl::StatusOr<DimensionVector> dimensions =
      Permute(array.dimensions(), permutation);
  if (!dimensions.ok())
    return internal::ShapeError(array,
                                std::string(dimensions.status().message()));
  const DimensionVector new_place = *InversePermutation(permutation);
  Layout layout = array.layout();
  for (int64_t& d : layout.minor_to_major) d = new_place[d];
  layout.padded_dimensions = Permuted(layout.padded_dimensions, permutation);
  layout.dimension_levels = Permuted(layout.dimension_levels, permutation);
  return internal::UncheckedArray(
      array.element_type(), *std::move(dimensions),
      Permuted(array.dynamic_dimensions(), permutation), std::move(layout));
}

// The layout without what describes single dimensions.
Layout StorageFields(const Shape& array) {
  Layout layout = array.layout();
  layout.minor_to_major.clear();
  layout.padded_dimensions.clear();
  layout.padding_value = PaddingValue::kZero;
  layout.dimension_levels.clear();
  return layout;
}

bool SameKindOfStorage(const Shape& a, const Shape& b) {
  return a.element_type() == b.element_type() &&
         StorageFields(a) == StorageFields(b);
}

// Elements that a row-major walk meets at even steps in memory.
struct Run {
  int64_t length;
  int64_t stride;

  friend bool operator==(const Run&, const Run&) = default;
};

// The longest runs, from the last dimension to the first. Two arrays that have
// elements put each at the same place exactly if they have the same runs.
std::vector<Run> Runs(const Shape& array) {
  const DimensionVector strides = *Strides(array);
  std::vector<Run> runs;
  for (int64_t d = array.rank() - 1; d >= 0; --d) {
    const int64_t size = array.dimensions()[d];
    if (size == 1) continue;
    if (!runs.empty() &&
        runs.back().length * runs.back().stride == strides[d]) {
      runs.back().length *= size;
    } else {
      runs.push_back({size, strides[d]});
    }
  }
  return runs;
}

// The `count` most minor extents, the most minor first; missing ones are 1.
DimensionVector MinorExtents(const Shape& array, size_t count) {
  DimensionVector extents;
  for (const int64_t d : array.layout().minor_to_major)
    extents.push_back(Extents(array)[d]);
  extents.resize(count, 1);
  return extents;
}

// Whether the tiles and splits, which `a` and `b` share, move the element at a
// given linear index to the same place in both.
bool CutAlike(const Shape& a, const Shape& b) {
  const Layout& layout = a.layout();
  if (!layout.split_configs.empty())
    return a.rank() == b.rank() &&
           MinorExtents(a, a.rank()) == MinorExtents(b, b.rank());
  size_t reach = 0;
  bool combines = false;
  for (const Tile& tile : layout.tiles) {
    reach = std::max(reach, tile.dimensions.size());
    combines |= std::count(tile.dimensions.begin(), tile.dimensions.end(),
                           Tile::kCombine) > 0;
  }
  DimensionVector a_extents = MinorExtents(a, reach);
  DimensionVector b_extents = MinorExtents(b, reach);
  if (reach > 0 && !combines &&
      layout.tiles.front().dimensions.size() == reach) {
    // Whole rows of tiles lie one after another, however they are grouped.
    const int64_t height = layout.tiles.front().dimensions.front();
    if (a_extents.back() % height == 0 && b_extents.back() % height == 0)
      a_extents.back() = b_extents.back();
  }
  return a_extents == b_extents;
}

}  // namespace

absl::StatusOr<Shape> PermuteDimensions(const Shape& array,
                                        absl::Span<const int64_t> permutation) {
  absl::StatusOr<Shape> result = UncheckedPermute(array, permutation);
  if (!result.ok()) return result;
  if (auto status = ValidateShape(*result); !status.ok()) return status;
  return result;
}

absl::StatusOr<Shape> DescendingShapeWithSamePhysicalLayout(
    const Shape& array) {
  const DimensionVector& order = array.layout().minor_to_major;
  return PermuteDimensions(array,
                           DimensionVector(order.rbegin(), order.rend()));
}

absl::StatusOr<Shape> AppendMajorDimension(const Shape& array, int64_t size) {
  if (auto status = internal::RequireDense(array); !status.ok()) return status;
  DimensionVector dimensions(array.dimensions().begin(),
                             array.dimensions().end());
  dimensions.push_back(size);
  DynamicDimensions dynamic = array.dynamic_dimensions();
  dynamic.resize(dimensions.size());
  Layout layout = array.layout();
  layout.minor_to_major.push_back(array.rank());
  if (!layout.padded_dimensions.empty())
    layout.padded_dimensions.push_back(size);
  if (!layout.dimension_levels.empty()) layout.dimension_levels.emplace_back();
  for (SplitConfig& split : layout.split_configs) ++split.dimension;
  return MakeArrayShape(array.element_type(), dimensions, std::move(layout),
                        dynamic);
}

absl::StatusOr<bool> TransposeIsBitcast(const Shape& input, const Shape& output,
                                        absl::Span<const int64_t> permutation) {
  const absl::StatusOr<Shape> expected = UncheckedPermute(input, permutation);
  if (!expected.ok()) return expected.status();
  if (auto status = internal::RequireDense(output); !status.ok()) return status;
  return SameKindOfStorage(input, output) &&
         expected->dimensions() == output.dimensions() &&
         Extents(*expected) == Extents(output) &&
         expected->layout().minor_to_major == output.layout().minor_to_major;
}

absl::StatusOr<bool> ReshapeIsBitcast(const Shape& input, const Shape& output) {
  if (auto status = internal::RequireDenseAndBounded(input); !status.ok())
    return status;
  if (auto status = internal::RequireDenseAndBounded(output); !status.ok())
    return status;
  const int64_t count = Product(input.dimensions()).value();
  const int64_t room = Product(Extents(input)).value();
  if (!SameKindOfStorage(input, output) ||
      count != Product(output.dimensions()).value() ||
      room != Product(Extents(output)).value()) {
    return false;
  }
  return room == 0 || (CutAlike(input, output) &&
                       (count == 0 || Runs(input) == Runs(output)));
}

}  // namespace hlo
