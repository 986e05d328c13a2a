// Tests sixteen bytes at once.

#ifndef HLO_BASE_INTERNAL_BLOCK_H_
#define HLO_BASE_INTERNAL_BLOCK_H_

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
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

HLO_ALWAYS_INLINE uint32_t Bits(BlockTest test) {
#ifdef __SSE2__
  return _mm_movemask_epi8(std::bit_cast<__m128i>(test));
#else
  return PortableBits(test);
#endif
}

// Bits() of `test` on the two blocks at `text`.
template <typename Test>
HLO_ALWAYS_INLINE uint32_t BitsOfPair(const char* text, Test test) {
  return Bits(test(LoadBlock(text))) | Bits(test(LoadBlock(text + kBlockSize)))
                                           << kBlockSize;
}

}  // namespace hlo::internal

#endif  // HLO_BASE_INTERNAL_BLOCK_H_
