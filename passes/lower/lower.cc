#include "hlo/passes/lower.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/base/strings.h"
#include "hlo/editor/editor.h"
#include "hlo/editor/internal/checks.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/passes/internal/composer.h"
#include "hlo/shape/internal/unchecked.h"
#include "hlo/shape/permutation.h"
#include "hlo/shape/shape.h"
#include "hlo/shape/sizes.h"

namespace hlo {
namespace {

using internal::Composer;

InstructionList AllWithOpcode(const Module& module, Opcode opcode) {
  InstructionList found;
  for (const Computation computation : module.computations()) {
    for (const Instruction instruction : computation.instructions()) {
      if (instruction.opcode() == opcode) found.push_back(instruction);
    }
  }
  return found;
}

void MakeSynchronous(const Module& module, Composer& composer) {
  for (const Instruction done : AllWithOpcode(module, Opcode::kAsyncDone)) {
    if (const auto call = composer.CallFor(done)) composer.Replace(done, *call);
  }
  for (const Instruction done : AllWithOpcode(module, Opcode::kCopyDone)) {
    const Instruction start = done.operands()[0];
    if (start.opcode() == Opcode::kCopyStart)
      composer.Replace(done, start.operands()[0]);
  }
}

// Callees come first, so a fusion holds no other by the time it is inlined.
void InlineFusions(const Module& module, Composer& composer) {
  for (const Instruction fusion : AllWithOpcode(module, Opcode::kFusion)) {
    if (!fusion.is_erased())
      composer.Check(composer.editor().Inline(fusion).status());
  }
}

// Returns the dimensions of `array` from the most major to the most minor.
DimensionVector OrderInMemory(const Shape& array) {
  const DimensionVector& order = array.layout().minor_to_major;
  return {order.rbegin(), order.rend()};
}

Instruction Transposed(Composer& composer, Instruction value,
                       const DimensionVector& order) {
  return composer.Add(value.parent(), Opcode::kTranspose, {value},
                      {Attributes().Set(attr::kDimensions,
                                        IntList(order.begin(), order.end()))});
}

// Transposes into the order of memory, reshapes, and transposes out of it.
void SpellOut(Instruction bitcast, Composer& composer) {
  const Computation parent = bitcast.parent();
  Instruction value = bitcast.operands()[0];
  const Shape& from = value.shape();
  const Shape& to = bitcast.shape();
  const DimensionVector order = OrderInMemory(to);
  const auto stored = Permute(to.dimensions(), order);
  const auto back = InversePermutation(order);
  if (!ElementCount(from).ok() || ElementCount(from) != ElementCount(to) ||
      ByteSize(from) != ByteSize(to) || !stored.ok() || !back.ok()) {
    return composer.Check(internal::Refusal(
        "jaxlib cannot run ", internal::Quoted(bitcast.name()),
        ", a bitcast from ", from.ToString(), " to ", to.ToString()));
  }
  value = Transposed(composer, value, OrderInMemory(from));
  value = composer.Add(
      parent, Opcode::kReshape, {value},
      {.shape = internal::UncheckedArray(from.element_type(), *stored)});
  value = Transposed(composer, value, *back);
  if (from.element_type() != to.element_type()) {
    value = composer.Add(parent, Opcode::kBitcastConvert, {value},
                         {.shape = to.WithDefaultLayout()});
  }
  composer.Replace(bitcast, value);
}

// The device that it was compiled for may have had layouts that this one lacks.
absl::Status ResetHeader(Module& module) {
  Editor editor(module);
  std::vector<std::string> names;
  for (const Attribute attribute : module.attributes())
    names.emplace_back(attribute.name());
  for (const std::string& name : names) editor.RemoveModuleAttribute(name);
  ProgramShape layout;
  for (const Instruction parameter : module.entry().parameters())
    layout.parameters.push_back(parameter.shape().WithDefaultLayout());
  layout.result = module.entry().root().shape().WithDefaultLayout();
  return editor.SetModuleAttribute(attr::kEntryComputationLayout,
                                   std::move(layout));
}

}  // namespace

absl::StatusOr<Module> LowerForRun(const Module& module) {
  Module copy = Clone(module);
  Composer composer(copy);
  MakeSynchronous(copy, composer);
  InlineFusions(copy, composer);
  for (const Instruction bitcast : AllWithOpcode(copy, Opcode::kBitcast))
    SpellOut(bitcast, composer);
  composer.Check(ResetHeader(copy));
  if (!composer.status().ok()) return composer.status();
  composer.editor().RemoveDeadCode();
  return copy;
}

}  // namespace hlo
