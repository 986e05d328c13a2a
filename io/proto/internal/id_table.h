// From the ids in a proto to what they stand for.

#ifndef HLO_IO_PROTO_INTERNAL_ID_TABLE_H_
#define HLO_IO_PROTO_INTERNAL_ID_TABLE_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"

namespace hlo::internal::proto {

// The places of one computation's instructions. The low half of an id tells
// them apart. Newer releases of XLA put the computation's id in the high half,
// which a reference may leave out.
class IdTable {
 public:
  static constexpr uint32_t kNowhere = ~uint32_t{0};

  // Ids below `dense_limit` are looked up in an array.
  explicit IdTable(size_t dense_limit) : dense_limit_(dense_limit) {}

  void Clear() { ++generation_; }

  // False if the id is taken.
  bool Insert(int64_t id, uint32_t place) {
    const auto low = static_cast<uint32_t>(id);
    if (low < dense_limit_ && low >= dense_.size()) {
      dense_.resize(std::max<size_t>(low + size_t{1}, 2 * dense_.size()));
    }
    Slot& slot = low < dense_limit_ ? dense_[low] : sparse_[low];
    if (slot.generation == generation_) return false;
    slot = {generation_, High(id), place};
    return true;
  }

  uint32_t Find(int64_t id) const {
    const Slot* slot = SlotOf(static_cast<uint32_t>(id));
    const bool exists = slot != nullptr && slot->generation == generation_ &&
                        (High(id) == slot->high || High(id) == 0);
    return exists ? slot->place : kNowhere;
  }

 private:
  struct Slot {
    uint32_t generation = 0;
    uint32_t high = 0;
    uint32_t place = 0;
  };

  static uint32_t High(int64_t id) {
    return static_cast<uint32_t>(static_cast<uint64_t>(id) >> 32);
  }

  const Slot* SlotOf(uint32_t low) const {
    if (low < dense_limit_) return low < dense_.size() ? &dense_[low] : nullptr;
    const auto found = sparse_.find(low);
    return found == sparse_.end() ? nullptr : &found->second;
  }

  size_t dense_limit_;
  uint32_t generation_ = 1;
  std::vector<Slot> dense_;
  absl::flat_hash_map<uint32_t, Slot> sparse_;
};

}  // namespace hlo::internal::proto

#endif  // HLO_IO_PROTO_INTERNAL_ID_TABLE_H_
