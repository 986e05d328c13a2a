#include "hlo/base/utf8.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"

namespace hlo::internal {
namespace {

// C0, DEL, C1, and the marks that reverse the direction of text.
bool IsControl(std::string_view character) {
  const auto lead = static_cast<uint8_t>(character[0]);
  if (character.size() == 1) return lead < 0x20 || lead == 0x7F;
  return character < "\u00a0" ||
         (character >= "\xE2\x80\xAA" && character <= "\xE2\x80\xAE") ||
         (character >= "\xE2\x81\xA6" && character <= "\xE2\x81\xA9");
}

}  // namespace

size_t Utf8CharacterSize(std::string_view text) {
  if (text.empty()) return 0;
  const auto lead = static_cast<uint8_t>(text[0]);
  const size_t size = std::countl_one(lead);
  if (size == 0) return 1;
  if (size == 1 || size > 4 || size > text.size()) return 0;
  uint32_t code = lead & (0x7FU >> size);
  for (const char byte : text.substr(1, size - 1)) {
    if ((byte & 0xC0) != 0x80) return 0;
    code = code << 6 | (byte & 0x3F);
  }
  constexpr uint32_t kSmallestOfSize[] = {0, 0, 0x80, 0x800, 0x10000};
  const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
  const bool in_range = code >= kSmallestOfSize[size] && code <= 0x10FFFF;
  return in_range && !is_surrogate ? size : 0;
}

size_t Utf8CharacterCount(std::string_view text) {
  return std::ranges::count_if(text,
                               [](char byte) { return (byte & 0xC0) != 0x80; });
}

std::string EscapeForTerminal(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const size_t size = Utf8CharacterSize(text);
    const std::string_view character =
        text.substr(0, std::max<size_t>(size, 1));
    text.remove_prefix(character.size());
    if (size != 0 && !IsControl(character)) {
      out += character;
      continue;
    }
    for (const char byte : character) {
      absl::StrAppend(&out, "\\x",
                      absl::Hex(static_cast<uint8_t>(byte), absl::kZeroPad2));
    }
  }
  return out;
}

}  // namespace hlo::internal
