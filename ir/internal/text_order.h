// Putting a few instructions in order, without reading all that lie between.

#ifndef HLO_IR_INTERNAL_TEXT_ORDER_H_
#define HLO_IR_INTERNAL_TEXT_ORDER_H_

#include <algorithm>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "hlo/ir/internal/graph_index.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

// They must be of one computation.
inline std::vector<Instruction> InOrderOfText(
    const absl::flat_hash_set<Instruction>& instructions) {
  std::vector<Instruction> sorted(instructions.begin(), instructions.end());
  if (sorted.size() < 2) return sorted;
  const GraphIndex& index =
      GraphIndex::ForEditing(*Access::Record(sorted[0].parent()).module);
  std::ranges::sort(sorted, {},
                    [&](Instruction each) { return index.RankOf(each); });
  return sorted;
}

}  // namespace hlo::internal

#endif  // HLO_IR_INTERNAL_TEXT_ORDER_H_
