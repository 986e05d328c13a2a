#include "hlo/shape/validate.h"

#include <cstdint>
#include <iterator>
#include <optional>
#include <string>

#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "hlo/shape/element_type.h"
#include "hlo/shape/internal/checked_int.h"
#include "hlo/shape/internal/errors.h"
#include "hlo/shape/internal/storage.h"
#include "hlo/shape/layout.h"
#include "hlo/shape/permutation.h"
#include "hlo/shape/shape.h"

namespace hlo {
namespace {

using absl::StrCat;
using internal::CheckedInt;
using internal::ShapeError;

// What is wrong with an array, if anything.
using Fault = std::optional<std::string>;

// A `?` might be 1, so it cannot make a size overflow.
bool BytesOverflow(absl::Span<const int64_t> sizes, ElementType type) {
  CheckedInt count = 1;
  for (const int64_t size : sizes) {
    if (size != Shape::kUnbounded) count = count * size;
  }
  return (count * ByteWidth(type)).overflowed();
}

Fault CheckDimensions(const Shape& array) {
  for (int64_t i = 0; i < array.rank(); ++i) {
    const int64_t size = array.dimensions()[i];
    if (size < 0 && size != Shape::kUnbounded)
      return StrCat("dimension ", i, " has a negative size");
  }
  if (BytesOverflow(array.dimensions(), array.element_type()))
    return "the size in bytes exceeds 2^63-1";
  return std::nullopt;
}

Fault CheckSparse(const Shape& array) {
  const Layout& layout = array.layout();
  if (!layout.minor_to_major.empty() || !layout.padded_dimensions.empty() ||
      layout.padding_value != PaddingValue::kZero || layout.has_fields()) {
    return "a sparse layout has a capacity and nothing else";
  }
  if (layout.max_sparse_elements < 0) return "the capacity is negative";
  const CheckedInt values =
      CheckedInt(layout.max_sparse_elements) * ByteWidth(array.element_type());
  if ((values + internal::SparseIndexBytes(array)).overflowed())
    return "the values and indices together exceed 2^63-1 bytes";
  return std::nullopt;
}

Fault CheckOrder(const Shape& array) {
  const DimensionVector& order = array.layout().minor_to_major;
  if (std::ssize(order) == array.rank() && IsPermutation(order))
    return std::nullopt;
  if (array.rank() == 0)
    return "a scalar has no dimensions for its layout to list";
  return StrCat("the layout must list each dimension from 0 to ",
                array.rank() - 1, " once");
}

Fault CheckPadding(const Shape& array) {
  const DimensionVector& padded = array.layout().padded_dimensions;
  if (padded.empty()) return std::nullopt;
  if (std::ssize(padded) != array.rank())
    return StrCat("the padded sizes ", internal::ListText(padded),
                  " are not one for each dimension");
  if (array.is_unbounded()) return "a dimension with no bound cannot be padded";
  for (int64_t i = 0; i < array.rank(); ++i) {
    if (padded[i] < array.dimensions()[i])
      return StrCat("dimension ", i, " is padded to ", padded[i],
                    ", less than its size");
  }
  if (BytesOverflow(padded, array.element_type()))
    return StrCat("padded to ", internal::ListText(padded),
                  ", the size in bytes exceeds 2^63-1");
  return std::nullopt;
}

Fault CheckNumbers(const Shape& array) {
  const Layout& layout = array.layout();
  if (layout.max_sparse_elements != 0)
    return "only a sparse layout has a capacity";
  for (const Tile& tile : layout.tiles) {
    if (tile.dimensions.empty()) return "a tile has no dimensions";
    for (const int64_t size : tile.dimensions) {
      if (size <= 0 && size != Tile::kCombine)
        return StrCat("a tile's size must be positive or *, not ", size);
    }
  }
  if (layout.tail_padding_alignment <= 0)
    return "the tail padding alignment L must be positive";
  if (layout.element_size_in_bits < 0) return "the element size E is negative";
  return std::nullopt;
}

Fault CheckSplits(const Shape& array) {
  const Layout& layout = array.layout();
  absl::flat_hash_set<int64_t> split_dimensions;
  for (const SplitConfig& split : layout.split_configs) {
    if (split.dimension < 0 || split.dimension >= array.rank())
      return StrCat("SC splits dimension ", split.dimension,
                    ", but the rank is ", array.rank());
    if (!split_dimensions.insert(split.dimension).second)
      return StrCat("SC splits dimension ", split.dimension, " twice");
    const int64_t size =
        array.dimensions()[layout.minor_to_major[array.rank() - 1 -
                                                 split.dimension]];
    int64_t previous = 0;
    for (const int64_t index : split.split_indices) {
      if (index <= previous || (index >= size && size != Shape::kUnbounded)) {
        return StrCat("the points at which SC splits dimension ",
                      split.dimension, " must increase and lie inside it");
      }
      previous = index;
    }
  }
  return std::nullopt;
}

Fault CheckLevels(const Shape& array) {
  const Layout& layout = array.layout();
  if (!layout.dimension_levels.empty() &&
      std::ssize(layout.dimension_levels) != array.rank())
    return "D must give one level for each dimension";
  if (!layout.index_type && !layout.pointer_type && !layout.physical_shape)
    return std::nullopt;
  if (layout.is_dense())
    return "#, * and P are only for arrays that D makes sparse";
  for (const std::optional<ElementType> type :
       {layout.index_type, layout.pointer_type}) {
    if (type && !IsUnsignedIntegral(*type))
      return "# and * must name unsigned integer types";
  }
  return std::nullopt;
}

Fault CheckArray(const Shape& array) {
  if (Fault fault = CheckDimensions(array)) return fault;
  if (array.layout().format == LayoutFormat::kSparse) return CheckSparse(array);
  // Each check may rely on those before it.
  for (const auto check :
       {CheckOrder, CheckPadding, CheckNumbers, CheckSplits, CheckLevels}) {
    if (Fault fault = check(array)) return fault;
  }
  return std::nullopt;
}

class Validator {
 public:
  absl::Status Check(const Shape& shape) {
    if (shape.is_array()) {
      if (const Fault fault = CheckArray(shape))
        return ShapeError(shape, *fault);
      const auto& physical = shape.layout().physical_shape;
      return physical ? Check(*physical) : absl::OkStatus();
    }
    if (shape.is_buffer()) {
      return shape.buffer_shape().is_array()
                 ? Check(shape.buffer_shape())
                 : ShapeError(shape, "a buffer must hold an array");
    }
    if (shape.subshape_count() > kWorthRemembering &&
        !seen_.insert(shape.identity()).second)
      return absl::OkStatus();
    for (const Shape& element : shape.tuple_shapes()) {
      if (auto status = Check(element); !status.ok()) return status;
    }
    return absl::OkStatus();
  }

 private:
  static constexpr int64_t kWorthRemembering = 64;

  // The large tuples met so far: a shared one is checked once.
  absl::flat_hash_set<const void*> seen_;
};

}  // namespace

absl::Status ValidateShape(const Shape& shape) {
  if (shape.depth() > Shape::kMaxDepth)
    return absl::InvalidArgumentError(
        StrCat("the shape is nested more than ", Shape::kMaxDepth, " deep"));
  if (shape.subshape_count() > Shape::kMaxSubshapes)
    return absl::InvalidArgumentError(
        StrCat("the tuple has more than ", Shape::kMaxSubshapes, " subshapes"));
  return Validator().Check(shape);
}

absl::Status ValidateLayout(const Layout& layout, const Shape& shape) {
  if (!shape.buffer_shape().is_array()) {
    return layout == Layout{.format = LayoutFormat::kNone}
               ? absl::OkStatus()
               : ShapeError(shape, "only an array has a layout");
  }
  if (layout.format == LayoutFormat::kNone)
    return ShapeError(shape, "an array's layout must be dense or sparse");
  return ValidateShape(shape.WithLayout(layout));
}

}  // namespace hlo
