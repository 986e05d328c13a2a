// The bits of every floating-point type, to and from double. No library knows
// the narrow formats, so one routine serves all from their FloatFormat.

#ifndef HLO_IR_INTERNAL_FLOAT_CODEC_H_
#define HLO_IR_INTERNAL_FLOAT_CODEC_H_

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>

#include "hlo/base/internal/inlining.h"
#include "hlo/shape/element_type.h"

namespace hlo::internal {

class FloatCodec {
 public:
  // `type` must be floating.
  explicit FloatCodec(ElementType type);

  double Decode(uint64_t bits) const;
  // Rounds to nearest, ties to even. Absent if the type has nothing near:
  // `value` is too large, or has a sign or is a zero that the type lacks.
  // Where there is no infinity, one becomes NaN or else the largest value.
  std::optional<uint64_t> Encode(double value) const {
    // Between normal numbers, that is to move the exponent and drop some bits.
    const auto wide = std::bit_cast<uint64_t>(value);
    const uint64_t shifted = (wide << 1 >> 1) - rebias_;
    if (shifted - kLeastNormal >= normal_count_) return EncodeAny(value);
    const uint64_t odd = shifted >> dropped_bits_ & (dropped_bits_ != 0);
    return (shifted + under_half_ + odd) >> dropped_bits_ |
           (wide >> 63) * sign_bit_;
  }
  // Encode() by arithmetic, which is slower.
  HLO_OUT_OF_LINE std::optional<uint64_t> EncodeAny(double value) const;

  // The mantissa of a NaN, unless it is the usual quiet one or the type has
  // only one.
  std::optional<uint64_t> NanPayload(uint64_t bits) const;
  // Absent if the type has no NaN with that mantissa.
  std::optional<uint64_t> EncodeNan(bool is_negative, uint64_t payload) const;

  double largest() const { return Decode(largest_); }
  // Enough decimal digits to tell any two values apart.
  int max_digits() const;

 private:
  // Of a double.
  static constexpr int kWideMantissaBits = 52;
  static constexpr int kWideBias = 1023;
  static constexpr uint64_t kLeastNormal = uint64_t{1} << kWideMantissaBits;

  uint64_t QuietNan(bool is_negative) const;
  uint64_t RoundMagnitude(double magnitude) const;
  bool IsNan(uint64_t bits) const;

  ElementType type_;
  const FloatFormat& format_;
  uint64_t mantissa_mask_;
  uint64_t exponent_mask_;
  uint64_t sign_bit_;  // 0 if the type has none.
  uint64_t largest_;   // The bits of the largest finite value.

  // For Encode(), in the bits of a double.
  int dropped_bits_;
  uint64_t under_half_;
  uint64_t rebias_;
  uint64_t normal_count_ = 0;  // 0 if the format is too odd for it.
};

// An element of `width` bytes, zero-extended.
inline uint64_t LoadBits(const std::byte* element, size_t width) {
  uint64_t bits = 0;
  std::memcpy(&bits, element, width);
  return bits;
}

inline int64_t SignExtend(uint64_t bits, size_t width) {
  const size_t unused = 64 - 8 * width;
  return static_cast<int64_t>(bits << unused) >> unused;
}

}  // namespace hlo::internal

#endif  // HLO_IR_INTERNAL_FLOAT_CODEC_H_
