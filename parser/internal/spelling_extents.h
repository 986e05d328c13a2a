// Where a shape or an attribute ends, if it is written as XLA writes it. That
// is the spelling to look for in a cache. A wrong guess only costs time, since
// a cache holds nothing but text that a rule consumed exactly.
//
// Each returns `start` if it has no guess, and looks only so far ahead.

#ifndef HLO_PARSER_INTERNAL_SPELLING_EXTENTS_H_
#define HLO_PARSER_INTERNAL_SPELLING_EXTENTS_H_

#include <algorithm>
#include <bit>
#include <cstddef>

#include "hlo/base/internal/block.h"
#include "hlo/base/internal/inlining.h"
#include "hlo/base/internal/padded_text.h"
#include "hlo/lexer/block_scanner.h"

namespace hlo::internal {

// Past the bracket that closes the one at `open`, or `otherwise` if that is
// more than `most` bytes away.
inline const char* GuessEndOfBrackets(const char* open, char close,
                                      const char* limit, ptrdiff_t most,
                                      const char* otherwise) {
  const char* end =
      SkipBrackets(open, close, open + std::min(limit - open, most));
  return end == nullptr ? otherwise : end;
}

HLO_ALWAYS_INLINE const char* GuessEndOfShape(const char* start,
                                              const char* limit) {
  constexpr ptrdiff_t kLongestTuple = 1 << 20;
  if (*start == '(') {
    return GuessEndOfBrackets(start, ')', limit, kLongestTuple, start);
  }
  const char* end = FindNear(start, ' ');
  if (end == start + 2 * kBlockSize) end = FindNear(end, ' ');
  while (end > start && (end[-1] == ',' || end[-1] == ')')) --end;
  return end;
}

// Of `key=value`. There is no guess if the next token might go on with it.
HLO_ALWAYS_INLINE const char* GuessEndOfAttribute(const char* start,
                                                  const char* limit) {
  constexpr ptrdiff_t kLongestInBraces = 1 << 16;
  // Most are short and have no space, so that one scan finds their end.
  const char* gap = FindNear(start, ' ');
  if (*gap == '\n') return gap;
  if (gap[-1] == ',' && gap[-2] == '}' &&
      std::has_single_bit(PaddedText({start, gap}).PlacesOf('{')))
    return gap - 1;
  const char* value = FindFirst(
      start, [](Block block) { return (block == '=') | IsAtMost(block, ' '); });
  if (*value++ != '=') return start;
  if (*value == '{') {
    return GuessEndOfBrackets(value, '}', limit, kLongestInBraces, start);
  }
  if (*value == '"') {
    const char* end = SkipString(value, limit);
    return end == nullptr ? start : end;
  }
  const char* space = FindNear(value, ' ');
  if (space[-1] == ',') return space - 1;
  return *space == '\n' || *space == '\r' ? space : start;
}

}  // namespace hlo::internal

#endif  // HLO_PARSER_INTERNAL_SPELLING_EXTENTS_H_
