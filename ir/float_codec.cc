#include "hlo/ir/internal/float_codec.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>

#include "hlo/shape/element_type.h"

namespace hlo::internal {
namespace {

static_assert(std::endian::native == std::endian::little,
              "an element is the low bytes of a uint64_t");

using NanEncoding = FloatFormat::NanEncoding;

constexpr uint64_t LowBits(int count) { return (uint64_t{1} << count) - 1; }

}  // namespace

FloatCodec::FloatCodec(ElementType type)
    : type_(type),
      format_(*FloatFormatOf(type)),
      mantissa_mask_(LowBits(format_.mantissa_bits)),
      exponent_mask_(LowBits(format_.exponent_bits) << format_.mantissa_bits),
      sign_bit_(format_.has_sign ? (exponent_mask_ | mantissa_mask_) + 1 : 0),
      largest_(exponent_mask_ | mantissa_mask_) {
  if (format_.has_infinity) largest_ = exponent_mask_ - 1;
  if (format_.nan_encoding == NanEncoding::kAllOnes) --largest_;
}

bool FloatCodec::IsNan(uint64_t bits) const {
  if (format_.nan_encoding == NanEncoding::kNegativeZero) {
    return bits == sign_bit_;
  }
  return (bits & ~sign_bit_) > largest_ + (format_.has_infinity ? 1 : 0);
}

double FloatCodec::Decode(uint64_t bits) const {
  if (type_ == ElementType::kF64) return std::bit_cast<double>(bits);
  const double sign = (bits & sign_bit_) != 0 ? -1 : 1;
  if (IsNan(bits)) {
    return std::copysign(std::numeric_limits<double>::quiet_NaN(), sign);
  }
  if (type_ == ElementType::kF32) {
    return std::bit_cast<float>(static_cast<uint32_t>(bits));
  }
  if ((bits & ~sign_bit_) > largest_) {
    return sign * std::numeric_limits<double>::infinity();
  }
  int exponent =
      static_cast<int>((bits & exponent_mask_) >> format_.mantissa_bits);
  uint64_t significand = bits & mantissa_mask_;
  if (exponent == 0 && format_.has_zero) {
    exponent = 1;  // Subnormal.
  } else {
    significand += mantissa_mask_ + 1;
  }
  return sign * std::ldexp(static_cast<double>(significand),
                           exponent - format_.bias - format_.mantissa_bits);
}

uint64_t FloatCodec::QuietNan(bool is_negative) const {
  const uint64_t sign = is_negative ? sign_bit_ : 0;
  switch (format_.nan_encoding) {
    case NanEncoding::kIeee:
      return sign | exponent_mask_ | (mantissa_mask_ + 1) / 2;
    case NanEncoding::kAllOnes:
      return sign | exponent_mask_ | mantissa_mask_;
    case NanEncoding::kNegativeZero:
      return sign_bit_;
    case NanEncoding::kNone:
      break;
  }
  return sign ^ sign_bit_;  // XLA's stand-in: a zero of the other sign.
}

// The bits nearest to a finite magnitude, as if the exponent had no end.
uint64_t FloatCodec::RoundMagnitude(double magnitude) const {
  const int lowest_normal = (format_.has_zero ? 1 : 0) - format_.bias;
  const int exponent = std::max(std::ilogb(magnitude), lowest_normal);
  const auto significand = static_cast<uint64_t>(
      std::nearbyint(std::ldexp(magnitude, format_.mantissa_bits - exponent)));
  // The significand's leading one carries into the exponent field.
  const uint64_t bits = (static_cast<uint64_t>(exponent - lowest_normal)
                         << format_.mantissa_bits) +
                        significand;
  return format_.has_zero ? bits : std::max<uint64_t>(bits, 1) - 1;
}

std::optional<uint64_t> FloatCodec::Encode(double value) const {
  const bool is_negative = std::signbit(value);
  const uint64_t sign = is_negative ? sign_bit_ : 0;
  if (std::isnan(value)) return QuietNan(is_negative);
  if (type_ == ElementType::kF64) return std::bit_cast<uint64_t>(value);
  if (type_ == ElementType::kF32 &&
      std::abs(value) <= std::numeric_limits<float>::max()) {
    return std::bit_cast<uint32_t>(static_cast<float>(value));
  }
  const bool saturates = format_.nan_encoding == NanEncoding::kNone;
  if (std::isinf(value)) {
    if (format_.has_infinity) return sign | exponent_mask_;
    return saturates ? sign | largest_ : QuietNan(is_negative);
  }
  if (is_negative && !format_.has_sign) return std::nullopt;
  if (value == 0 && !format_.has_zero) return std::nullopt;
  const uint64_t magnitude = value == 0 ? 0 : RoundMagnitude(std::abs(value));
  if (magnitude > largest_) {
    return saturates ? std::optional(sign | largest_) : std::nullopt;
  }
  const bool has_one_zero = format_.nan_encoding == NanEncoding::kNegativeZero;
  return magnitude == 0 && has_one_zero ? 0 : sign | magnitude;
}

std::optional<uint64_t> FloatCodec::NanPayload(uint64_t bits) const {
  if (format_.nan_encoding != NanEncoding::kIeee || !IsNan(bits) ||
      (bits & ~sign_bit_) == QuietNan(false)) {
    return std::nullopt;
  }
  return bits & mantissa_mask_;
}

std::optional<uint64_t> FloatCodec::EncodeNan(bool is_negative,
                                              uint64_t payload) const {
  if (format_.nan_encoding != NanEncoding::kIeee || payload == 0 ||
      payload > mantissa_mask_) {
    return std::nullopt;
  }
  return (is_negative ? sign_bit_ : 0) | exponent_mask_ | payload;
}

int FloatCodec::max_digits() const {
  // ceil(1 + bits * log10(2)), in integers.
  return 2 + (format_.mantissa_bits + 1) * 30103 / 100000;
}

}  // namespace hlo::internal
