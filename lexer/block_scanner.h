// Finds the ends of names, strings and brackets sixteen bytes at a time.
//
// Every scanner stops at a zero byte, and may read up to 31 bytes past it: the
// text must be padded as a Source is.

#ifndef HLO_LEXER_BLOCK_SCANNER_H_
#define HLO_LEXER_BLOCK_SCANNER_H_

#include <bit>
#include <cstddef>
#include <cstdint>

#include "hlo/base/internal/block.h"
#include "hlo/base/internal/inlining.h"

namespace hlo::internal {

// Returns the first byte for which `test` holds. It reads two blocks a step, so
// that most names and shapes end in the first step, and the loop's branch is
// predictable.
template <typename Test>
HLO_ALWAYS_INLINE const char* FindFirst(const char* text, Test test) {
  for (;; text += 2 * kBlockSize) {
    const uint32_t bits = BitsOfPair(text, test);
    if (bits != 0) return text + std::countr_zero(bits);
  }
}

// Returns the position after any letters, digits, `_`, `.` and `-`.
HLO_ALWAYS_INLINE const char* SkipNameCharacters(const char* text) {
  return FindFirst(text, [](Block block) {
    return ~(IsBetween(block | 0x20, 'a', 'z') | (block == '_') |
             (IsBetween(block, '-', '9') & (block != '/')));
  });
}

// Returns the position after the characters that a string holds and prints as
// they are.
HLO_ALWAYS_INLINE const char* SkipPlainCharacters(const char* text) {
  return FindFirst(text, [](Block block) {
    return ~IsBetween(block, ' ', '~') | (block == '"') | (block == '\'') |
           (block == '\\');
  });
}

// Returns the first space, control character or byte that is not ASCII.
HLO_ALWAYS_INLINE const char* FindSpace(const char* text) {
  return FindFirst(text, [](Block block) { return IsAtMost(block, ' '); });
}

// Returns the first of the next 32 bytes that IsAtMost() `highest`, or the end
// of those bytes.
HLO_ALWAYS_INLINE const char* FindNear(const char* text, char highest) {
  const uint32_t bits = BitsOfPair(
      text, [highest](Block block) { return IsAtMost(block, highest); });
  return text + std::countr_zero(uint64_t{1} << 2 * kBlockSize | bits);
}

// Returns the position after the string that opens at `text`, or null if it is
// open at `limit`.
const char* SkipString(const char* text, const char* limit);

// Returns the position after the `close` that matches the bracket at `text`, or
// null if there is none before `limit`. Brackets in double quotes do not count.
const char* SkipBrackets(const char* text, char close, const char* limit);

}  // namespace hlo::internal

#endif  // HLO_LEXER_BLOCK_SCANNER_H_
