// String helpers that work whether or not abseil's string_view is the
// standard one.

#ifndef HLO_BASE_STRINGS_H_
#define HLO_BASE_STRINGS_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"

namespace hlo::internal {

inline absl::string_view ToAbsl(std::string_view text) {
  return {text.data(), text.size()};
}

inline std::string_view ToStd(absl::string_view text) {
  return {text.data(), text.size()};
}

template <typename T>
decltype(auto) CatPiece(const T& piece) {
  if constexpr (std::is_same_v<T, std::string_view>) {
    return ToAbsl(piece);
  } else if constexpr (std::is_same_v<T, char>) {
    return absl::string_view(&piece, 1);
  } else {
    return (piece);
  }
}

// These work as absl::StrCat and absl::StrAppend do, and also take
// std::string_view and char.
template <typename... Pieces>
std::string Cat(const Pieces&... pieces) {
  return absl::StrCat(CatPiece(pieces)...);
}

template <typename... Pieces>
void Append(std::string* out, const Pieces&... pieces) {
  absl::StrAppend(out, CatPiece(pieces)...);
}

// Returns `text` in single quotes for a message, clipped if it is long.
std::string Quoted(std::string_view text);

// Returns a count with its noun: "1 operand", "2 operands".
std::string Counted(int64_t count, std::string_view noun);

}  // namespace hlo::internal

#endif  // HLO_BASE_STRINGS_H_
