// Plans all instructions but those with callees or async parts.

#include "hlo/analysis/memory/internal/planner.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "absl/types/span.h"
#include "hlo/analysis/facts/allocation.h"
#include "hlo/analysis/facts/call_targets.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/analysis/memory/internal/arrays.h"
#include "hlo/analysis/memory/internal/offloading.h"
#include "hlo/analysis/memory/internal/plan.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/cost_rules.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/ir/semantics.h"
#include "hlo/ir/values.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

Planner::Planner(const Module& module, ArrayTable& arrays)
    : arrays_(arrays),
      is_scheduled_(IsScheduled(module)),
      offloads_(Offloads(module)),
      plans_(module.computation_id_limit()),
      values_(module.instruction_id_limit()),
      is_read_across_(module.instruction_id_limit()) {}

Plan& Planner::Make(Computation computation) {
  plan_ = (plans_[computation.id()] = std::make_unique<Plan>()).get();
  leaves_.clear();
  const std::vector<Instruction> guessed =
      is_scheduled_ ? std::vector<Instruction>() : computation.PostOrder();
  const absl::Span<const Instruction> order =
      is_scheduled_ ? computation.instructions() : absl::MakeConstSpan(guessed);
  plan_->steps.reserve(order.size());
  plan_->buffers.reserve(order.size());
  AddParameters(computation);
  for (const Instruction instruction : order) {
    if (!arrays_.status().ok()) return *plan_;
    Add(instruction);
  }
  plan_->results = LeavesOf({computation.root()});
  // Beyond the last step, so that nothing there takes their memory.
  for (const BufferId result : plan_->results) {
    plan_->buffers[result].last_used = now() + 1;
  }
  return *plan_;
}

void Planner::AddParameters(Computation computation) {
  for (const Instruction parameter : computation.parameters()) {
    plan_->parameter_starts.push_back(static_cast<BufferId>(leaves_.size()));
    values_[parameter.id()] = NewBuffers(parameter.shape(), parameter);
  }
  plan_->parameter_starts.push_back(static_cast<BufferId>(leaves_.size()));
  for (PlannedBuffer& buffer : plan_->buffers) buffer.is_counted = false;
}

void Planner::Add(Instruction instruction) {
  const Allocation allocation = AllocationOf(instruction);
  if (allocation == Allocation::kAsyncStart) return AddStart(instruction);
  if (allocation == Allocation::kByCallees)
    return Define(instruction, ResultsOf(instruction, RunCallees(instruction)));
  plan_->steps.push_back({instruction});
  const Routine routine = offloads_ && allocation == Allocation::kAlias
                              ? RoutineOf(instruction)
                              : Routine::kOther;
  if (routine == Routine::kMoveToHost)
    return AddMove(instruction, Flow::Kind::kToHost);
  if (routine == Routine::kMoveToDevice)
    return AddMove(instruction, Flow::Kind::kToDevice);
  if (allocation == Allocation::kAsyncRest) AddDone(instruction);
  if (allocation == Allocation::kConstant) AddConstant(instruction);
  if (allocation == Allocation::kAlias) AddAlias(instruction);
  if (allocation == Allocation::kOwn) AddOperation(instruction);
}

void Planner::AddConstant(Instruction constant) {
  const size_t first = plan_->buffers.size();
  values_[constant.id()] = NewBuffers(constant.shape(), constant);
  for (PlannedBuffer& buffer : absl::MakeSpan(plan_->buffers).subspan(first)) {
    buffer.is_counted = false;
    constant_bytes_ += buffer.array->bytes;
  }
}

void Planner::AddAlias(Instruction instruction) {
  const absl::Span<const Instruction> operands = instruction.operands();
  if (CostRulesOf(instruction).data == DataRule::kTuple ||
      IsMarker(instruction)) {
    Define(instruction, LeavesOf(operands));
  } else if (const int64_t* index = instruction.Get(attr::kIndex)) {
    Define(instruction, PartOf(operands[0], {*index}));
  } else {
    Define(instruction, values_[operands[0].id()]);
  }
}

void Planner::AddOperation(Instruction instruction) {
  UseOperands(instruction);
  values_[instruction.id()] = NewBuffers(instruction.shape(), instruction);
  OfferOperands(instruction, values_[instruction.id()]);
  if (offloads_) NoteFlows(instruction);
}

void Planner::AddMove(Instruction marker, Flow::Kind direction) {
  UseOperands(marker);
  const Leaves sources = LeavesOf(marker.operands());
  const LeafRange moved = values_[marker.id()] =
      NewBuffers(marker.shape(), marker);
  for (uint32_t i = 0; i < std::min<size_t>(moved.count, sources.size()); ++i) {
    const BufferId target = leaves_[moved.first + i];
    plan_->flows.push_back({direction, plan_, sources[i], target});
    plan_->offers.push_back(
        {Offer::Kind::kElementwise, sources[i], now(), now(), target, 1});
  }
}

// What only slices, reshapes or updates an array on the host stays there.
void Planner::NoteFlows(Instruction instruction) {
  const CostRules& rules = CostRulesOf(instruction);
  const LeafRange result = values_[instruction.id()];
  const bool computes =
      rules.data == DataRule::kWhole &&
      (rules.work != WorkRule::kPlain || IsElementwise(instruction.opcode()));
  if (computes || result.count != 1) return;
  for (const BufferId source : LeavesOf(instruction.operands()))
    plan_->flows.push_back(
        {Flow::Kind::kSamePlace, plan_, source, leaves_[result.first]});
}

void Planner::OfferInPlace(LeafRange operand, LeafRange results) {
  const uint32_t count = std::min(operand.count, results.count);
  if (!arrays_.Spend(count)) return;
  for (uint32_t i = 0; i < count; ++i) {
    plan_->offers.push_back({Offer::Kind::kInPlace, leaves_[operand.first + i],
                             now(), now(), leaves_[results.first + i], 1});
  }
}

// `results` are new buffers, so their ids are consecutive.
void Planner::OfferOperands(Instruction instruction, LeafRange results) {
  if (results.count == 0) return;
  const absl::Span<const Instruction> operands = instruction.operands();
  if (const auto* aliases = instruction.Get(attr::kOutputToOperandAliasing)) {
    for (const Alias& alias : *aliases) {
      if (static_cast<size_t>(alias.operand) >= operands.size()) continue;
      OfferInPlace(PartOf(operands[alias.operand], alias.operand_index),
                   PartOf(instruction, alias.output_index));
    }
  }
  const size_t updated =
      std::min<size_t>(UpdatedOperandCount(instruction), results.count);
  for (uint32_t i = 0; i < updated; ++i) {
    OfferInPlace(values_[operands[i].id()], {results.first + i, 1});
  }
  OfferOverwritten(instruction, results);
  if (CalleeRoleOf(instruction.opcode()) == CalleeRole::kFused) {
    const Computation* fused = instruction.Get(attr::kCalls);
    if (fused != nullptr) OfferFusionOperands(instruction, *fused, results);
  } else if (MayOverwriteOperands(instruction)) {
    for (const Instruction operand : operands) {
      OfferElementwise(values_[operand.id()], results);
    }
  }
}

// A collective can work no other way, and so XLA copies what it may not
// overwrite.
void Planner::OfferOverwritten(Instruction instruction, LeafRange results) {
  // A permute that has offsets writes into its second operand.
  const Overwrites rule = instruction.Has(attr::kSliceSizesPerBuffer)
                              ? Overwrites::kSecondOperand
                              : CostRulesOf(instruction).overwrites;
  if (rule == Overwrites::kAsItsDataSays) return;
  const absl::Span<const Instruction> operands = instruction.operands();
  const size_t first = rule == Overwrites::kSecondOperand ? 1 : 0;
  const bool is_required = IsCollective(instruction.opcode());
  for (uint32_t i = 0; i < results.count && first + i < operands.size(); ++i) {
    const LeafRange operand = values_[operands[first + i].id()];
    const LeafRange result = {results.first + i, 1};
    is_required ? OfferInPlace(operand, result)
                : OfferElementwise(operand, result);
  }
}

void Planner::OfferElementwise(LeafRange operand, LeafRange results) {
  if (operand.count != 1) return;
  plan_->offers.push_back({Offer::Kind::kElementwise, leaves_[operand.first],
                           now(), now(), leaves_[results.first],
                           results.count});
}

void Planner::OfferFusionOperands(Instruction fusion, Computation fused,
                                  LeafRange results) {
  const auto [entry, is_new] = reuses_.try_emplace(fused);
  if (is_new) entry->second = ReuseIn(fused, is_read_across_);
  const FusedReuse& reuse = entry->second;
  const absl::Span<const Instruction> operands = fusion.operands();
  if (operands.size() != reuse.is_elementwise.size()) return;
  const size_t outputs = std::min<size_t>(reuse.updated.size(), results.count);
  for (uint32_t i = 0; i < outputs; ++i) {
    if (!reuse.updated[i]) continue;
    OfferInPlace(values_[operands[*reuse.updated[i]].id()],
                 {results.first + i, 1});
  }
  // One buffer may be passed twice, and be read in two ways.
  const auto for_each = [&](bool is_elementwise, auto visit) {
    for (size_t i = 0; i < operands.size(); ++i) {
      const LeafRange value = values_[operands[i].id()];
      if (reuse.is_elementwise[i] != is_elementwise || value.count != 1)
        continue;
      visit(value, plan_->buffers[leaves_[value.first]]);
    }
  };
  for_each(false, [&](LeafRange, PlannedBuffer& buffer) {
    buffer.last_read_across = now();
  });
  for_each(true, [&](LeafRange value, const PlannedBuffer& buffer) {
    if (buffer.last_read_across != now()) OfferElementwise(value, results);
  });
}

BufferId Planner::NewBuffer(const Array& array, Instruction origin) {
  const StepId born = plan_->steps.empty() ? 0 : now();
  plan_->buffers.push_back({&array, origin, born, born});
  return static_cast<BufferId>(plan_->buffers.size() - 1);
}

LeafRange Planner::NewBuffers(const Shape& shape, Instruction origin) {
  const auto first = static_cast<uint32_t>(leaves_.size());
  arrays_.ForEach(shape, [&](const Array& array) {
    leaves_.push_back(NewBuffer(array, origin));
  });
  return {first, static_cast<uint32_t>(leaves_.size() - first)};
}

void Planner::UseOperands(Instruction instruction) {
  for (const Instruction operand : instruction.operands()) {
    const LeafRange value = values_[operand.id()];
    if (!arrays_.Spend(value.count)) return;
    for (uint32_t i = 0; i < value.count; ++i) {
      plan_->buffers[leaves_[value.first + i]].last_used = now();
    }
  }
}

Planner::Leaves Planner::LeavesOf(absl::Span<const Instruction> values) {
  Leaves leaves;
  for (const Instruction value : values) {
    const auto [first, count] = values_[value.id()];
    if (!arrays_.Spend(count)) break;
    leaves.insert(leaves.end(), leaves_.begin() + first,
                  leaves_.begin() + first + count);
  }
  return leaves;
}

LeafRange Planner::PartOf(Instruction value, absl::Span<const int64_t> index) {
  if (!arrays_.status().ok()) return {};
  const LeafRange part = arrays_.Under(value.shape(), index);
  return {values_[value.id()].first + part.first, part.count};
}

void Planner::Define(Instruction instruction, LeafRange value) {
  values_[instruction.id()] =
      value.count == instruction.shape().leaf_count()
          ? value
          : NewBuffers(instruction.shape(), instruction);
}

void Planner::Define(Instruction instruction, const Leaves& leaves) {
  const auto first = static_cast<uint32_t>(leaves_.size());
  leaves_.insert(leaves_.end(), leaves.begin(), leaves.end());
  Define(instruction, LeafRange{first, static_cast<uint32_t>(leaves.size())});
}

}  // namespace hlo::internal
