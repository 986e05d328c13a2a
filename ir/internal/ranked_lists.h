// Lists in which any item can be moved, and any two compared, in about constant
// time.

#ifndef HLO_IR_INTERNAL_RANKED_LISTS_H_
#define HLO_IR_INTERNAL_RANKED_LISTS_H_

#include <cstdint>
#include <vector>

namespace hlo::internal {

// Lists and items are numbered, and an item is in at most one list.
class RankedLists {
 public:
  // Greater for a later item of the same list. Any insertion may change it.
  uint64_t RankOf(uint32_t item) const { return nodes_[item].rank; }

  void Append(uint32_t list, uint32_t item);
  // `next` must be another item of `list`.
  void InsertBefore(uint32_t list, uint32_t item, uint32_t next);
  void Remove(uint32_t list, uint32_t item);

 private:
  static constexpr uint32_t kNone = ~uint32_t{0};

  struct Node {
    uint64_t rank = 0;
    uint32_t previous = kNone;
    uint32_t next = kNone;
  };

  // Gives a rank to an item that was just linked in.
  void Rank(uint32_t item);

  std::vector<Node> nodes_;
  std::vector<uint32_t> last_;  // By list.
};

}  // namespace hlo::internal

#endif  // HLO_IR_INTERNAL_RANKED_LISTS_H_
