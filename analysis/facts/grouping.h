// Groups and ranks the rows of reports, whatever it is that they measure.

#ifndef HLO_ANALYSIS_FACTS_GROUPING_H_
#define HLO_ANALYSIS_FACTS_GROUPING_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "hlo/ir/module.h"
#include "hlo/report/quantity.h"

namespace hlo {

// What a cost of any kind is summed by. For FLOPs and bytes accessed, the first
// three look inside fusions, and the last two take a fusion whole.
enum class CostGrouping : uint8_t {
  kOpcode,
  kSource,
  kOpName,
  kComputation,
  kInstruction,
};

// These go by the spelling of the command's flag, such as "op-name".
const char* CostGroupingName(CostGrouping by);
std::optional<CostGrouping> CostGroupingFromName(std::string_view name);

namespace internal {

// Returns the items for which `key_of` is equal together, in the order in which
// each key first comes. No group is empty.
template <typename Item, typename KeyOf>
std::vector<std::vector<const Item*>> GroupAlike(const std::vector<Item>& items,
                                                 KeyOf key_of) {
  std::vector<std::vector<const Item*>> groups;
  absl::flat_hash_map<std::invoke_result_t<KeyOf, const Item&>, size_t> indices;
  for (const Item& item : items) {
    const auto [index, is_new] =
        indices.try_emplace(key_of(item), groups.size());
    if (is_new) groups.emplace_back();
    groups[index->second].push_back(&item);
  }
  return groups;
}

// Sorts the largest first, and keeps the order of equals.
template <typename Rows, typename SizeOf>
void SortLargestFirst(Rows& rows, SizeOf size_of) {
  std::ranges::stable_sort(rows, std::greater<>(), size_of);
}

// What one instruction adds to a total.
struct Contribution {
  Instruction instruction;
  Quantity amount;
  // This ranks those that have equal amounts.
  Quantity second_amount;
};

struct RankedGroup {
  // A source is `FILE:LINE`. It is empty for what has no source or no op_name.
  std::string name;
  // This one contributes most.
  Instruction largest;
  Quantity amount;
  Quantity second_amount;
  // These are positions in the list of contributions.
  std::vector<size_t> members;
};

// Returns a contribution of 1 for each instruction, in the order of the text.
std::vector<Contribution> EachInstructionOnce(const Module& module);

// Sums the contributions by `by`, and returns the largest group first.
std::vector<RankedGroup> RankBy(CostGrouping by,
                                const std::vector<Contribution>& contributions);

// Returns the grouping that says most about the user's program: source lines if
// there are any, or else op_names, or else opcodes.
CostGrouping BestGrouping(const std::vector<Contribution>& contributions);

}  // namespace internal
}  // namespace hlo

#endif  // HLO_ANALYSIS_FACTS_GROUPING_H_
