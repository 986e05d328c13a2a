#include "hlo/passes/extract/internal/partners.h"

#include <algorithm>
#include <cstddef>

#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/ir/semantics.h"

namespace hlo::internal {
namespace {

// An old form has no opcode of its own, but pairs up as today's does.
Opcode NamedOpcode(Instruction instruction) {
  if (instruction.opcode() != Opcode::kUnknown) return instruction.opcode();
  return OpcodeFromName(instruction.opcode_name()).value_or(Opcode::kUnknown);
}

}  // namespace

bool Partners::HoldsBuffer(const Shape& shape) {
  if (!shape.is_tuple()) return shape.is_buffer();
  const auto known = holds_buffer_.find(shape.identity());
  if (known != holds_buffer_.end()) return known->second;
  const bool holds = std::ranges::any_of(
      shape.tuple_shapes(),
      [this](const Shape& part) { return HoldsBuffer(part); });
  return holds_buffer_[shape.identity()] = holds;
}

bool Partners::IsUnfinished(Instruction instruction) {
  return DoneOf(NamedOpcode(instruction)) || HoldsBuffer(instruction.shape());
}

void Partners::Take(InstructionList& level, InstructionSet& taken) {
  const auto take = [&](Instruction partner) {
    if (taken.insert(partner).second) level.push_back(partner);
  };
  for (size_t next = 0; next < level.size();) {  // It grows.
    const Instruction instruction = level[next++];
    if (AsyncRoleOf(NamedOpcode(instruction)) >= AsyncRole::kUpdate &&
        !instruction.operands().empty()) {
      take(instruction.operands()[0]);
    }
    for (const Instruction operand : instruction.operands()) {
      if (HoldsBuffer(operand.shape())) take(operand);
    }
    if (!IsUnfinished(instruction)) continue;
    for (const Instruction user : instruction.users()) take(user);
  }
}

Instruction Partners::EndOfChain(Instruction instruction) {
  while (IsUnfinished(instruction) && !instruction.users().empty()) {
    instruction = instruction.users().front();
  }
  return instruction;
}

}  // namespace hlo::internal
