#include "hlo/analysis/diff/internal/schedule.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/hash/hash.h"
#include "absl/types/span.h"
#include "hlo/analysis/diff/diff.h"
#include "hlo/analysis/diff/internal/graph.h"
#include "hlo/base/strings.h"
#include "hlo/ir/internal/references.h"
#include "hlo/ir/module.h"
#include "hlo/ir/semantics.h"

namespace hlo::internal {
namespace {

constexpr std::string_view kScheduleField = "schedule";

// All but a longest ascending subsequence.
std::vector<bool> FindOutOfOrder(absl::Span<const size_t> positions) {
  const size_t none = positions.size();
  // For each length, where the run of that length with the lowest end ends.
  std::vector<size_t> ends;
  std::vector<size_t> previous(positions.size(), none);
  for (size_t i = 0; i < positions.size(); ++i) {
    const auto end = std::ranges::lower_bound(
        ends, positions[i], {}, [&](size_t at) { return positions[at]; });
    if (end != ends.begin()) previous[i] = end[-1];
    if (end == ends.end()) {
      ends.push_back(i);
    } else {
      *end = i;
    }
  }
  std::vector<bool> moved(positions.size(), true);
  for (size_t i = ends.empty() ? none : ends.back(); i != none; i = previous[i])
    moved[i] = false;
  return moved;
}

std::string DescribePlace(Computation computation, size_t position) {
  if (position == 0) return "first";
  return Cat("step ", position + 1, ", after %",
             computation.instructions()[position - 1].name());
}

}  // namespace

Schedule::Schedule(const Module& module, const DiffGraph& graph)
    : is_one_step_(module.computation_id_limit()),
      hashes_(module.computation_id_limit()) {
  for (const Computation computation : module.computations()) {
    for (const Instruction caller : computation.instructions()) {
      const CalleeRole role = CalleeRoleOf(caller.opcode());
      if (role != CalleeRole::kFused && role != CalleeRole::kAsync &&
          role != CalleeRole::kPerElement)
        continue;
      ForEachCallee(caller, [&](Computation callee) {
        is_one_step_[callee.id()] = true;
      });
    }
  }
  for (const Computation computation : module.computations()) {
    uint64_t& total = hashes_[computation.id()];
    size_t position = 0;
    for (const Instruction instruction : computation.instructions()) {
      const DiffGraph::Context& context = graph.context(instruction.id());
      uint64_t step = absl::HashOf(context.up, context.down,
                                   Orders(computation) ? ++position : 0);
      for (const Computation callee :
           graph.ReferencesOf(instruction).computations)
        step = absl::HashOf(step, hash(callee));
      total += step;
    }
  }
}

Moves FindMoves(const DiffGraph& before_graph, Computation before,
                const DiffGraph& after_graph, Computation after) {
  std::vector<size_t> position_of_pair(before.instructions().size() + 1);
  for (size_t i = 0; i < before.instructions().size(); ++i) {
    position_of_pair[before_graph.pair(before.instructions()[i].id())] = i;
  }
  // There is one for each matched instruction.
  std::vector<size_t> old_positions;
  std::vector<size_t> new_positions;
  for (size_t i = 0; i < after.instructions().size(); ++i) {
    const uint32_t pair = after_graph.pair(after.instructions()[i].id());
    if (pair == 0) continue;
    old_positions.push_back(position_of_pair[pair]);
    new_positions.push_back(i);
  }
  const std::vector<bool> is_moved = FindOutOfOrder(old_positions);
  Moves moves;
  for (size_t i = 0; i < is_moved.size(); ++i) {
    if (!is_moved[i]) continue;
    moves[after.instructions()[new_positions[i]]] = {
        std::string(kScheduleField), DescribePlace(before, old_positions[i]),
        DescribePlace(after, new_positions[i])};
  }
  return moves;
}

void KeepOnlyMovesAndNames(ComputationChange& change) {
  const auto is_slip = [](const FieldChange& field) {
    return field.field != kScheduleField && field.field != kNameField;
  };
  std::erase_if(change.fields, is_slip);
  change.reroutings.clear();
  for (InstructionChange& each : change.instructions)
    std::erase_if(each.fields, is_slip);
  std::erase_if(change.instructions, [](const InstructionChange& each) {
    return each.fields.empty();
  });
}

}  // namespace hlo::internal
