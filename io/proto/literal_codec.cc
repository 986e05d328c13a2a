// LiteralProto. It has a field for each element type, and holds elements in the
// order of the layout, where a Literal has them in row-major order.

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"
#include "hlo/io/proto/internal/codec.h"
#include "hlo/io/proto/internal/schema.h"
#include "hlo/ir/internal/entry_layout.h"
#include "hlo/ir/internal/float_codec.h"
#include "hlo/ir/literal.h"
#include "hlo/shape/compare.h"
#include "hlo/shape/permutation.h"
#include "hlo/shape/shape.h"

namespace hlo::internal::proto {
namespace {

static_assert(std::endian::native == std::endian::little,
              "elements are copied to and from the wire as they are");

using Bytes = std::vector<std::byte>;

enum class Packing : uint8_t { kVarints, kFloats, kBytes };

struct ElementField {
  ElementType type;
  uint32_t number;
  Packing packing = Packing::kBytes;
  bool xla_loads_it = true;
};

// clang-format off
constexpr ElementField kElementFields[] = {
    {ElementType::kPred, 2, Packing::kVarints},
    {ElementType::kS32, 4, Packing::kVarints},
    {ElementType::kS64, 5, Packing::kVarints},
    {ElementType::kU32, 6, Packing::kVarints},
    {ElementType::kU64, 7, Packing::kVarints},
    {ElementType::kF32, 8, Packing::kFloats},
    {ElementType::kF64, 9, Packing::kFloats},
    {ElementType::kC64, 12, Packing::kFloats},
    {ElementType::kC128, 18, Packing::kFloats},
    {ElementType::kS1, 30, Packing::kBytes, false},
    {ElementType::kU1, 31, Packing::kBytes, false},
    {ElementType::kS2, 26}, {ElementType::kU2, 27},
    {ElementType::kS4, 21}, {ElementType::kU4, 22},
    {ElementType::kS8, 15}, {ElementType::kU8, 3},
    {ElementType::kS16, 17}, {ElementType::kU16, 16},
    {ElementType::kF16, 11}, {ElementType::kBF16, 13},
    {ElementType::kF8E5M2, 19}, {ElementType::kF8E5M2FNUZ, 24},
    {ElementType::kF8E4M3, 28}, {ElementType::kF8E4M3FN, 20},
    {ElementType::kF8E4M3FNUZ, 25}, {ElementType::kF8E4M3B11FNUZ, 23},
    {ElementType::kF8E3M4, 29}, {ElementType::kF8E8M0FNU, 33},
    {ElementType::kF4E2M1FN, 32},
    {ElementType::kF6E3M2FN, 35, Packing::kBytes, false},
    {ElementType::kF6E2M3FN, 36, Packing::kBytes, false},
};
// clang-format on

const ElementField* FieldFor(ElementType type) {
  const auto* found =
      std::ranges::find(kElementFields, type, &ElementField::type);
  return found == std::end(kElementFields) ? nullptr : found;
}

bool NeedsReordering(const Shape& array) {
  const DimensionVector& order = array.layout().minor_to_major;
  return !array.layout().is_descending() && std::ssize(order) == array.rank() &&
         IsPermutation(order);
}

// Moves the elements of `array` from the order of its layout to row-major
// order, or back.
Bytes Reordered(absl::Span<const std::byte> from, const Shape& array,
                bool to_row_major) {
  Bytes to(from.size());
  if (from.empty()) return to;
  const size_t width = ByteWidth(array.element_type());
  std::vector<size_t> strides(array.rank());
  for (size_t d = strides.size(), stride = width; d-- > 0;) {
    strides[d] = std::exchange(stride, stride * array.dimensions()[d]);
  }
  struct Counter {
    size_t size, stride, at = 0;
  };
  std::vector<Counter> counters;
  for (const int64_t d : array.layout().minor_to_major) {
    const auto size = static_cast<size_t>(array.dimensions()[d]);
    if (size > 1) counters.push_back({size, strides[d]});
  }
  for (size_t laid_out = 0, row_major = 0; laid_out < to.size();
       laid_out += width) {
    std::memcpy(&to[to_row_major ? row_major : laid_out],
                &from[to_row_major ? laid_out : row_major], width);
    for (Counter& counter : counters) {
      row_major += counter.stride;
      if (++counter.at < counter.size) break;
      row_major -= std::exchange(counter.at, 0) * counter.stride;
    }
  }
  return to;
}

// The spare bits of an element that is narrower than its byte mean nothing.
void ExtendNarrowElements(ElementType type, Bytes& bytes) {
  const int spare = 8 - BitWidth(type);
  if (spare <= 0) return;
  for (std::byte& byte : bytes) {
    const std::byte high = byte << spare;
    byte = IsSignedIntegral(type)
               ? static_cast<std::byte>(static_cast<int8_t>(high) >> spare)
               : high >> spare;
  }
}

Bytes DecodeElements(const Field& field, const ElementField& kind) {
  Bytes bytes;
  const auto append = [&](const void* data, size_t size) {
    const auto* first = static_cast<const std::byte*>(data);
    bytes.insert(bytes.end(), first, first + size);
  };
  const size_t width = ByteWidth(ComplexComponentType(kind.type));
  if (kind.packing == Packing::kVarints) {
    field.ForEachInt([&](int64_t value) {
      if (kind.type == ElementType::kPred) value = value != 0 ? 1 : 0;
      append(&value, width);
    });
  } else if (kind.packing == Packing::kFloats) {
    field.ForEachFixedRun(
        width, [&](std::string_view run) { append(run.data(), run.size()); });
  } else {
    append(field.Bytes().data(), field.Bytes().size());
    ExtendNarrowElements(kind.type, bytes);
  }
  return bytes;
}

absl::StatusOr<Literal> DecodeArray(Message& in, const Shape& shape) {
  const ElementField* kind = FieldFor(shape.element_type());
  if (kind == nullptr || shape.is_unbounded()) {
    return absl::InvalidArgumentError(
        Cat("there is no constant of ", shape.ToString()));
  }
  const auto sizes = Decoded<DimensionVector>(in[LiteralProto::kDynamicSizes]);
  if (!sizes.empty() && !std::ranges::equal(sizes, shape.dimensions())) {
    return absl::InvalidArgumentError(
        "text cannot hold a constant that is smaller than its bounds");
  }
  absl::StatusOr<Literal> literal =
      Literal::FromBytes(shape, DecodeElements(in[kind->number], *kind));
  if (!literal.ok() || !NeedsReordering(shape)) return literal;
  return Literal::FromBytes(
      shape, Reordered(literal->bytes(), shape, /*to_row_major=*/true));
}

Literal DecodeLiteral(const Field& field, int64_t depth) {
  Decoder& decoder = field.decoder();
  if (depth > Shape::kMaxDepth) {
    decoder.Fail(DiagnosticCode::kLimitExceeded,
                 Cat("a literal may be nested ", Shape::kMaxDepth, " deep"));
  }
  if (!decoder.ok()) return {};
  Message in(field, "LiteralProto");
  const auto shape = Decoded<Shape>(in[LiteralProto::kShape]);
  std::vector<Literal> elements;
  if (shape.is_tuple()) {
    in[LiteralProto::kTupleLiterals].ForEach([&](const Field& element) {
      elements.push_back(DecodeLiteral(element, depth + 1));
    });
  }
  absl::StatusOr<Literal> literal = shape.is_tuple()
                                        ? Literal::Tuple(std::move(elements))
                                        : DecodeArray(in, shape);
  if (literal.ok()) return *std::move(literal);
  decoder.Fail(DiagnosticCode::kMalformedLiteral,
               ToStd(literal.status().message()));
  return {};
}

void EncodeElements(Encoder& out, const ElementField& kind,
                    absl::Span<const std::byte> bytes) {
  if (kind.packing != Packing::kVarints) {
    return out.Bytes(kind.number, {reinterpret_cast<const char*>(bytes.data()),
                                   bytes.size()});
  }
  const size_t width = ByteWidth(kind.type);
  IntList values;
  values.reserve(bytes.size() / width);
  for (size_t at = 0; at < bytes.size(); at += width) {
    const uint64_t bits = LoadBits(&bytes[at], width);
    values.push_back(IsSignedIntegral(kind.type) ? SignExtend(bits, width)
                                                 : static_cast<int64_t>(bits));
  }
  out.Ints(kind.number, values);
}

void EncodeArray(Encoder& out, const Literal& literal) {
  const Shape& shape = literal.shape();
  const ElementField* kind = FieldFor(shape.element_type());
  if (shape != shape.WithStaticDimensions())
    out.Ints(LiteralProto::kDynamicSizes, shape.dimensions());
  if (kind == nullptr || !kind->xla_loads_it) {
    out.Refuse(Cat("a value of ", shape.ToStringWithoutLayout()));
  } else if (shape.layout().is_dense() && NeedsReordering(shape)) {
    EncodeElements(out, *kind,
                   Reordered(literal.bytes(), shape, /*to_row_major=*/false));
  } else {
    EncodeElements(out, *kind, literal.bytes());
  }
}

}  // namespace

void Decode(const Field& field, Literal& value) {
  value = DecodeLiteral(field, 0);
}

Literal WithShape(const Literal& literal, const Shape& shape) {
  if (literal.shape() == shape ||
      !EqualIgnoringLayout(literal.shape().WithStaticDimensions(),
                           shape.WithStaticDimensions())) {
    return literal;
  }
  std::vector<Literal> elements;
  for (const Literal& element : literal.tuple_elements()) {
    elements.push_back(
        WithShape(element, shape.tuple_shapes()[elements.size()]));
  }
  return (shape.is_tuple() ? Literal::Tuple(std::move(elements))
                           : Literal::FromBytes(shape, {literal.bytes().begin(),
                                                        literal.bytes().end()}))
      .value_or(literal);
}

void Encode(Encoder& out, uint32_t number, const Literal& value) {
  if (!value.is_known()) return out.Refuse("a value that is left out, {...}");
  out.Message(number, [&] {
    // Elements are never packed here, whatever the instruction's layout.
    Encode(out, LiteralProto::kShape,
           WithEachLayout(value.shape(), [](Layout& layout) {
             layout.element_size_in_bits = 0;
           }));
    if (!value.shape().is_tuple()) EncodeArray(out, value);
    for (const Literal& element : value.tuple_elements()) {
      Encode(out, LiteralProto::kTupleLiterals, element);
    }
  });
}

}  // namespace hlo::internal::proto
