#include "hlo/shape/indices.h"

#include <algorithm>
#include <cstdint>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "hlo/shape/internal/checked_int.h"
#include "hlo/shape/internal/errors.h"
#include "hlo/shape/internal/storage.h"
#include "hlo/shape/internal/tiling.h"
#include "hlo/shape/layout.h"
#include "hlo/shape/shape.h"

namespace hlo {
namespace {

using absl::StrCat;
using internal::CheckedInt;
using internal::Extents;
using internal::RequireDenseAndBounded;
using internal::ShapeError;

bool Contains(const Shape& array, absl::Span<const int64_t> index) {
  return std::equal(index.begin(), index.end(), array.dimensions().begin(),
                    array.dimensions().end(),
                    [](int64_t i, int64_t size) { return i >= 0 && i < size; });
}

absl::Status RequireElement(const Shape& array,
                            absl::Span<const int64_t> index) {
  if (auto status = RequireDenseAndBounded(array); !status.ok()) return status;
  if (Contains(array, index)) return absl::OkStatus();
  return ShapeError(
      array, StrCat("there is no element at ", internal::ListText(index)));
}

// Only an array with no elements, such as f32[0,2^32,2^32], is valid and yet
// has such a stride.
absl::Status StrideOverflow(const Shape& array, int64_t dimension) {
  return ShapeError(
      array, StrCat("the stride of dimension ", dimension, " exceeds 2^63-1"));
}

// Steps to the next element in memory. False after the last.
bool Advance(const Shape& array, DimensionVector& index) {
  for (const int64_t d : array.layout().minor_to_major) {
    if (++index[d] < array.dimensions()[d]) return true;
    index[d] = 0;
  }
  return false;
}

}  // namespace

absl::StatusOr<DimensionVector> Strides(const Shape& array) {
  if (auto status = RequireDenseAndBounded(array); !status.ok()) return status;
  DimensionVector strides(array.rank());
  CheckedInt stride = 1;
  for (const int64_t d : array.layout().minor_to_major) {
    if (stride.overflowed()) return StrideOverflow(array, d);
    strides[d] = stride.value();
    stride = stride * Extents(array)[d];
  }
  return strides;
}

absl::StatusOr<int64_t> Stride(const Shape& array, int64_t dimension) {
  if (auto status = RequireDenseAndBounded(array); !status.ok()) return status;
  CheckedInt stride = 1;
  for (const int64_t d : array.layout().minor_to_major) {
    if (d == dimension && stride.overflowed()) return StrideOverflow(array, d);
    if (d == dimension) return stride.value();
    stride = stride * Extents(array)[d];
  }
  return ShapeError(array, StrCat("there is no dimension ", dimension));
}

absl::StatusOr<int64_t> LinearIndex(const Shape& array,
                                    absl::Span<const int64_t> index) {
  if (auto status = RequireElement(array, index); !status.ok()) return status;
  int64_t linear_index = 0;
  int64_t stride = 1;
  for (const int64_t d : array.layout().minor_to_major) {
    linear_index += index[d] * stride;
    stride *= Extents(array)[d];
  }
  return linear_index;
}

absl::StatusOr<DimensionVector> MultiIndex(const Shape& array,
                                           int64_t linear_index) {
  if (auto status = RequireDenseAndBounded(array); !status.ok()) return status;
  if (linear_index < 0 ||
      linear_index >= internal::Product(Extents(array)).value()) {
    return ShapeError(
        array, StrCat("linear index ", linear_index, " is outside the array"));
  }
  DimensionVector index(array.rank());
  int64_t rest = linear_index;
  for (const int64_t d : array.layout().minor_to_major) {
    index[d] = rest % Extents(array)[d];
    rest /= Extents(array)[d];
  }
  if (Contains(array, index)) return index;
  return ShapeError(
      array, StrCat("linear index ", linear_index, " is in the padding, at ",
                    internal::ListText(index)));
}

absl::StatusOr<int64_t> TiledOffset(const Shape& array,
                                    absl::Span<const int64_t> index) {
  if (auto status = RequireElement(array, index); !status.ok()) return status;
  const Layout& layout = array.layout();
  if (!layout.split_configs.empty())
    return ShapeError(array, "a split array has no single run of offsets");
  internal::TiledArray tiled(internal::InMemoryOrder(array, Extents(array)),
                             internal::InMemoryOrder(array, index));
  for (const Tile& tile : layout.tiles) {
    const int64_t room = tiled.element_count().value();
    tiled.Apply(tile);
    if (tiled.element_count().overflowed())
      return ShapeError(array, "the tiles hold more than 2^63-1 elements");
    if (&tile != &layout.tiles.front() &&
        tiled.element_count().value() != room) {
      return ShapeError(array,
                        "a later tile does not divide the tile before it");
    }
  }
  return tiled.Offset().value();
}

absl::Status ForEachIndex(
    const Shape& array,
    absl::FunctionRef<bool(absl::Span<const int64_t> index)> visit) {
  if (auto status = RequireDenseAndBounded(array); !status.ok()) return status;
  DimensionVector index(array.rank());
  bool more = Contains(array, index);
  while (more) more = visit(index) && Advance(array, index);
  return absl::OkStatus();
}

}  // namespace hlo
