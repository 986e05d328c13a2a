// The bits of every floating-point type, to and from double. No library knows
// the narrow formats, so one routine serves all from their FloatFormat.

#ifndef HLO_IR_INTERNAL_FLOAT_CODEC_H_
#define HLO_IR_INTERNAL_FLOAT_CODEC_H_

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>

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
  std::optional<uint64_t> Encode(double value) const;

  // The mantissa of a NaN, unless it is the usual quiet one or the type has
  // only one.
  std::optional<uint64_t> NanPayload(uint64_t bits) const;
  // Absent if the type has no NaN with that mantissa.
  std::optional<uint64_t> EncodeNan(bool is_negative, uint64_t payload) const;

  double largest() const { return Decode(largest_); }
  // Enough decimal digits to tell any two values apart.
  int max_digits() const;

 private:
  uint64_t QuietNan(bool is_negative) const;
  uint64_t RoundMagnitude(double magnitude) const;
  bool IsNan(uint64_t bits) const;

  ElementType type_;
  const FloatFormat& format_;
  uint64_t mantissa_mask_;
  uint64_t exponent_mask_;
  uint64_t sign_bit_;  // 0 if the type has none.
  uint64_t largest_;   // The bits of the largest finite value.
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
