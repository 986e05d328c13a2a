#include "hlo/ir/internal/ranked_lists.h"

#include <cstdint>

namespace hlo::internal {

void RankedLists::Append(uint32_t list, uint32_t item) {
  if (list >= last_.size()) last_.resize(list + 1, kNone);
  InsertBefore(list, item, kNone);
}

void RankedLists::InsertBefore(uint32_t list, uint32_t item, uint32_t next) {
  if (item >= nodes_.size()) nodes_.resize(item + 1);
  uint32_t& previous = next == kNone ? last_[list] : nodes_[next].previous;
  nodes_[item] = {.previous = previous, .next = next};
  if (previous != kNone) nodes_[previous].next = item;
  previous = item;
  Rank(item);
}

void RankedLists::Remove(uint32_t list, uint32_t item) {
  const Node node = nodes_[item];
  if (node.previous != kNone) nodes_[node.previous].next = node.next;
  (node.next == kNone ? last_[list] : nodes_[node.next].previous) =
      node.previous;
}

// Spreads out the shortest run of items, from `item` on, whose range of ranks
// exceeds the square of its length. That is logarithmic time, amortised.
void RankedLists::Rank(uint32_t item) {
  constexpr uint64_t kStepAtEnd = uint64_t{1} << 30;
  const uint32_t previous = nodes_[item].previous;
  uint64_t rank = previous == kNone ? 0 : nodes_[previous].rank;
  uint64_t gaps = 2;
  uint32_t end = nodes_[item].next;
  for (; end != kNone && nodes_[end].rank - rank <= gaps * gaps; ++gaps) {
    end = nodes_[end].next;
  }
  const uint64_t step =
      end == kNone ? kStepAtEnd : (nodes_[end].rank - rank) / gaps;
  for (uint32_t i = item; i != end; i = nodes_[i].next) {
    nodes_[i].rank = rank += step;
  }
}

}  // namespace hlo::internal
