// Functions that step through text that should be UTF-8 but need not be.

#ifndef HLO_BASE_UTF8_H_
#define HLO_BASE_UTF8_H_

#include <cstddef>
#include <string>
#include <string_view>

namespace hlo::internal {

// Returns the size of the well-formed character that `text` starts with, or 0.
size_t Utf8CharacterSize(std::string_view text);

// Returns how many bytes of `text` begin a character rather than continue one.
size_t Utf8CharacterCount(std::string_view text);

// Returns `text` made harmless for a terminal: control characters and bytes
// that are not UTF-8 become `\xNN`.
std::string EscapeForTerminal(std::string_view text);

}  // namespace hlo::internal

#endif  // HLO_BASE_UTF8_H_
