// Nearly every name, shape and attribute is at most 32 bytes long. At that size
// a call to memcmp or memcpy, or a branch on the length, costs more than the
// work. So these read all 32 bytes, and ignore what lies past the end.

#ifndef HLO_BASE_INTERNAL_PADDED_TEXT_H_
#define HLO_BASE_INTERNAL_PADDED_TEXT_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "absl/base/optimization.h"
#include "absl/hash/hash.h"
#include "absl/strings/string_view.h"
#include "hlo/base/internal/block.h"
#include "hlo/base/internal/inlining.h"

namespace hlo::internal {

inline constexpr size_t kShortTextSize = 2 * kBlockSize;

// Text from whose start kShortTextSize bytes can be read, however short it is.
// That holds for any part of a Source, and for what an Arena has copied.
class PaddedText {
 public:
  constexpr PaddedText() = default;
  // The caller vouches for the padding.
  constexpr explicit PaddedText(std::string_view text) : text_(text) {}

  // NOLINTNEXTLINE(*-explicit-*): it is a string_view with a promise.
  constexpr operator std::string_view() const { return text_; }
  constexpr const char* data() const { return text_.data(); }
  constexpr size_t size() const { return text_.size(); }
  constexpr bool empty() const { return text_.empty(); }
  constexpr bool is_short() const { return size() <= kShortTextSize; }

  // Of a short text: bit i is set if byte i is `c`.
  HLO_ALWAYS_INLINE uint32_t PlacesOf(char c) const {
    const uint32_t places = BitsOfPair(
        data(), [c](Block block) { return block == static_cast<uint8_t>(c); });
    return places & Places();
  }

  // `to` has room for kShortTextSize bytes more. Returns the end of the copy.
  HLO_ALWAYS_INLINE char* CopyTo(char* to) const {
    if (ABSL_PREDICT_TRUE(is_short())) {
      std::memcpy(to, data(), kShortTextSize);
    } else {
      std::memcpy(to, data(), size());
    }
    return to + size();
  }

  HLO_ALWAYS_INLINE friend bool operator==(PaddedText left, PaddedText right) {
    if (left.size() != right.size()) return false;
    if (ABSL_PREDICT_FALSE(!left.is_short())) return AreEqual(left, right);
    const auto same = [&](size_t offset) {
      return LoadBlock(left.data() + offset) ==
             LoadBlock(right.data() + offset);
    };
    const uint32_t matches = Bits(same(0), same(kBlockSize));
    return (~matches & left.Places()) == 0;
  }

  HLO_FLATTEN HLO_ALWAYS_INLINE size_t Hash() const {
    if (ABSL_PREDICT_FALSE(!is_short())) return HashOfLong(*this);
    const char* mask = kOnesThenZeros.data() + kShortTextSize - size();
    const auto word = [&](size_t offset) {
      return LoadWord(data() + offset) & LoadWord(mask + offset);
    };
    // A lookup waits for this, so the words are hashed side by side.
    return (absl::HashOf(word(0)) + 3 * absl::HashOf(word(8))) +
           (5 * absl::HashOf(word(16)) + 9 * absl::HashOf(word(24)));
  }

 private:
  static constexpr auto kOnesThenZeros = [] {
    std::array<char, 2 * kShortTextSize> bytes = {};
    for (size_t i = 0; i < kShortTextSize; ++i) bytes[i] = '\xFF';
    return bytes;
  }();

  // A bit for each byte of a short text.
  uint32_t Places() const {
    return static_cast<uint32_t>((uint64_t{1} << size()) - 1);
  }

  HLO_ALWAYS_INLINE static uint64_t LoadWord(const char* bytes) {
    uint64_t word = 0;
    std::memcpy(&word, bytes, sizeof(word));
    return word;
  }

  HLO_OUT_OF_LINE static bool AreEqual(PaddedText left, PaddedText right) {
    return left.text_ == right.text_;
  }
  HLO_OUT_OF_LINE static size_t HashOfLong(PaddedText text) {
    return absl::HashOf(absl::string_view(text.data(), text.size()));
  }

  std::string_view text_ = {kOnesThenZeros.data(), 0};
};

// A short text with padding of its own, for tables and constants.
class ShortText {
 public:
  constexpr ShortText() = default;
  // `text` is at most kShortTextSize long.
  constexpr explicit ShortText(std::string_view text)
      : size_(static_cast<uint8_t>(text.size())) {
    text.copy(bytes_.data(), bytes_.size());
  }

  constexpr ShortText& Append(char c) {
    bytes_[size_++] = c;
    return *this;
  }

  // NOLINTNEXTLINE(*-explicit-*): as a string becomes a string_view.
  constexpr operator PaddedText() const {
    return PaddedText({bytes_.data(), size_});
  }

 private:
  std::array<char, kShortTextSize> bytes_ = {};
  uint8_t size_ = 0;
};

}  // namespace hlo::internal

#endif  // HLO_BASE_INTERNAL_PADDED_TEXT_H_
