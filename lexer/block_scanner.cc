#include "hlo/lexer/block_scanner.h"

#include <bit>
#include <cstddef>
#include <cstdint>

#include "hlo/base/internal/block.h"

namespace hlo::internal {

const char* SkipString(const char* text, const char* limit) {
  const auto quote = static_cast<uint8_t>(*text++);
  while (text < limit) {
    text = FindFirst(text, [quote](Block block) {
      return (block == quote) | (block == '\\') | (block == 0);
    });
    if (text < limit && *text == static_cast<char>(quote)) return text + 1;
    text += *text == '\\' ? 2 : 1;
  }
  return nullptr;
}

const char* SkipBrackets(const char* text, char close, const char* limit) {
  const auto opening = static_cast<uint8_t>(*text);
  const auto closing = static_cast<uint8_t>(close);
  size_t depth = 0;
  while (text != nullptr && text < limit) {
    const Block block = LoadBlock(text);
    const char* next = text + kBlockSize;
    for (uint32_t bits =
             Bits((block == opening) | (block == closing) | (block == '"'));
         bits != 0; bits &= bits - 1) {
      const char* found = text + std::countr_zero(bits);
      if (*found == '"') {
        next = SkipString(found, limit);
        break;
      }
      depth += *found == close ? -1 : 1;
      if (depth == 0) return found < limit ? found + 1 : nullptr;
    }
    text = next;
  }
  return nullptr;
}

}  // namespace hlo::internal
