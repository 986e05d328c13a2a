// Remembers which combinations of ids have passed a check. A dump repeats a few
// thousand of them over and over.

#ifndef HLO_VERIFIER_INTERNAL_VERDICT_CACHE_H_
#define HLO_VERIFIER_INTERNAL_VERDICT_CACHE_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "hlo/verifier/verifier.h"

namespace hlo::internal {

// Off only in tests, which hold that the cache changes no result.
enum class Caching : bool { kOff, kOn };
Diagnostics Verify(const Module& module, const VerifyOptions& options,
                   Caching caching);

// A short list of ids, hashed as it grows.
class VerdictKey {
 public:
  void Add(uint32_t id) {
    if (size_ < kCapacity) ids_[size_] = id;
    ++size_;
    hash_ = (hash_ + id + 1) * 0x9E3779B97F4A7C15;
  }

 private:
  friend class VerdictCache;

  uint32_t hash() const { return static_cast<uint32_t>(hash_ >> 32); }

  // A longer key is not cached: checking it costs little more than reading it.
  static constexpr uint32_t kCapacity = 48;

  std::array<uint32_t, kCapacity> ids_;
  uint32_t size_ = 0;
  uint64_t hash_ = 0;
};

// A set of keys: open addressing, with the keys packed in one vector.
class VerdictCache {
 public:
  explicit VerdictCache(Caching caching) : caching_(caching) {}

  bool Contains(const VerdictKey& key) const {
    if (key.size_ > VerdictKey::kCapacity) return false;
    const uint32_t hash = key.hash();
    for (size_t i = hash;; ++i) {
      const Slot slot = slots_[i & (slots_.size() - 1)];
      if (slot.start == 0) return false;
      if (slot.hash == hash && Holds(slot, key)) return true;
    }
  }

  // `key` must not be in the set.
  void Insert(const VerdictKey& key) {
    if (caching_ == Caching::kOff || key.size_ > VerdictKey::kCapacity) return;
    if (++count_ * 2 > slots_.size()) Grow();
    ids_.push_back(key.size_);
    Place({key.hash(), static_cast<uint32_t>(ids_.size())});
    ids_.insert(ids_.end(), key.ids_.begin(), key.ids_.begin() + key.size_);
  }

 private:
  struct Slot {
    uint32_t hash = 0;
    uint32_t start = 0;  // In `ids_`, after the key's size. 0 if unused.
  };

  bool Holds(Slot slot, const VerdictKey& key) const {
    const uint32_t* ids = ids_.data() + slot.start;
    if (ids[-1] != key.size_) return false;
    // Keys are too short to repay a call to memcmp.
    uint32_t difference = 0;
    for (uint32_t i = 0; i < key.size_; ++i) difference |= ids[i] ^ key.ids_[i];
    return difference == 0;
  }

  void Place(Slot slot) {
    size_t i = slot.hash;
    while (slots_[i & (slots_.size() - 1)].start != 0) ++i;
    slots_[i & (slots_.size() - 1)] = slot;
  }

  void Grow() {
    std::vector<Slot> old(slots_.size() * 4);
    old.swap(slots_);
    for (const Slot slot : old) {
      if (slot.start != 0) Place(slot);
    }
  }

  Caching caching_;
  std::vector<Slot> slots_ = std::vector<Slot>(64);
  std::vector<uint32_t> ids_;
  size_t count_ = 0;
};

}  // namespace hlo::internal

#endif  // HLO_VERIFIER_INTERNAL_VERDICT_CACHE_H_
