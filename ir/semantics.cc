#include "hlo/ir/semantics.h"

#include <algorithm>
#include <optional>

#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/internal/references.h"
#include "hlo/ir/module.h"

namespace hlo {

using internal::InfoOf;

bool IsElementwise(Opcode opcode) {
  return InfoOf(opcode).Has(internal::kElementwise);
}

bool IsCollective(Opcode opcode) {
  return InfoOf(opcode).Has(internal::kCollective);
}

bool IsCommutative(Opcode opcode) {
  return InfoOf(opcode).Has(internal::kCommutative);
}

AsyncRole AsyncRoleOf(Opcode opcode) { return InfoOf(opcode).async.role; }

std::optional<Opcode> DoneOf(Opcode opcode) {
  const Opcode done = InfoOf(opcode).async.done;
  return done == Opcode::kUnknown ? std::nullopt : std::optional(done);
}

std::optional<Opcode> StartOf(Opcode opcode) {
  if (AsyncRoleOf(opcode) < AsyncRole::kUpdate) return std::nullopt;
  const auto all = AllOpcodes();
  return *std::ranges::find_if(all, [&](Opcode start) {
    return AsyncRoleOf(start) == AsyncRole::kStart &&
           DoneOf(start) == DoneOf(opcode).value_or(opcode);
  });
}

Opcode SynchronousForm(Opcode opcode) {
  const Opcode form = InfoOf(opcode).async.synchronous;
  return form == Opcode::kUnknown ? opcode : form;
}

CalleeRole CalleeRoleOf(Opcode opcode) { return InfoOf(opcode).callees; }

bool HasLostCallee(Instruction instruction) {
  return std::ranges::any_of(instruction.attributes(), [](Attribute attribute) {
    if (attribute.id() == AttributeId::kUnknown) return false;
    const ValueKind kind = AttributeKind(attribute.id());
    return attribute.value().As<RawText>() != nullptr &&
           (kind == ValueKind::kComputation ||
            kind == ValueKind::kComputationList);
  });
}

bool HasOwnSideEffect(Instruction instruction) {
  const auto may_be_true = [&](AttributeKey<bool> key) {
    const bool* value = instruction.Get(key);
    return value == nullptr ? instruction.Has(key) : *value;
  };
  // Other programs may wait on a channel.
  return InfoOf(instruction.opcode()).Has(internal::kSideEffect) ||
         instruction.Has(attr::kChannelId) ||
         may_be_true(attr::kConstrainLayout) ||
         may_be_true(attr::kCustomCallHasSideEffect);
}

SideEffects::SideEffects(const Module& module)
    : by_computation_(module.computation_id_limit()) {
  for (const Computation computation : module.computations()) {
    by_computation_[computation.id()] = std::ranges::any_of(
        computation.instructions(), [this](Instruction i) { return Of(i); });
  }
}

bool SideEffects::Of(Instruction instruction) const {
  bool found = HasOwnSideEffect(instruction);
  internal::ForEachCallee(instruction, [&](Computation callee) {
    found = found || callee.id() >= by_computation_.size() ||
            by_computation_[callee.id()];
  });
  return found;
}

}  // namespace hlo
