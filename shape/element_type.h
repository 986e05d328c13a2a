// The types of array elements, and the kinds of shape that are not arrays.

#ifndef HLO_SHAPE_ELEMENT_TYPE_H_
#define HLO_SHAPE_ELEMENT_TYPE_H_

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string_view>

#include "absl/types/span.h"

namespace hlo {

// The numbers are not XLA's, and may change between releases: store names.
enum class ElementType : uint8_t {
  kPred,
  kS1,
  kS2,
  kS4,
  kS8,
  kS16,
  kS32,
  kS64,
  kU1,
  kU2,
  kU4,
  kU8,
  kU16,
  kU32,
  kU64,
  kF16,
  kBF16,
  kF32,
  kF64,
  kF8E5M2,
  kF8E4M3,
  kF8E4M3FN,
  kF8E4M3B11FNUZ,
  kF8E5M2FNUZ,
  kF8E4M3FNUZ,
  kF8E3M4,
  kF8E8M0FNU,
  kF6E3M2FN,
  kF6E2M3FN,
  kF4E2M1FN,
  kC64,
  kC128,
  kTuple,
  kToken,
  kOpaque,
  kBuffer,
};

// Describes how a floating-point type spends its bits.
struct FloatFormat {
  enum class NanEncoding : uint8_t {
    kIeee,          // The highest exponent with any mantissa but zero.
    kAllOnes,       // Every bit of the exponent and the mantissa set.
    kNegativeZero,  // The sign bit alone; the type has no negative zero.
    kNone,
  };

  int exponent_bits = 0;
  int mantissa_bits = 0;  // Without the implied leading bit.
  int bias = 0;
  bool has_sign = true;
  bool has_infinity = false;
  bool has_zero = true;
  NanEncoding nan_encoding = NanEncoding::kNone;
};

// Returns every enumerator, in order.
absl::Span<const ElementType> AllElementTypes();

// Returns the spelling in HLO text: "f32", "pred", "token".
std::string_view ElementTypeName(ElementType type);
std::optional<ElementType> ElementTypeFromName(std::string_view name);
std::ostream& operator<<(std::ostream& out, ElementType type);

// Returns how many bits carry a value: 4 for s4, 1 for pred, 0 if not an array
// type.
int BitWidth(ElementType type);
// Returns how many whole bytes hold one element when the layout does not pack
// them.
int ByteWidth(ElementType type);

constexpr bool IsArrayType(ElementType type) {
  return type < ElementType::kTuple;
}
constexpr bool IsSignedIntegral(ElementType type) {
  return type >= ElementType::kS1 && type <= ElementType::kS64;
}
constexpr bool IsUnsignedIntegral(ElementType type) {
  return type >= ElementType::kU1 && type <= ElementType::kU64;
}
// pred is not integral.
constexpr bool IsIntegral(ElementType type) {
  return IsSignedIntegral(type) || IsUnsignedIntegral(type);
}
// Complex types are not floating.
constexpr bool IsFloating(ElementType type) {
  return type >= ElementType::kF16 && type < ElementType::kC64;
}
constexpr bool IsComplex(ElementType type) {
  return type == ElementType::kC64 || type == ElementType::kC128;
}

// Returns f32 for c64 and f64 for c128. Any other type is its own component.
constexpr ElementType ComplexComponentType(ElementType type) {
  if (!IsComplex(type)) return type;
  return type == ElementType::kC64 ? ElementType::kF32 : ElementType::kF64;
}

// Returns the format of a floating type, and null for any other.
const FloatFormat* FloatFormatOf(ElementType type);

}  // namespace hlo

#endif  // HLO_SHAPE_ELEMENT_TYPE_H_
