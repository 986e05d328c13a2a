#include "hlo/passes/lower.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/analysis/facts/call_targets.h"
#include "hlo/base/strings.h"
#include "hlo/editor/editor.h"
#include "hlo/editor/internal/checks.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/passes/internal/composer.h"
#include "hlo/passes/lower/internal/steps.h"
#include "hlo/shape/shape.h"

namespace hlo {
namespace internal {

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

namespace {

// A callback holds an address in the process that traced it, and would crash
// this one.
void DropCallbacks(const Module& module, Composer& composer) {
  for (const Instruction call : AllWithOpcode(module, Opcode::kCustomCall)) {
    if (RoutineOf(call) != Routine::kHostCallback) continue;
    if (call.shape().leaf_count() == 0) {
      composer.Replace(call, composer.Filled(call.parent(), call.shape()));
    } else {
      composer.Check(
          Refusal(Quoted(call.name()),
                  " calls a function of the Python program that made the "
                  "module, and so cannot be run without it"));
    }
  }
}

void CheckValuesAreKnown(const Module& module, Composer& composer) {
  for (const Instruction constant : AllWithOpcode(module, Opcode::kConstant)) {
    if (!constant.Get(attr::kLiteral)->is_known())
      composer.Check(
          Refusal("the values of ", Quoted(constant.name()),
                  " were left out of the text; dump with "
                  "--xla_dump_large_constants or --xla_dump_hlo_as_proto, or "
                  "give JAX's lowered or compiled object to hlotext.parse()"));
  }
}

// Callees come first, so a fusion holds no other by the time it is inlined.
void InlineFusions(const Module& module, Composer& composer) {
  for (const Instruction fusion : AllWithOpcode(module, Opcode::kFusion)) {
    if (!fusion.is_erased())
      composer.Check(composer.editor().Inline(fusion).status());
  }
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
}  // namespace internal

absl::StatusOr<Module> LowerForRun(const Module& module) {
  Module copy = Clone(module);
  internal::Composer composer(copy);
  internal::MakeSynchronous(copy, composer);
  internal::SpellOutBitcasts(copy, composer);
  internal::InlineFusions(copy, composer);
  internal::DropCallbacks(copy, composer);
  composer.Check(internal::ResetHeader(copy));
  if (composer.status().ok()) composer.editor().RemoveDeadCode();
  internal::CheckValuesAreKnown(copy, composer);
  if (!composer.status().ok()) return composer.status();
  return copy;
}

}  // namespace hlo
