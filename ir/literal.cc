#include "hlo/ir/literal.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/base/strings.h"
#include "hlo/ir/internal/float_codec.h"
#include "hlo/shape/element_type.h"
#include "hlo/shape/internal/unchecked.h"
#include "hlo/shape/shape.h"

namespace hlo {
namespace {

using internal::Cat;

// Whether `bytes` is exactly the size of a dense array. It divides, because a
// product could overflow.
bool IsSizeOf(const Shape& shape, size_t bytes) {
  if (std::ranges::count(shape.dimensions(), 0) > 0) {
    return bytes == 0;
  }
  for (const int64_t size : shape.dimensions()) {
    if (size < 0 || bytes % size != 0) return false;
    bytes /= size;
  }
  return bytes == static_cast<size_t>(ByteWidth(shape.element_type()));
}

// An element narrower than its byte must not use the rest of it.
bool FitsNarrowType(ElementType type, const std::vector<std::byte>& bytes) {
  const int bits = type == ElementType::kPred ? 1 : BitWidth(type);
  if (bits >= 8) return true;
  const int lowest = IsSignedIntegral(type) ? -(1 << (bits - 1)) : 0;
  return std::ranges::all_of(bytes, [&](std::byte byte) {
    const int value = static_cast<int8_t>(byte) - lowest;
    return value >= 0 && value < 1 << bits;
  });
}

bool IsSparse(const Shape& shape) {
  return shape.layout().format == LayoutFormat::kSparse;
}

absl::Status DoNotFit(const Shape& shape, size_t bytes) {
  return absl::InvalidArgumentError(
      Cat("these ", bytes, " bytes are not a value of ", shape.ToString()));
}

}  // namespace

Literal Literal::Unknown(Shape shape) {
  Literal literal;
  literal.shape_ = std::move(shape);
  literal.is_known_ = false;
  return literal;
}

absl::StatusOr<Literal> Literal::FromBytes(Shape shape,
                                           std::vector<std::byte> bytes) {
  if (!shape.is_array() || IsSparse(shape) || !IsSizeOf(shape, bytes.size()) ||
      !FitsNarrowType(shape.element_type(), bytes)) {
    return DoNotFit(shape, bytes.size());
  }
  Literal literal;
  literal.shape_ = std::move(shape);
  literal.bytes_ = std::move(bytes);
  return literal;
}

absl::StatusOr<Literal> Literal::Abbreviated(Shape shape,
                                             std::vector<std::byte> first,
                                             size_t max_bytes) {
  size_t size = first.size();
  for (const int64_t dimension : shape.dimensions()) {
    if (dimension <= 0) return DoNotFit(shape, first.size());
    if (size > max_bytes / dimension) {
      return absl::ResourceExhaustedError(
          "one value stands for too large an array; write {...} instead");
    }
    size *= dimension;
  }
  first.resize(size);
  absl::StatusOr<Literal> literal =
      FromBytes(std::move(shape), std::move(first));
  if (literal.ok()) literal->is_abbreviated_ = true;
  return literal;
}

absl::StatusOr<Literal> Literal::Sparse(Shape shape,
                                        std::vector<int64_t> indices,
                                        std::vector<std::byte> bytes) {
  if (!IsSparse(shape)) return DoNotFit(shape, bytes.size());
  const size_t width = ByteWidth(shape.element_type());
  if (bytes.size() % width != 0 ||
      indices.size() != bytes.size() / width * shape.dimensions().size() ||
      !FitsNarrowType(shape.element_type(), bytes)) {
    return DoNotFit(shape, bytes.size());
  }
  Literal literal;
  literal.shape_ = std::move(shape);
  literal.bytes_ = std::move(bytes);
  literal.sparse_indices_ = std::move(indices);
  return literal;
}

absl::StatusOr<Literal> Literal::Tuple(std::vector<Literal> elements) {
  std::vector<Shape> shapes;
  for (const Literal& element : elements) {
    if (element.shape().depth() >= Shape::kMaxDepth) {
      return absl::InvalidArgumentError("the tuple is nested too deeply");
    }
    shapes.push_back(element.shape());
  }
  Literal literal;
  literal.shape_ = internal::UncheckedTuple(std::move(shapes));
  literal.elements_ = std::move(elements);
  return literal;
}

absl::Status Literal::WrongType(const Shape& shape) {
  return absl::InvalidArgumentError(
      Cat("the values do not have the element type of ", shape.ToString()));
}

size_t Literal::size() const {
  return bytes_.empty() ? 0 : bytes_.size() / ByteWidth(shape_.element_type());
}

std::optional<double> Literal::ElementAsDouble(size_t index) const {
  const ElementType type = shape_.element_type();
  if (index >= size() || IsComplex(type)) return std::nullopt;
  const size_t width = ByteWidth(type);
  const uint64_t bits = internal::LoadBits(&bytes_[index * width], width);
  if (IsFloating(type)) return internal::FloatCodec(type).Decode(bits);
  return IsSignedIntegral(type)
             ? static_cast<double>(internal::SignExtend(bits, width))
             : static_cast<double>(bits);
}

}  // namespace hlo
