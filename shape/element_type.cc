#include "hlo/shape/element_type.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <ostream>
#include <string_view>

#include "absl/types/span.h"

namespace hlo {
namespace {

using enum ElementType;
using Nan = FloatFormat::NanEncoding;

constexpr FloatFormat Ieee(int exponent_bits, int mantissa_bits) {
  return {.exponent_bits = exponent_bits,
          .mantissa_bits = mantissa_bits,
          .bias = (1 << (exponent_bits - 1)) - 1,
          .has_infinity = true,
          .nan_encoding = Nan::kIeee};
}

constexpr FloatFormat Finite(int exponent_bits, int mantissa_bits, int bias,
                             Nan nan) {
  return {.exponent_bits = exponent_bits,
          .mantissa_bits = mantissa_bits,
          .bias = bias,
          .nan_encoding = nan};
}

constexpr FloatFormat kPowerOfTwo = {.exponent_bits = 8,
                                     .bias = 127,
                                     .has_sign = false,
                                     .has_zero = false,
                                     .nan_encoding = Nan::kAllOnes};

struct Row {
  ElementType type;
  std::string_view name;
  int bits;
  FloatFormat format = {};
};

constexpr Row kRows[] = {
    {kPred, "pred", 1},
    {kS1, "s1", 1},
    {kS2, "s2", 2},
    {kS4, "s4", 4},
    {kS8, "s8", 8},
    {kS16, "s16", 16},
    {kS32, "s32", 32},
    {kS64, "s64", 64},
    {kU1, "u1", 1},
    {kU2, "u2", 2},
    {kU4, "u4", 4},
    {kU8, "u8", 8},
    {kU16, "u16", 16},
    {kU32, "u32", 32},
    {kU64, "u64", 64},
    {kF16, "f16", 16, Ieee(5, 10)},
    {kBF16, "bf16", 16, Ieee(8, 7)},
    {kF32, "f32", 32, Ieee(8, 23)},
    {kF64, "f64", 64, Ieee(11, 52)},
    {kF8E5M2, "f8e5m2", 8, Ieee(5, 2)},
    {kF8E4M3, "f8e4m3", 8, Ieee(4, 3)},
    {kF8E4M3FN, "f8e4m3fn", 8, Finite(4, 3, 7, Nan::kAllOnes)},
    {kF8E4M3B11FNUZ, "f8e4m3b11fnuz", 8, Finite(4, 3, 11, Nan::kNegativeZero)},
    {kF8E5M2FNUZ, "f8e5m2fnuz", 8, Finite(5, 2, 16, Nan::kNegativeZero)},
    {kF8E4M3FNUZ, "f8e4m3fnuz", 8, Finite(4, 3, 8, Nan::kNegativeZero)},
    {kF8E3M4, "f8e3m4", 8, Ieee(3, 4)},
    {kF8E8M0FNU, "f8e8m0fnu", 8, kPowerOfTwo},
    {kF6E3M2FN, "f6e3m2fn", 6, Finite(3, 2, 3, Nan::kNone)},
    {kF6E2M3FN, "f6e2m3fn", 6, Finite(2, 3, 1, Nan::kNone)},
    {kF4E2M1FN, "f4e2m1fn", 4, Finite(2, 1, 1, Nan::kNone)},
    {kC64, "c64", 64},
    {kC128, "c128", 128},
    {kTuple, "tuple", 0},
    {kToken, "token", 0},
    {kOpaque, "opaque", 0},
    {kBuffer, "buffer", 0},
};

constexpr auto kAllTypes = [] {
  std::array<ElementType, std::size(kRows)> types{};
  for (size_t i = 0; i < types.size(); ++i) types[i] = kRows[i].type;
  return types;
}();

constexpr bool RowsFollowTheEnum() {
  for (size_t i = 0; i < kAllTypes.size(); ++i) {
    if (static_cast<size_t>(kAllTypes[i]) != i) return false;
  }
  return kAllTypes.back() == kBuffer;
}
static_assert(RowsFollowTheEnum());

const Row& RowOf(ElementType type) { return kRows[static_cast<size_t>(type)]; }

// The parser asks about every identifier, so names are found through an open
// hash table, keyed by their length and three of their characters.
constexpr size_t kSlotCount = 256;
constexpr uint8_t kEmptySlot = 0xff;

constexpr size_t FirstSlot(std::string_view name) {
  const auto at = [name](size_t i) -> size_t {
    return static_cast<uint8_t>(name[i]);
  };
  return (at(0) * 31 + at(1) * 11 + at(name.size() - 1) * 3 +
          name.size() * 67) %
         kSlotCount;
}

constexpr auto kSlots = [] {
  std::array<uint8_t, kSlotCount> slots{};
  slots.fill(kEmptySlot);
  for (const Row& row : kRows) {
    size_t slot = FirstSlot(row.name);
    while (slots[slot] != kEmptySlot) slot = (slot + 1) % kSlotCount;
    slots[slot] = static_cast<uint8_t>(row.type);
  }
  return slots;
}();

}  // namespace

absl::Span<const ElementType> AllElementTypes() { return kAllTypes; }

std::string_view ElementTypeName(ElementType type) { return RowOf(type).name; }

std::optional<ElementType> ElementTypeFromName(std::string_view name) {
  if (name.size() < 2) return std::nullopt;
  for (size_t slot = FirstSlot(name); kSlots[slot] != kEmptySlot;
       slot = (slot + 1) % kSlotCount) {
    const Row& row = kRows[kSlots[slot]];
    if (row.name == name) return row.type;
  }
  return std::nullopt;
}

std::ostream& operator<<(std::ostream& out, ElementType type) {
  return out << ElementTypeName(type);
}

int BitWidth(ElementType type) { return RowOf(type).bits; }

int ByteWidth(ElementType type) { return (BitWidth(type) + 7) / 8; }

const FloatFormat* FloatFormatOf(ElementType type) {
  return IsFloating(type) ? &RowOf(type).format : nullptr;
}

}  // namespace hlo
