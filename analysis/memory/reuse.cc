// When one buffer may use the memory of another.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <ranges>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/types/span.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/analysis/memory/internal/plan.h"
#include "hlo/ir/internal/cost_rules.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"

namespace hlo::internal {
namespace {

// Whether each element of its operands stays at its place in memory.
bool KeepsPlaces(Instruction instruction) {
  const DataRule data = CostRulesOf(instruction).data;
  if (data == DataRule::kAlias || data == DataRule::kTuple) return true;
  const auto& order = instruction.shape().layout().minor_to_major;
  return IsElementwise(instruction.opcode()) &&
         std::ranges::all_of(instruction.operands(), [&](Instruction operand) {
           return operand.shape().is_scalar() ||
                  operand.shape().layout().minor_to_major == order;
         });
}

// Returns the parameter that is at the start of a run of updates in place.
std::optional<size_t> UpdatedParameter(Instruction output, size_t element) {
  constexpr int kLongestRun = 64;
  output = Unaliased(output);
  if (element >= UpdatedOperandCount(output)) return std::nullopt;
  output = Unaliased(output.operands()[element]);
  for (int i = 0; i < kLongestRun && UpdatedOperandCount(output) == 1; ++i) {
    output = Unaliased(output.operands()[0]);
  }
  return ParameterBehind(output);
}

// Returns the first of the offer's takers that fits and has no memory yet.
std::optional<BufferId> FindTaker(const Offer& offer, const Plan& plan,
                                  const std::vector<bool>& has_taken) {
  // A fusion's operands times its outputs could be quadratic.
  constexpr uint32_t kMostTried = 64;
  const Array& offered = *plan.buffers[offer.buffer].array;
  for (uint32_t i = 0; i < std::min(offer.taker_count, kMostTried); ++i) {
    const Array& wanted = *plan.buffers[offer.taker + i].array;
    if (!has_taken[offer.taker + i] && wanted.bytes == offered.bytes &&
        wanted.space == offered.space) {
      return offer.taker + i;
    }
  }
  return std::nullopt;
}

// Cuts the steps at which a buffer is given away out of its life.
void FindStretches(Plan& plan) {
  std::vector<bool> has_taken(plan.buffers.size());
  std::vector<StepId> resumes_at;
  resumes_at.reserve(plan.buffers.size());
  for (const PlannedBuffer& buffer : plan.buffers) {
    resumes_at.push_back(buffer.born);
  }
  plan.stretches.clear();
  for (const Offer& offer : plan.offers) {
    PlannedBuffer& buffer = plan.buffers[offer.buffer];
    StepId& first = resumes_at[offer.buffer];
    // A callee claims its caller's memory only if it cannot do without.
    const bool is_available =
        buffer.is_counted || (plan.IsParameter(offer.buffer) &&
                              offer.kind != Offer::Kind::kElementwise);
    if (!is_available || buffer.last_used > offer.deadline ||
        first > offer.step) {
      continue;
    }
    if (offer.kind == Offer::Kind::kToCallee) {
      if (!plan.steps[offer.step].callee->buffers[offer.taker].is_counted)
        continue;
    } else {
      if (!plan.buffers[offer.taker].is_counted) continue;
      const std::optional<BufferId> taker = FindTaker(offer, plan, has_taken);
      if (!taker) continue;
      has_taken[*taker] = true;
    }
    buffer.is_counted = true;
    if (first < offer.step) {
      plan.stretches.push_back({offer.buffer, first, offer.step - 1});
    }
    first = offer.step + 1;
  }
  for (BufferId id = 0; id < plan.buffers.size(); ++id) {
    const PlannedBuffer& buffer = plan.buffers[id];
    const StepId last = std::min(buffer.last_used, plan.end() - 1);
    if (buffer.is_counted && resumes_at[id] <= last) {
      plan.stretches.push_back({id, resumes_at[id], last});
    }
  }
}

// Returns the offers to callees, other than a loop's, of what dies in the call.
std::vector<Offer> DyingArguments(const Plan& plan) {
  std::vector<Offer> dying;
  absl::flat_hash_map<std::pair<StepId, BufferId>, size_t> passes;
  for (const Offer& offer : plan.offers) {
    if (offer.kind != Offer::Kind::kToCallee) continue;
    ++passes[{offer.step, offer.buffer}];
    const PlannedBuffer& argument = plan.buffers[offer.buffer];
    const bool is_loop =
        CalleeRoleOf(plan.steps[offer.step].instruction.opcode()) ==
        CalleeRole::kLoop;
    if (!is_loop && argument.is_counted && argument.last_used <= offer.step)
      dying.push_back(offer);
  }
  // A buffer that is passed twice has no one owner.
  std::erase_if(dying, [&](const Offer& offer) {
    return passes[{offer.step, offer.buffer}] > 1;
  });
  return dying;
}

}  // namespace

void HandOverDyingArguments(const std::vector<Plan*>& plans) {
  absl::flat_hash_map<const Plan*, size_t> calls;
  for (const Plan* plan : plans) {
    for (const Step& step : plan->steps) ++calls[step.callee];
  }
  absl::flat_hash_map<std::pair<const Plan*, BufferId>, size_t> deaths;
  for (const Plan* plan : std::views::reverse(plans)) {
    for (const Offer& offer : DyingArguments(*plan)) {
      Plan* callee = plan->steps[offer.step].callee;
      if (++deaths[{callee, offer.taker}] < calls[callee]) continue;
      PlannedBuffer& parameter = callee->buffers[offer.taker];
      parameter.is_counted = true;
      if (calls[callee] > 1) continue;
      parameter.origin = plan->buffers[offer.buffer].origin;
      parameter.kind = plan->buffers[offer.buffer].kind;
    }
  }
}

bool MayOverwriteOperands(Instruction instruction) {
  // A copy is there to have a buffer of its own.
  return CostRulesOf(instruction).data == DataRule::kWhole &&
         KeepsPlaces(instruction);
}

FusedReuse ReuseIn(Computation fused, std::vector<bool>& is_read_across) {
  for (const Instruction user : std::views::reverse(fused.instructions())) {
    if (!is_read_across[user.id()] && KeepsPlaces(user)) continue;
    for (const Instruction operand : user.operands()) {
      is_read_across[operand.id()] = true;
    }
  }
  FusedReuse reuse;
  for (const Instruction parameter : fused.parameters()) {
    reuse.is_elementwise.push_back(!is_read_across[parameter.id()]);
  }
  const Instruction root = fused.root();
  if (CostRulesOf(root).data == DataRule::kTuple) {
    for (const Instruction output : root.operands()) {
      reuse.updated.push_back(UpdatedParameter(output, 0));
    }
  } else {
    for (size_t i = 0; i < UpdatedOperandCount(Unaliased(root)); ++i) {
      reuse.updated.push_back(UpdatedParameter(root, i));
    }
  }
  return reuse;
}

void Settle(size_t space_count, Plan& plan) {
  FindStretches(plan);
  plan.peaks.assign(space_count, 0);
  // Main memory comes last, and so leaves its levels.
  for (size_t space = space_count; space-- > 0;) {
    std::vector<int64_t>& levels = plan.levels;
    levels.assign(plan.steps.size() + 1, 0);
    for (const auto [id, first, last] : plan.stretches) {
      const Array& array = *plan.buffers[id].array;
      if (array.space != space) continue;
      levels[first] += array.bytes;
      levels[last + 1] -= array.bytes;
    }
    for (size_t step = 0; step < plan.steps.size(); ++step) {
      if (step > 0) levels[step] += levels[step - 1];
      const Plan* callee = plan.steps[step].callee;
      plan.peaks[space] = std::max(
          plan.peaks[space],
          levels[step] + (callee == nullptr ? 0 : callee->PeakIn(space)));
    }
  }
}

}  // namespace hlo::internal
