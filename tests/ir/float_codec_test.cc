#include "hlo/ir/internal/float_codec.h"

#include <cmath>
#include <cstdint>
#include <random>

#include "gtest/gtest.h"
#include "hlo/shape/element_type.h"

namespace hlo::internal {
namespace {

// On a value, on the tie above it, and just to each side of both.
void ExpectSameEncodingsAround(const FloatCodec& codec, uint64_t bits) {
  const double value = codec.Decode(bits);
  const double step = value - codec.Decode(bits - 1);
  for (const double middle : {value, value + step / 2}) {
    for (const double toward : {middle, 0.0, middle * 2}) {
      const double near = std::nextafter(middle, toward);
      ASSERT_EQ(codec.Encode(near), codec.EncodeAny(near)) << near;
      ASSERT_EQ(codec.Encode(-near), codec.EncodeAny(-near)) << -near;
    }
  }
}

TEST(FloatCodecTest, RoundingByBitsAgreesWithArithmetic) {
  std::mt19937_64 random(1);
  for (const ElementType type : AllElementTypes()) {
    if (!IsFloating(type)) continue;
    SCOPED_TRACE(ElementTypeName(type));
    const FloatCodec codec(type);
    const uint64_t largest = codec.EncodeAny(codec.largest()).value_or(0);
    ASSERT_NE(largest, 0U);
    const uint64_t least_normal = uint64_t{1}
                                  << FloatFormatOf(type)->mantissa_bits;
    ExpectSameEncodingsAround(codec, least_normal);
    ExpectSameEncodingsAround(codec, largest);
    for (int i = 0; i < 2000; ++i) {
      ExpectSameEncodingsAround(codec, 1 + random() % largest);
    }
  }
}

}  // namespace
}  // namespace hlo::internal
