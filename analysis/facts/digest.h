// A hash that is the same in every process and release. Users store
// fingerprints that are made of it, so it must never change.

#ifndef HLO_ANALYSIS_FACTS_DIGEST_H_
#define HLO_ANALYSIS_FACTS_DIGEST_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/numeric/int128.h"
#include "absl/strings/str_cat.h"

namespace hlo::internal {

class Digest {
 public:
  Digest& Add(absl::uint128 word) {
    constexpr absl::uint128 kOdd =
        absl::MakeUint128(0x9e3779b97f4a7c15, 0xf39cc0605cedc835);
    state_ ^= word;
    for (int round = 0; round < 2; ++round) {
      state_ = state_ * kOdd + 1;
      state_ ^= state_ >> 64;
    }
    return *this;
  }

  Digest& Add(Digest other) { return Add(other.state_); }

  Digest& AddText(std::string_view text) {
    Add(text.size());
    for (size_t start = 0; start < text.size(); start += 8) {
      uint64_t word = 0;
      for (const char c : text.substr(start, 8)) {
        word = word << 8 | static_cast<uint8_t>(c);
      }
      Add(word);
    }
    return *this;
  }

  // The order in which these are included makes no difference.
  void Include(Digest member) { state_ += Digest().Add(member).state_; }

  uint64_t ToWord() const { return absl::Uint128Low64(state_); }
  std::string ToHex() const {
    return absl::StrCat(
        absl::Hex(absl::Uint128High64(state_), absl::kZeroPad16),
        absl::Hex(absl::Uint128Low64(state_), absl::kZeroPad16));
  }

  bool operator==(const Digest&) const = default;

 private:
  absl::uint128 state_ = 0;
};

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_FACTS_DIGEST_H_
