// Nearly every name, shape and attribute is at most 32 bytes long. At that size
// a call to memcmp or memcpy, or a loop whose length must be guessed, costs
// more than the work, so these use a few words that overlap.

#ifndef HLO_BASE_INTERNAL_SHORT_TEXT_H_
#define HLO_BASE_INTERNAL_SHORT_TEXT_H_

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

// For the few functions that run several times an instruction. The compiler's
// budget for inlining is spent long before it reaches them.
#define HLO_ALWAYS_INLINE [[gnu::always_inline]] inline

namespace hlo::internal {

inline constexpr size_t kLongestShortText = 32;

template <typename Word>
HLO_ALWAYS_INLINE Word LoadWord(const char* bytes) {
  Word word;
  std::memcpy(&word, bytes, sizeof(word));
  return word;
}

// Words that between them hold every byte of a short text.
struct ShortText {
  HLO_ALWAYS_INLINE explicit ShortText(std::string_view text) {
    const char* bytes = text.data();
    const size_t size = text.size();
    if (size >= 8) {
      const size_t inner = size >= 16 ? 8 : 0;
      a = LoadWord<uint64_t>(bytes);
      b = LoadWord<uint64_t>(bytes + inner);
      c = LoadWord<uint64_t>(bytes + size - 8 - inner);
      d = LoadWord<uint64_t>(bytes + size - 8);
    } else if (size >= 4) {
      a = LoadWord<uint32_t>(bytes);
      d = LoadWord<uint32_t>(bytes + size - 4);
    } else if (size > 0) {
      a = LoadWord<uint8_t>(bytes);
      b = LoadWord<uint8_t>(bytes + size / 2);
      d = LoadWord<uint8_t>(bytes + size - 1);
    }
  }

  uint64_t a = 0;
  uint64_t b = 0;
  uint64_t c = 0;
  uint64_t d = 0;
};

// `left == right`, of any length.
HLO_ALWAYS_INLINE bool SameText(std::string_view left, std::string_view right) {
  if (left.size() != right.size()) return false;
  if (left.size() > kLongestShortText) {
    return std::memcmp(left.data(), right.data(), left.size()) == 0;
  }
  const ShortText x(left);
  const ShortText y({right.data(), left.size()});
  return ((x.a ^ y.a) | (x.b ^ y.b) | (x.c ^ y.c) | (x.d ^ y.d)) == 0;
}

template <size_t kWidth>
HLO_ALWAYS_INLINE void CopyEnds(std::string_view text, char* to) {
  const size_t last = text.size() - kWidth;
  std::memcpy(to, text.data(), kWidth);
  std::memcpy(to + last, text.data() + last, kWidth);
}

// Copies text of any length, and returns the end of the copy.
HLO_ALWAYS_INLINE char* CopyText(std::string_view text, char* to) {
  const size_t size = text.size();
  if (size > kLongestShortText) {
    std::memcpy(to, text.data(), size);
  } else if (size >= 16) {
    CopyEnds<16>(text, to);
  } else if (size >= 8) {
    CopyEnds<8>(text, to);
  } else if (size >= 4) {
    CopyEnds<4>(text, to);
  } else if (size > 0) {
    to[size / 2] = text[size / 2];
    CopyEnds<1>(text, to);
  }
  return to + size;
}

}  // namespace hlo::internal

#endif  // HLO_BASE_INTERNAL_SHORT_TEXT_H_
