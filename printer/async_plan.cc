#include "hlo/printer/internal/async_plan.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/async_sugar.h"
#include "hlo/ir/internal/effective_attributes.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/internal/references.h"
#include "hlo/ir/module.h"
#include "hlo/printer/internal/unique_names.h"
#include "hlo/printer/internal/xla_losses.h"

namespace hlo::internal {
namespace {

bool HasOnlyParametersAndRoot(Computation computation) {
  return std::ranges::all_of(computation.instructions(), [](Instruction i) {
    return i.is_root() || i.opcode() == Opcode::kParameter;
  });
}

bool IsAsSugarMakesIt(Instruction parameter, Instruction operand) {
  return StemOf(parameter.name()) == kHiddenParameterName &&
         parameter.shape() == operand.shape() &&
         parameter.attributes().size() == 1 &&
         Access::Record(parameter).metadata().empty();
}

// Whether reading the sugar would give back this very computation.
bool SugarLosesNothing(Instruction start, Computation callee) {
  const Instruction root = callee.root();
  const auto state = start.shape().tuple_shapes();
  const auto is_of_root = [&](Attribute attribute) {
    return BelongsToWrapped(attribute.id(), root.opcode());
  };
  const auto is_of_start = [&](Attribute attribute) {
    return attribute.id() == attr::kCalls || !is_of_root(attribute);
  };
  const std::string* thread = start.Get(attr::kAsyncExecutionThread);
  return HasAsyncSugar(root.opcode()) &&
         StemOf(callee.name()) == kHiddenComputationName &&
         StemOf(root.name()) == root.opcode_name() && state.size() >= 2 &&
         root.shape() == state[1] && root.operands() == callee.parameters() &&
         std::ranges::equal(callee.parameters().begin(),
                            callee.parameters().end(), start.operands().begin(),
                            start.operands().end(), IsAsSugarMakesIt) &&
         std::ranges::all_of(root.attributes(), is_of_root) &&
         std::ranges::all_of(start.attributes(), is_of_start) &&
         Access::Record(root).metadata().empty() && thread != nullptr &&
         *thread == callee.execution_thread() && !callee.is_entry() &&
         !callee.Has(AttributeId::kUnknown);
}

}  // namespace

AsyncPlan::AsyncPlan(const Module& module, const PrintOptions& options)
    : options_(options) {
  if (Access::Data(module).async_starts.empty()) return;
  std::vector<Instruction> links;
  for (const Computation computation : module.computations()) {
    for (const Instruction instruction : computation.instructions()) {
      if (IsAsync(instruction.opcode())) links.push_back(instruction);
      ForEachCallee(instruction, [this](Computation callee) {
        ++call_counts_[callee.id()];
      });
    }
  }
  for (const Instruction link : links) {
    const std::optional<Instruction> wrapped = link.async_wrapped();
    if (!wrapped) continue;
    if (SugarOf(link)) hidden_.insert(wrapped->parent().id());
    if (Losses(options).behind_async_sugar && !IsFromProto(link)) {
      Overwrite(*wrapped, link);
    }
  }
}

std::optional<Instruction> AsyncPlan::SugarOf(Instruction link) const {
  const std::optional<Instruction> wrapped = link.async_wrapped();
  if (!wrapped) return std::nullopt;
  const Instruction start = Access::Handle(
      Access::Record(link).parent->module->async_starts.at(link.id()));
  auto known = takes_sugar_.find(start.id());
  if (known == takes_sugar_.end()) {
    known =
        takes_sugar_.emplace(start.id(), TakesSugar(start, wrapped->parent()))
            .first;
  }
  return known->second ? wrapped : std::nullopt;
}

bool AsyncPlan::TakesSugar(Instruction start, Computation callee) const {
  if (!options_.syntax_sugar_async_ops || !HasOnlyParametersAndRoot(callee)) {
    return false;
  }
  if (Losses(options_).behind_async_sugar) return true;
  const auto calls = call_counts_.find(callee.id());
  return (calls == call_counts_.end() || calls->second == 1) &&
         SugarLosesNothing(start, callee);
}

void AsyncPlan::Overwrite(Instruction wrapped, Instruction link) {
  const auto [entry, is_new] = overwritten_.try_emplace(wrapped.id());
  auto& [attributes, metadata] = entry->second;
  if (is_new) {
    attributes = EffectiveAttributes(wrapped);
    metadata = Access::Record(wrapped).metadata();
  }
  for (const Attribute attribute : link.attributes()) {
    const AttributeId id = attribute.id();
    if (id != attr::kFrontendAttributes && id != attr::kStatistics &&
        id != attr::kOrigin && id != attr::kBackendConfig) {
      continue;
    }
    const auto old = std::ranges::find(attributes, id, &Attribute::id);
    if (old != attributes.end()) attributes.erase(old);
    attributes.push_back(attribute);
  }
  attributes = EffectiveAttributes(attributes, SchemaOf(wrapped.opcode()));
  if (const auto own = Access::Record(link).metadata(); !own.empty())
    metadata = own;
}

}  // namespace hlo::internal
