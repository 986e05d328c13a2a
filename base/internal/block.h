// Tests sixteen bytes at once.

#ifndef HLO_BASE_INTERNAL_BLOCK_H_
#define HLO_BASE_INTERNAL_BLOCK_H_

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

#include "hlo/base/internal/inlining.h"

namespace hlo::internal {

// The compiler's vector type becomes SSE2 or NEON, or else plain loops. A
// comparison sets every bit of the bytes for which it holds.
using Block [[gnu::vector_size(16)]] = uint8_t;
using BlockTest [[gnu::vector_size(16)]] = int8_t;
inline constexpr size_t kBlockSize = sizeof(Block);

HLO_ALWAYS_INLINE Block LoadBlock(const char* text) {
  Block block;
  std::memcpy(&block, text, kBlockSize);
  return block;
}

HLO_ALWAYS_INLINE BlockTest IsBetween(Block block, uint8_t lowest,
                                      uint8_t highest) {
  // Shifted to start at -128, since SSE2 compares only signed bytes.
  const auto shift = static_cast<uint8_t>(0x80 - lowest);
  return std::bit_cast<BlockTest>(block + shift) <
         static_cast<int8_t>(highest + shift + 1);
}

// A byte that is not ASCII counts as below any other.
HLO_ALWAYS_INLINE BlockTest IsAtMost(Block block, char highest) {
  return std::bit_cast<BlockTest>(block) < static_cast<int8_t>(highest + 1);
}

// Bit i is set if byte i passed the test.
inline uint32_t PortableBits(BlockTest test) {
  uint64_t halves[2];
  std::memcpy(halves, &test, kBlockSize);
  const auto gather = [](uint64_t half) {
    return static_cast<uint32_t>(
        (half & 0x8080808080808080) * 0x0002040810204081 >> 56);
  };
  return gather(halves[0]) | gather(halves[1]) << 8;
}

// Gives the bits of `first` in the lower half, and those of `second` above.
HLO_ALWAYS_INLINE uint32_t Bits(BlockTest first,
                                BlockTest second = BlockTest{}) {
#ifdef __SSE2__
  const uint32_t upper = _mm_movemask_epi8(std::bit_cast<__m128i>(second));
  return _mm_movemask_epi8(std::bit_cast<__m128i>(first)) | upper << kBlockSize;
#elif defined(__aarch64__)
  // NEON has no instruction for this. Each byte keeps the bit of its place
  // among eight, and three rounds of adding neighbours bring those eight
  // together.
  const uint8x16_t places =
      vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201));
  uint8x16_t sums = vpaddq_u8(std::bit_cast<uint8x16_t>(first) & places,
                              std::bit_cast<uint8x16_t>(second) & places);
  sums = vpaddq_u8(sums, sums);
  sums = vpaddq_u8(sums, sums);
  return vgetq_lane_u32(vreinterpretq_u32_u8(sums), 0);
#else
  return PortableBits(first) | PortableBits(second) << kBlockSize;
#endif
}

// Bits() of `test` on the two blocks at `text`.
template <typename Test>
HLO_ALWAYS_INLINE uint32_t BitsOfPair(const char* text, Test test) {
  return Bits(test(LoadBlock(text)), test(LoadBlock(text + kBlockSize)));
}

}  // namespace hlo::internal

#endif  // HLO_BASE_INTERNAL_BLOCK_H_
