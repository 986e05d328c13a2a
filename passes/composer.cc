#include "hlo/passes/internal/composer.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/editor/internal/checks.h"
#include "hlo/editor/internal/edits.h"
#include "hlo/editor/internal/module_writer.h"
#include "hlo/ir/internal/float_codec.h"
#include "hlo/ir/semantics.h"
#include "hlo/shape/internal/unchecked.h"

namespace hlo::internal {

Literal PlainScalar(ElementType type) {
  std::vector<std::byte> bytes(ByteWidth(type));
  if (IsFloating(type)) {
    const uint64_t bits = FloatCodec(type).Encode(1).value_or(0);
    std::memcpy(bytes.data(), &bits, bytes.size());
  }
  return *Literal::FromBytes(UncheckedArray(type, {}), std::move(bytes));
}

Instruction Composer::Add(Computation into, Opcode opcode,
                          absl::Span<const Instruction> operands,
                          const InstructionOptions& options) {
  const absl::StatusOr<Instruction> added =
      AddInstruction(into, opcode, operands, options);
  Check(added.status());
  return added.ok() ? *added : into.root();
}

Instruction Composer::Element(Instruction tuple, int64_t index) {
  return Add(tuple.parent(), Opcode::kGetTupleElement, {tuple},
             {.attributes = Attributes().Set(attr::kIndex, index)});
}

std::optional<Instruction> Composer::CallFor(Instruction done) {
  const std::optional<Instruction> wrapped = done.async_wrapped();
  if (!wrapped) return std::nullopt;
  Instruction start = done;
  while (start.opcode() != Opcode::kAsyncStart) start = start.operands()[0];
  const Instruction call =
      Add(done.parent(), Opcode::kCall, start.operands(),
          {Attributes().Set(attr::kToApply, wrapped->parent()), done.shape()});
  return status_.ok() ? std::optional(call) : std::nullopt;
}

bool Composer::CanFill(const Shape& shape) {
  if (shape.is_tuple())
    return std::ranges::all_of(shape.tuple_shapes(), CanFill);
  return shape.is_token() || (shape.is_array() && shape.is_static());
}

Instruction Composer::Filled(Computation into, const Shape& shape) {
  const std::pair key(into, shape);
  const auto known = filled_.find(key);
  if (known != filled_.end() && !known->second.is_erased())
    return known->second;
  const Instruction made = MakeFilled(into, shape);
  filled_.insert_or_assign(key, made);
  return made;
}

Instruction Composer::MakeFilled(Computation into, const Shape& shape) {
  if (shape.is_token()) return Add(into, Opcode::kAfterAll, {});
  if (shape.is_tuple()) {
    InstructionList elements;
    for (const Shape& element : shape.tuple_shapes())
      elements.push_back(Filled(into, element));
    return Add(into, Opcode::kTuple, elements, {.shape = shape});
  }
  if (!shape.is_array()) {
    Check(Refusal("no constant has the shape ", shape.ToString()));
    return into.root();
  }
  const Literal scalar = PlainScalar(shape.element_type());
  if (shape.is_scalar()) {
    return Add(into, Opcode::kConstant, {},
               {Attributes().Set(attr::kLiteral, scalar), shape});
  }
  return Add(into, Opcode::kBroadcast, {Filled(into, scalar.shape())},
             {Attributes().Set(attr::kDimensions, {}), shape});
}

void Composer::DropControlEdges(Instruction instruction) {
  const auto set = [&](Instruction owner, InstructionList predecessors) {
    Check(SetAttribute(owner, attr::kControlPredecessors,
                       std::move(predecessors)));
  };
  if (!instruction.control_predecessors().empty()) set(instruction, {});
  for (const Instruction successor : ListOf(instruction.control_successors())) {
    InstructionList others = ListOf(successor.control_predecessors());
    std::erase(others, instruction);
    set(successor, std::move(others));
  }
}

void Composer::Replace(Instruction old, Instruction replacement,
                       ShapeChange change) {
  DropControlEdges(old);
  Check(editor_.Replace(old, replacement, change));
  for (Instruction link = old;
       status_.ok() && AsyncRoleOf(link.opcode()) >= AsyncRole::kUpdate;) {
    link = link.operands()[0];
    if (!DoneOf(link.opcode()) || !link.users().empty()) break;
    DropControlEdges(link);
    Check(editor_.Erase(link));
  }
}

void Composer::ReplaceKeepingName(Instruction old, Instruction replacement,
                                  ShapeChange change) {
  Replace(old, replacement, change);
  if (!status_.ok()) return;
  // Operands that were written in place may share a name.
  editor_.Rename(replacement, old.name()).IgnoreError();
  Access::Record(replacement).SetMetadata(Access::Record(old).metadata());
}

void Composer::Tidy() {
  editor_.RemoveDeadCode();
  const ModuleWriter& writer = ModuleWriter::Of(Access::Data(module_));
  bool has_erased = false;
  for (const Computation computation : module_.computations()) {
    if (computation.is_entry()) continue;
    InstructionList unused = ListOf(computation.parameters());
    std::erase_if(unused, [&](Instruction i) { return !writer.IsUnused(i); });
    // A loop or a reduction refuses, and keeps them.
    has_erased |= !unused.empty() && editor_.EraseParameters(unused).ok();
  }
  if (has_erased) editor_.RemoveDeadCode();
}

}  // namespace hlo::internal
