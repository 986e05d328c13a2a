#include "hlo/shape/sizes.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <limits>

#include "absl/functional/function_ref.h"
#include "absl/numeric/int128.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "hlo/shape/element_type.h"
#include "hlo/shape/internal/checked_int.h"
#include "hlo/shape/internal/errors.h"
#include "hlo/shape/internal/storage.h"
#include "hlo/shape/internal/tiling.h"
#include "hlo/shape/layout.h"
#include "hlo/shape/shape.h"
#include "hlo/shape/shape_index.h"
#include "hlo/shape/subshapes.h"
#include "hlo/shape/validate.h"

namespace hlo {
namespace {

using internal::CheckedInt;
using internal::ShapeError;

absl::StatusOr<int64_t> SizeOrError(const Shape& shape, CheckedInt size) {
  if (size.overflowed())
    return ShapeError(shape, "the size in bytes exceeds 2^63-1");
  return size.value();
}

absl::Status RequirePointerSize(int64_t pointer_size) {
  if (pointer_size > 0) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("the pointer size must be positive, not ", pointer_size));
}

bool IsSparse(const Shape& shape) {
  return shape.layout().format == LayoutFormat::kSparse;
}

// The bytes of `count` elements of `array`.
CheckedInt Bytes(const Shape& array, CheckedInt count) {
  const int64_t bits = array.layout().element_size_in_bits;
  if (bits == 0 || count.overflowed())
    return count * ByteWidth(array.element_type());
  // The bytes may fit where the bits do not.
  const absl::int128 bytes = (absl::int128(count.value()) * bits + 7) / 8;
  if (bytes > std::numeric_limits<int64_t>::max())
    return CheckedInt::Overflow();
  return static_cast<int64_t>(bytes);
}

int64_t LargestPart(const SplitConfig& split, int64_t extent) {
  int64_t largest = 0;
  int64_t start = 0;
  for (const int64_t end : split.split_indices) {
    largest = std::max(largest, end - start);
    start = end;
  }
  return std::max(largest, extent - start);
}

// Later tiles only rearrange what the first has padded.
CheckedInt TiledElementCount(const Shape& array) {
  const Layout& layout = array.layout();
  if (internal::Product(internal::Extents(array)).value() == 0) return 0;
  DimensionVector extents =
      internal::InMemoryOrder(array, internal::Extents(array));
  for (const SplitConfig& split : layout.split_configs) {
    extents[split.dimension] = LargestPart(split, extents[split.dimension]);
  }
  internal::TiledArray tiled(extents);
  tiled.Apply(layout.tiles.front());
  return tiled.element_count().RoundUp(layout.tail_padding_alignment);
}

absl::StatusOr<int64_t> SumOverLeaves(
    const Shape& shape, int64_t pointer_size,
    absl::FunctionRef<absl::StatusOr<int64_t>(const Shape&)> array_size) {
  absl::Status status = RequirePointerSize(pointer_size);
  if (status.ok() && shape.is_tuple()) status = ValidateShape(shape);
  if (!status.ok()) return status;
  CheckedInt total = 0;
  ForEachLeaf(shape, [&](const Shape& leaf, ShapeIndexView) {
    if (!status.ok()) return;
    const absl::StatusOr<int64_t> size = leaf.is_token() || leaf.is_opaque()
                                             ? ByteSize(leaf, pointer_size)
                                             : array_size(leaf);
    status = size.status();
    total = total + size.value_or(0);
  });
  if (!status.ok()) return status;
  return SizeOrError(shape, total);
}

}  // namespace

absl::StatusOr<int64_t> ElementCount(const Shape& array) {
  const Shape& contents = array.buffer_shape();
  if (auto status = internal::RequireBounded(contents); !status.ok())
    return status;
  return internal::Product(contents.dimensions()).value();
}

absl::StatusOr<int64_t> ByteSizeOfElements(const Shape& array) {
  const Shape& contents = array.buffer_shape();
  if (IsSparse(contents)) {
    if (auto status = ValidateShape(contents); !status.ok()) return status;
    return Bytes(contents, contents.layout().max_sparse_elements).value();
  }
  if (auto status = internal::RequireDenseAndBounded(contents); !status.ok())
    return status;
  return SizeOrError(
      array, Bytes(contents, internal::Product(internal::Extents(contents))));
}

absl::StatusOr<int64_t> ByteSizeOfSparseIndices(const Shape& array) {
  const Shape& contents = array.buffer_shape();
  if (!IsSparse(contents))
    return ShapeError(array, "not an array in the sparse format");
  if (auto status = ValidateShape(contents); !status.ok()) return status;
  return internal::SparseIndexBytes(contents).value();
}

absl::StatusOr<int64_t> ByteSizeOfTupleIndexTable(const Shape& tuple,
                                                  int64_t pointer_size) {
  if (!tuple.is_tuple()) return ShapeError(tuple, "not a tuple");
  if (auto status = RequirePointerSize(pointer_size); !status.ok())
    return status;
  if (auto status = ValidateShape(tuple); !status.ok()) return status;
  return SizeOrError(
      tuple, CheckedInt(std::ssize(tuple.tuple_shapes())) * pointer_size);
}

absl::StatusOr<int64_t> ByteSize(const Shape& shape, int64_t pointer_size) {
  if (shape.is_tuple()) return ByteSizeOfTupleIndexTable(shape, pointer_size);
  if (auto status = RequirePointerSize(pointer_size); !status.ok())
    return status;
  if (shape.is_token()) return 0;
  if (shape.is_opaque()) return pointer_size;
  absl::StatusOr<int64_t> size = ByteSizeOfElements(shape);
  // Validation has shown that the sum fits.
  if (size.ok() && IsSparse(shape.buffer_shape()))
    *size += internal::SparseIndexBytes(shape.buffer_shape()).value();
  return size;
}

absl::StatusOr<int64_t> AllocatedSize(const Shape& array) {
  const Shape& contents = array.buffer_shape();
  if (!contents.is_array()) return ShapeError(array, "not an array");
  if (contents.layout().tiles.empty()) return ByteSize(contents);
  if (auto status = internal::RequireDenseAndBounded(contents); !status.ok())
    return status;
  return SizeOrError(array, Bytes(contents, TiledElementCount(contents)));
}

absl::StatusOr<int64_t> TotalByteSize(const Shape& shape,
                                      int64_t pointer_size) {
  return SumOverLeaves(shape, pointer_size,
                       [](const Shape& array) { return ByteSize(array); });
}

absl::StatusOr<int64_t> TotalAllocatedSize(const Shape& shape,
                                           int64_t pointer_size) {
  return SumOverLeaves(shape, pointer_size,
                       [](const Shape& array) { return AllocatedSize(array); });
}

}  // namespace hlo
