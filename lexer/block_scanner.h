// Finds the ends of names, strings and brackets sixteen bytes at a time.
//
// Every scanner stops at a zero byte, and may read up to 31 bytes past it: the
// text must be padded as a Source is.

#ifndef HLO_LEXER_BLOCK_SCANNER_H_
#define HLO_LEXER_BLOCK_SCANNER_H_

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "hlo/base/internal/short_text.h"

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

// The first byte for which `test` holds. Two blocks a step: then most names and
// shapes end in the first, and the loop's branch is predictable.
template <typename Test>
HLO_ALWAYS_INLINE const char* FindFirst(const char* text, Test test) {
  for (;; text += 2 * kBlockSize) {
    const uint32_t bits =
        Bits(test(LoadBlock(text))) | Bits(test(LoadBlock(text + kBlockSize)))
                                          << kBlockSize;
    if (bits != 0) return text + std::countr_zero(bits);
  }
}

// Past letters, digits, `_`, `.` and `-`.
HLO_ALWAYS_INLINE const char* SkipNameCharacters(const char* text) {
  return FindFirst(text, [](Block block) {
    return ~(IsBetween(block | 0x20, 'a', 'z') | (block == '_') |
             (IsBetween(block, '-', '9') & (block != '/')));
  });
}

// Past the characters that a string holds and prints as they are.
HLO_ALWAYS_INLINE const char* SkipPlainCharacters(const char* text) {
  return FindFirst(text, [](Block block) {
    return ~IsBetween(block, ' ', '~') | (block == '"') | (block == '\'') |
           (block == '\\');
  });
}

// The first byte up to `highest` in the next 32, or their end. A byte that is
// not ASCII counts as below any other.
HLO_ALWAYS_INLINE const char* FindNear(const char* text, char highest) {
  const auto test = [highest](const char* block) {
    return Bits(std::bit_cast<BlockTest>(LoadBlock(block)) <
                static_cast<int8_t>(highest + 1));
  };
  return text + std::countr_zero(uint64_t{1} << 2 * kBlockSize | test(text) |
                                 test(text + kBlockSize) << kBlockSize);
}

// Past the string that opens at `text`, or null if it is open at `limit`.
const char* SkipString(const char* text, const char* limit);

// Past the `close` that matches the bracket at `text`, or null if there is none
// before `limit`. Brackets in double quotes do not count.
const char* SkipBrackets(const char* text, char close, const char* limit);

}  // namespace hlo::internal

#endif  // HLO_LEXER_BLOCK_SCANNER_H_
