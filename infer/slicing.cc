// The rules of operations that cut, pad and join arrays.

#include <cstddef>
#include <cstdint>

#include "absl/numeric/int128.h"
#include "hlo/infer/internal/rules.h"
#include "hlo/shape/compare.h"

namespace hlo::internal {
namespace {

// The operands from `first` on say where a slice of operand 0 starts: either a
// scalar for each dimension, or one vector.
bool RequireStartIndices(Operation& op, size_t first) {
  const Shape& array = op.operand(0).buffer_shape();
  const size_t count = op.operand_count() - first;
  if (count == 1 && op.operand(first).rank() == 1) {
    return RequireType(op, first, kIntegers) &&
           (op.operand(first).dimensions()[0] == array.rank() ||
            op.BadOperand(first, "{} has {}, but the start indices are {}",
                          array, Count(array.rank(), "dimension"),
                          op.operand(first)));
  }
  for (size_t i = first; i < op.operand_count(); ++i) {
    if (!RequireScalar(op, i, "a start index") ||
        !RequireType(op, i, kIntegers) || !RequireSameType(op, i, first)) {
      return false;
    }
  }
  return count == array.dimensions().size() ||
         op.BadOperandCount(
             "{} needs a start index for each of the {} of {}, but has {}",
             op.opcode(), Count(array.rank(), "dimension"), array, count);
}

}  // namespace

Inferred InferSlice(Operation& op) {
  const Shape& operand = op.operand(0);
  const SliceRanges& ranges = op.Get(attr::kSlice);
  if (!RequireArray(op, 0) ||
      !RequireOnePerDimension(op, attr::kSlice, ranges.size(), 0)) {
    return Failed();
  }
  Extents extents = ExtentsOf(operand);
  for (size_t i = 0; i < ranges.size(); ++i) {
    const auto [start, limit, stride] = ranges[i];
    if (start < 0 || start > limit || !FitsIn(limit, extents[i])) {
      return op.BadAttribute(attr::kSlice,
                             "[{}:{}] is not a range within dimension {} of {}",
                             start, limit, i, operand);
    }
    if (stride <= 0) {
      return op.BadAttribute(
          attr::kSlice, "the stride of dimension {} must be positive, not {}",
          i, stride);
    }
    const int64_t size = limit == start ? 0 : (limit - start - 1) / stride + 1;
    extents[i] = {
        size, extents[i].is_dynamic && !extents[i].is_unbounded() && size != 1};
  }
  return ArrayOf(operand.element_type(), extents);
}

Inferred InferDynamicSlice(Operation& op) {
  const Shape& operand = op.operand(0);
  const IntList& sizes = op.Get(attr::kDynamicSliceSizes);
  if (!RequireArray(op, 0) || !RequireStartIndices(op, 1) ||
      !RequireOnePerDimension(op, attr::kDynamicSliceSizes, sizes.size(), 0)) {
    return Failed();
  }
  Extents extents = ExtentsOf(operand);
  for (size_t i = 0; i < sizes.size(); ++i) {
    if (sizes[i] < 0 || !FitsIn(sizes[i], extents[i])) {
      return op.BadAttribute(
          attr::kDynamicSliceSizes,
          "a slice of size {} does not fit in dimension {} of {}", sizes[i], i,
          operand);
    }
    extents[i] = {sizes[i], extents[i].is_dynamic && sizes[i] > 1 &&
                                sizes[i] == extents[i].size};
  }
  return ArrayOf(operand.element_type(), extents);
}

Inferred InferDynamicUpdateSlice(Operation& op) {
  const Shape& operand = op.operand(0).buffer_shape();
  const Shape& update = op.operand(1);
  if ((!operand.is_array() && !RequireArray(op, 0)) || !RequireArray(op, 1) ||
      !RequireStartIndices(op, 2) || !RequireSameType(op, 1, 0)) {
    return Failed();
  }
  bool fits = update.rank() == operand.rank();
  for (int64_t i = 0; fits && i < operand.rank(); ++i) {
    fits = FitsIn(update.dimensions()[i], ExtentOf(operand, i));
  }
  if (!fits) {
    return op.BadOperand(1, "the update {} does not fit in {}", update,
                         operand);
  }
  if (update.is_static() || op.operand(0).is_buffer()) return op.operand(0);
  // A dimension that is replaced whole is as dynamic as what replaces it.
  Extents extents = ExtentsOf(operand);
  for (int64_t i = 0; i < operand.rank(); ++i) {
    if (update.dimensions()[i] == extents[i].size)
      extents[i] = Unified(extents[i], ExtentOf(update, i));
  }
  return Resized(operand, extents);
}

Inferred InferPad(Operation& op) {
  const Shape& operand = op.operand(0);
  const Padding& padding = op.Get(attr::kPadding);
  if (!RequireArray(op, 0) || !RequireScalar(op, 1, "the padding value") ||
      !RequireSameType(op, 1, 0) ||
      !RequireOnePerDimension(op, attr::kPadding, padding.size(), 0)) {
    return Failed();
  }
  Extents extents = ExtentsOf(operand);
  for (size_t i = 0; i < padding.size(); ++i) {
    const auto [low, high, interior] = padding[i];
    if (interior < 0) {
      return op.BadAttribute(attr::kPadding,
                             "the interior padding of dimension {} is negative",
                             i);
    }
    if (extents[i].is_unbounded()) continue;
    const int64_t gaps = std::max<int64_t>(extents[i].size - 1, 0);
    const absl::int128 size =
        absl::int128(gaps) * interior + extents[i].size + low + high;
    if (size < 0) {
      return op.BadAttribute(
          attr::kPadding,
          "the padding removes more than dimension {} of {} has", i, operand);
    }
    extents[i].size = op.NarrowSize(size);
  }
  return ArrayOf(
      WiderType(operand.element_type(), op.operand(1).element_type()), extents);
}

Inferred InferConcatenate(Operation& op) {
  const Shape& first = op.operand(0);
  if (!RequireArrays(op) || !RequireSoleDimension(op, first)) return Failed();
  const int64_t joined = SoleDimension(op);

  Extents extents = ExtentsOf(first);
  for (size_t i = 1; i < op.operand_count(); ++i) {
    if (!RequireSameType(op, i, 0)) return Failed();
    const Shape& next = op.operand(i);

    bool fits = next.rank() == first.rank();
    for (int64_t d = 0; fits && d < first.rank(); ++d) {
      const Extent a = extents[d];
      const Extent b = ExtentOf(next, d);
      if (d != joined) {
        fits = SizesMatch(a.size, b.size);
        extents[d] = Unified(a, b);
      } else if (a.is_unbounded() || b.is_unbounded()) {
        extents[d] = {Shape::kUnbounded, true};
      } else {
        extents[d] = {op.NarrowSize(absl::int128(a.size) + b.size),
                      a.is_dynamic || b.is_dynamic};
      }
    }
    if (!fits) {
      return op.BadOperand(
          i, "{} cannot be joined to {}: only dimension {} may differ", next,
          first, joined);
    }
  }
  // Of floating-point types that differ, XLA looks only at the first and last.
  const Shape& last = op.operand(op.operand_count() - 1);
  return ArrayOf(WiderType(last.element_type(), first.element_type()), extents);
}

}  // namespace hlo::internal
