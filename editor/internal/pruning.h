// Taking elements out of nested tuples, and out of all that counts them:
// shardings, origins, literals, aliases and flags. A list of operands or
// parameters is pruned as if it were one tuple.

#ifndef HLO_EDITOR_INTERNAL_PRUNING_H_
#define HLO_EDITOR_INTERNAL_PRUNING_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <vector>

#include "absl/types/span.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

// The same elements go from the tuple at each of some places.
class Pruning {
 public:
  // `erased` is ascending, and must outlive this.
  explicit Pruning(absl::Span<const int64_t> erased = {}) : erased_(erased) {}

  // False if it was there already.
  bool Add(const IntList& place) { return places_.insert(place).second; }
  // What `inner` does, to one element of this.
  void AddWithin(int64_t element, const Pruning& inner);

  bool Erases(const IntList& place, int64_t element) const {
    return places_.contains(place) &&
           std::ranges::binary_search(erased_, element);
  }
  // Where the part at `index` will be. Absent if it goes.
  std::optional<IntList> Moved(const IntList& index) const;

  Shape Pruned(const Shape& shape) const;
  Literal Pruned(const Literal& literal) const;
  Origin Pruned(const Origin& origin) const;
  // Of a list with an item for each element of the outermost tuple.
  template <typename T>
  std::vector<T> PrunedElements(const std::vector<T>& items) const {
    std::vector<T> kept;
    for (size_t i = 0; i < items.size(); ++i) {
      if (!Erases({}, static_cast<int64_t>(i))) kept.push_back(items[i]);
    }
    return kept;
  }
  // Of a list with an item for each leaf of `shape`.
  template <typename T>
  std::vector<T> PrunedLeaves(const std::vector<T>& items,
                              const Shape& shape) const {
    std::vector<T> kept;
    for (const size_t leaf : KeptLeaves(shape)) kept.push_back(items[leaf]);
    return kept;
  }

 private:
  template <typename Tree>
  Tree PrunedAt(const Tree& tree, IntList& place) const;
  std::vector<size_t> KeptLeaves(const Shape& shape) const;

  absl::Span<const int64_t> erased_;
  std::set<IntList> places_;
};

// Gives an instruction its new shape and attributes, but not its operands.
void PruneInstruction(Instruction instruction, const Pruning& operands,
                      const Pruning& result);
// The same for the header, while the entry is still as it was.
void PruneHeader(ModuleData& module, const Pruning& parameters,
                 const Pruning& result);

// `waiter` no longer waits for `old`, if it did, but also for `earlier`. All of
// those are before it already, so this cannot be refused.
void WaitInsteadOf(Instruction old, Instruction waiter,
                   const InstructionList& earlier);

inline bool IsValueUnused(Instruction instruction) {
  return !instruction.is_root() && instruction.users().empty();
}

// A fusion may hold nothing that is unused. Erases that from those of
// `computations` that are fused, with the operands of their callers.
void TidyFusions(std::vector<Computation> computations);

}  // namespace hlo::internal

#endif  // HLO_EDITOR_INTERNAL_PRUNING_H_
