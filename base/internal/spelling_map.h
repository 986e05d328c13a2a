// The table behind name scopes and the caches from spelling to value.

#ifndef HLO_BASE_INTERNAL_SPELLING_MAP_H_
#define HLO_BASE_INTERNAL_SPELLING_MAP_H_

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/types/span.h"
#include "hlo/base/internal/inlining.h"
#include "hlo/base/internal/padded_text.h"

namespace hlo::internal {

// A piece of text with its hash, so that each is hashed once.
struct Spelling {
  Spelling() = default;
  // `padded` is a part of a Source, or else is padded as PaddedText says.
  HLO_ALWAYS_INLINE explicit Spelling(std::string_view padded)
      : text(padded), hash(static_cast<uint32_t>(text.Hash())) {}

  PaddedText text;
  uint32_t hash = 0;
};

// An insert-only map whose keys outlive it. Unlike a general hash map it grows
// without hashing again, and is cleared in constant time however large it was:
// a dump has thousands of small computations and a few huge ones.
template <typename Value>
class SpellingMap {
 public:
  struct Entry {
    PaddedText key() const { return PaddedText({key_data, key_size}); }

    const char* key_data;
    uint32_t key_size;
    uint32_t hash;
    Value value;
  };

  SpellingMap() { Clear(); }

  // The pointer is good until the next insertion.
  HLO_ALWAYS_INLINE Value* Find(const Spelling& key) {
    const uint32_t slot = Probe(key);
    return slot == 0 ? nullptr : &EntryOf(slot).value;
  }

  // Returns null after inserting, or else the value that `key` already has.
  HLO_ALWAYS_INLINE Value* Insert(const Spelling& key, const Value& value) {
    uint32_t& slot = Probe(key);
    if (slot != 0) return &EntryOf(slot).value;
    const Entry entry = {key.text.data(),
                         static_cast<uint32_t>(key.text.size()), key.hash,
                         value};
    entries_.push_back(entry);
    const auto count = static_cast<uint32_t>(entries_.size());
    // The newest are looked for most, so it goes first in its run of slots.
    uint32_t& first = slots_[key.hash & mask_];
    slot = first;
    first = (key.hash & ~mask_) | count;
    if (count > most_entries_) Grow();
    return nullptr;
  }

  // Says that `key` will soon be looked for. A large map is not in the cache.
  void Prefetch(const Spelling& key) const {
    __builtin_prefetch(&slots_[key.hash & mask_]);
  }

  void Clear() {
    entries_.clear();
    Resize(kFirstSize);
  }

  // Room that is never used costs no memory, while growing into it would.
  void Reserve(size_t count) {
    entries_.reserve(count);
    slots_.reserve(std::bit_ceil(2 * count));
  }

  // In order of insertion.
  absl::Span<const Entry> entries() const { return entries_; }

 private:
  static constexpr size_t kFirstSize = 128;
  // Up to here, empty slots cost less than collisions and placing again.
  static constexpr size_t kLargeSize = 1 << 13;

  HLO_ALWAYS_INLINE Entry& EntryOf(uint32_t slot) {
    return entries_[(slot & mask_) - 1];
  }

  HLO_ALWAYS_INLINE uint32_t& Probe(const Spelling& key) {
    for (uint32_t i = key.hash;; ++i) {
      uint32_t& slot = slots_[i & mask_];
      if (slot == 0) return slot;
      if ((slot ^ key.hash) <= mask_ && key.text == EntryOf(slot).key())
        return slot;
    }
  }

  HLO_OUT_OF_LINE void Grow() {
    Resize(slots_.size() * (slots_.size() < kLargeSize ? 4 : 2));
  }

  HLO_OUT_OF_LINE void Resize(size_t size) {
    slots_.assign(size, 0);
    mask_ = static_cast<uint32_t>(size - 1);
    most_entries_ = mask_ / (size < kLargeSize ? 4 : 2);
    uint32_t count = 0;
    for (const Entry& entry : entries_) {
      uint32_t i = entry.hash;
      while (slots_[i & mask_] != 0) ++i;
      slots_[i & mask_] = (entry.hash & ~mask_) | ++count;
    }
  }

  std::vector<Entry> entries_;
  // 0, or an entry's index plus one under the mask and the rest of its hash
  // above, so that a probe seldom visits the wrong entry.
  std::vector<uint32_t> slots_;
  uint32_t mask_ = 0;
  uint32_t most_entries_ = 0;
};

}  // namespace hlo::internal

#endif  // HLO_BASE_INTERNAL_SPELLING_MAP_H_
