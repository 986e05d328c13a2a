// The table behind name scopes and the caches from spelling to value.

#ifndef HLO_BASE_INTERNAL_SPELLING_MAP_H_
#define HLO_BASE_INTERNAL_SPELLING_MAP_H_

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/base/attributes.h"
#include "absl/hash/hash.h"
#include "absl/types/span.h"
#include "hlo/base/internal/short_text.h"
#include "hlo/base/strings.h"

namespace hlo::internal {

// A piece of text with its hash, so that each is hashed once.
struct Spelling {
  [[gnu::flatten]] HLO_ALWAYS_INLINE explicit Spelling(std::string_view text)
      : text(text) {
    if (text.size() > kLongestShortText) {
      hash = static_cast<uint32_t>(absl::HashOf(ToAbsl(text)));
      return;
    }
    const ShortText words(text);
    hash = static_cast<uint32_t>(
        absl::HashOf(words.a + text.size(), words.b, words.c, words.d));
  }

  std::string_view text;
  uint32_t hash;
};

// An insert-only map whose keys outlive it. Unlike a general hash map it grows
// without hashing again, and is cleared in constant time however large it was:
// a dump has thousands of small computations and a few huge ones.
template <typename Value>
class SpellingMap {
 public:
  struct Entry {
    std::string_view key() const { return {key_data, key_size}; }

    const char* key_data;
    uint32_t key_size;
    uint32_t hash;
    Value value;
  };

  SpellingMap() { Clear(); }

  // The pointer is good until the next insertion.
  HLO_ALWAYS_INLINE Value* Find(const Spelling& key) {
    const uint32_t number = Probe(key);
    return number == 0 ? nullptr : &entries_[number - 1].value;
  }

  // Returns null after inserting, or else the value that `key` already has.
  HLO_ALWAYS_INLINE Value* Insert(const Spelling& key, const Value& value) {
    uint32_t& number = Probe(key);
    if (number != 0) return &entries_[number - 1].value;
    entries_.push_back({key.text.data(), static_cast<uint32_t>(key.text.size()),
                        key.hash, value});
    number = static_cast<uint32_t>(entries_.size());
    if (number * kSlotsPerEntry > mask_) Grow();
    return nullptr;
  }

  void Clear() {
    entries_.clear();
    Resize(kFirstSize);
  }

  // Room that is never used costs no memory, while growing into it would.
  void Reserve(size_t count) { entries_.reserve(count); }

  // In order of insertion.
  absl::Span<const Entry> entries() const { return entries_; }

 private:
  static constexpr size_t kFirstSize = 128;
  // Slots are small, and a collision costs a mispredicted branch.
  static constexpr size_t kSlotsPerEntry = 3;

  HLO_ALWAYS_INLINE uint32_t& Probe(const Spelling& key) {
    for (uint32_t i = key.hash;; ++i) {
      uint32_t& number = slots_[i & mask_];
      if (number == 0) return number;
      const Entry& entry = entries_[number - 1];
      if (entry.hash == key.hash && SameText(key.text, entry.key()))
        return number;
    }
  }

  // In large steps while the slots are cheaper than placing entries again.
  void Grow() {
    constexpr size_t kLargeSize = 1 << 15;
    Resize(slots_.size() * (slots_.size() < kLargeSize ? 4 : 2));
  }

  ABSL_ATTRIBUTE_NOINLINE void Resize(size_t size) {
    slots_.assign(size, 0);
    mask_ = static_cast<uint32_t>(size - 1);
    uint32_t number = 0;
    for (const Entry& entry : entries_) {
      uint32_t i = entry.hash;
      while (slots_[i & mask_] != 0) ++i;
      slots_[i & mask_] = ++number;
    }
  }

  std::vector<Entry> entries_;
  std::vector<uint32_t> slots_;  // An entry's index plus one, or 0.
  uint32_t mask_ = 0;
};

}  // namespace hlo::internal

#endif  // HLO_BASE_INTERNAL_SPELLING_MAP_H_
