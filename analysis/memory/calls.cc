// Plans loops, conditionals, calls and async operations.

#include "hlo/analysis/facts/calls.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/types/span.h"
#include "hlo/analysis/facts/allocation.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/analysis/facts/saved_values.h"
#include "hlo/analysis/memory/internal/arrays.h"
#include "hlo/analysis/memory/internal/plan.h"
#include "hlo/analysis/memory/internal/planner.h"
#include "hlo/ir/internal/cost_rules.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/ir/semantics.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

// Its `arguments` are left empty if they do not fit the parameters.
void Planner::RunCallee(Instruction caller, StepId own_step, Run& run) {
  plan_->steps.push_back({caller, run.callee});
  for (const BufferId argument : run.arguments) {
    plan_->buffers[argument].last_used = now();
  }
  if (run.arguments.size() != run.callee->parameter_starts.back()) {
    run.arguments.clear();
  }
  for (BufferId i = 0; i < run.arguments.size(); ++i) {
    plan_->offers.push_back(
        {Offer::Kind::kToCallee, run.arguments[i], now(), own_step - 1, i});
    // The blank array that a loop fills is there for what it saves.
    const PlannedBuffer& state = run.callee->buffers[i];
    PlannedBuffer& initial = plan_->buffers[run.arguments[i]];
    if (run.callee->is_loop_body && initial.is_counted &&
        MakerOfSavedValue(state.origin))
      initial.origin = state.origin;
  }
}

// Returns the callees that give the result: all but a loop's condition.
std::vector<Planner::Run> Planner::RunCallees(Instruction caller) {
  const CalleeRole role = CalleeRoleOf(caller.opcode());
  std::vector<Computation> callees = caller.callees();
  has_met_lost_callee_ |= HasLostCallee(caller);
  if (role == CalleeRole::kLoop) std::ranges::reverse(callees);
  const auto own_step =
      static_cast<StepId>(plan_->steps.size() + callees.size());
  const absl::Span<const Instruction> operands = caller.operands();
  std::vector<Run> runs;
  for (size_t i = 0; i < callees.size(); ++i) {
    // The first operand picks the branch, so it is live up to the first.
    if (role == CalleeRole::kBranch && i == 0 && operands.size() > 1) {
      for (const BufferId index : LeavesOf(operands.first(1))) {
        plan_->buffers[index].last_used =
            static_cast<StepId>(plan_->steps.size());
      }
    }
    runs.push_back(
        {plans_[callees[i].id()].get(), LeavesOf(ArgumentsOf(caller, i))});
    RunCallee(caller, own_step, runs.back());
  }
  plan_->steps.push_back({caller});
  if (role == CalleeRole::kLoop && runs.size() == 2) runs.erase(runs.begin());
  return runs;
}

// Returns the caller's buffer that every run gives back as a leaf of its
// result.
std::optional<BufferId> Planner::PassedThrough(absl::Span<const Run> runs,
                                               size_t leaf, bool is_loop) {
  std::optional<BufferId> common;
  for (const auto& [callee, arguments] : runs) {
    const BufferId result = callee->results[leaf];
    if (result >= arguments.size() || (is_loop && result != leaf) ||
        (common && common != arguments[result])) {
      return std::nullopt;
    }
    common = arguments[result];
  }
  return common;
}

void Planner::NoteFlowsOfResult(absl::Span<const Run> runs, size_t leaf,
                                BufferId result) {
  for (const Run& run : runs)
    plan_->flows.push_back({Flow::Kind::kSamePlace, run.callee,
                            run.callee->results[leaf], result});
}

Planner::Leaves Planner::ResultsOf(Instruction caller,
                                   absl::Span<const Run> runs) {
  const Shape& shape = ProperResultShape(caller);
  const bool fits =
      !runs.empty() && std::ranges::all_of(runs, [&](const Run& run) {
        return std::ssize(run.callee->results) == shape.leaf_count() &&
               arrays_.Spend(shape.leaf_count());
      });
  const CalleeRole role = CalleeRoleOf(caller.opcode());
  // A callee may give one buffer twice.
  absl::flat_hash_map<BufferId, BufferId> made;
  Leaves results;
  arrays_.ForEach(shape, [&](const Array& array) {
    const size_t leaf = results.size();
    if (!fits) return results.push_back(NewBuffer(array, caller));
    if (const auto passed =
            PassedThrough(runs, leaf, role == CalleeRole::kLoop)) {
      return results.push_back(*passed);
    }
    const Plan& callee = *runs.back().callee;
    const BufferId inner = callee.results[leaf];
    if (role == CalleeRole::kCalled && made.contains(inner)) {
      return results.push_back(made[inner]);
    }
    // Many calls may share the callee that saves a value for a loop.
    const bool names_caller = callee.IsParameter(inner) ||
                              (!shape.is_tuple() && MakerOfSavedValue(caller));
    results.push_back(
        NewBuffer(array, names_caller ? caller : callee.buffers[inner].origin));
    if (offloads_) NoteFlowsOfResult(runs, leaf, results.back());
    if (shape.is_tuple()) made.emplace(inner, results.back());
  });
  return results;
}

void Planner::AddStart(Instruction start) {
  std::vector<Run> runs;
  if (CalleesAllocate(start)) {
    runs = RunCallees(start);
  } else {
    plan_->steps.push_back({start});
    UseOperands(start);
  }
  const StartResult layout = CostRulesOf(start).start;
  const absl::Span<const Shape> elements = start.shape().tuple_shapes();
  if (layout == StartResult::kResultAlone) {
    values_[start.id()] = NewBuffers(start.shape(), start);
    return OfferOperands(start, values_[start.id()]);
  }
  Leaves operands = LeavesOf(start.operands());
  const Leaves results =
      ResultElement(layout) ? ResultsOf(start, runs) : Leaves();
  for (const Run& run : runs) {
    // What the callee updates in place lives on as the result alone.
    for (size_t i = 0;
         i < run.arguments.size() && !results.empty() && arrays_.status().ok();
         ++i) {
      if (run.callee->buffers[i].is_counted) operands[i] = results[0];
    }
  }
  Leaves leaves;
  for (size_t i = 0; i < elements.size(); ++i) {
    if (i == OperandsElement(layout)) {
      // A send's token is not carried.
      operands.resize(
          std::min<size_t>(operands.size(), elements[i].leaf_count()));
      leaves.insert(leaves.end(), operands.begin(), operands.end());
    } else if (i == ResultElement(layout)) {
      leaves.insert(leaves.end(), results.begin(), results.end());
    } else {
      arrays_.ForEach(elements[i], [&](const Array& context) {
        leaves.push_back(NewBuffer(context, start));
      });
    }
  }
  Define(start, leaves);
}

// It also takes an update.
void Planner::AddDone(Instruction done) {
  UseOperands(done);
  const Instruction before = done.operands()[0];
  if (AsyncRoleOf(done.opcode()) == AsyncRole::kUpdate) {
    return Define(done, values_[before.id()]);
  }
  const StartResult layout = CostRulesOf(done).start;
  if (layout == StartResult::kResultAlone)
    return Define(done, values_[before.id()]);
  Leaves leaves;
  if (const std::optional<size_t> element = ResultElement(layout)) {
    const auto [first, count] =
        PartOf(before, {static_cast<int64_t>(*element)});
    leaves.assign(leaves_.begin() + first, leaves_.begin() + first + count);
  }
  // A recv-done gives a token too.
  if (layout == StartResult::kResultThenContext &&
      !done.shape().tuple_shapes().empty()) {
    arrays_.ForEach(
        done.shape().tuple_shapes().back(),
        [&](const Array& token) { leaves.push_back(NewBuffer(token, done)); });
  }
  Define(done, leaves);
}

}  // namespace hlo::internal
