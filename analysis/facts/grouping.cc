#include "hlo/analysis/facts/grouping.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "hlo/analysis/facts/blame.h"
#include "hlo/base/strings.h"
#include "hlo/ir/internal/stack_frames.h"
#include "hlo/ir/module.h"

namespace hlo {
namespace internal {
namespace {

constexpr const char* kGroupingNames[] = {"opcode", "source", "op-name",
                                          "computation", "instruction"};

// A name, and a line or an id that tells apart what has the same name.
using GroupKey = std::pair<std::string_view, int64_t>;

GroupKey KeyOf(Instruction instruction, CostGrouping by) {
  switch (by) {
    case CostGrouping::kOpcode:
      return {instruction.opcode_name(), 0};
    case CostGrouping::kSource: {
      const std::optional<StackFrame> frame = BlamedFrame(instruction);
      return frame ? GroupKey(frame->file, frame->line) : GroupKey();
    }
    case CostGrouping::kOpName:
      return {BlamedInstruction(instruction).op_name(), 0};
    case CostGrouping::kComputation:
      return {instruction.parent().name(), instruction.parent().id()};
    case CostGrouping::kInstruction:
      break;
  }
  return {instruction.name(), instruction.id()};
}

}  // namespace

std::vector<Contribution> EachInstructionOnce(const Module& module) {
  std::vector<Contribution> all;
  all.reserve(module.instruction_count());
  for (const Computation computation : module.computations()) {
    for (const Instruction each : computation.instructions())
      all.push_back({each, 1});
  }
  return all;
}

std::vector<RankedGroup> RankBy(
    CostGrouping by, const std::vector<Contribution>& contributions) {
  const auto rank = [](const auto& each) {
    return std::pair(each.amount, each.second_amount);
  };
  std::vector<RankedGroup> groups;
  for (const auto& alike :
       GroupAlike(contributions, [by](const Contribution& each) {
         return KeyOf(each.instruction, by);
       })) {
    const Instruction largest =
        std::ranges::max(alike, {}, [&](const Contribution* each) {
          return rank(*each);
        })->instruction;
    const auto [name, number] = KeyOf(largest, by);
    const bool has_line =
        by == CostGrouping::kSource && (!name.empty() || number != 0);
    RankedGroup group = {has_line ? Cat(name, ":", number) : Cat(name),
                         largest};
    for (const Contribution* member : alike) {
      group.amount += member->amount;
      group.second_amount += member->second_amount;
      group.members.push_back(member - contributions.data());
    }
    groups.push_back(std::move(group));
  }
  SortLargestFirst(groups, rank);
  return groups;
}

CostGrouping BestGrouping(const std::vector<Contribution>& contributions) {
  CostGrouping best = CostGrouping::kOpcode;
  for (const Contribution& contribution : contributions) {
    const Instruction blamed = BlamedInstruction(contribution.instruction);
    // A parameter's name says little, and may be all that a dump has kept.
    if (blamed.opcode() == Opcode::kParameter) continue;
    if (InnermostFrame(blamed)) return CostGrouping::kSource;
    if (!blamed.op_name().empty()) best = CostGrouping::kOpName;
  }
  return best;
}

}  // namespace internal

const char* CostGroupingName(CostGrouping by) {
  return internal::kGroupingNames[static_cast<size_t>(by)];
}

std::optional<CostGrouping> CostGroupingFromName(std::string_view name) {
  for (size_t i = 0; i < std::size(internal::kGroupingNames); ++i) {
    if (name == internal::kGroupingNames[i])
      return static_cast<CostGrouping>(i);
  }
  return std::nullopt;
}

}  // namespace hlo
