// The steps that put one value in the place of another, in any computation.
// All but the last two keep the entry's parameters, which a test may rely on.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/status/statusor.h"
#include "hlo/analysis/facts/loops.h"
#include "hlo/editor/internal/checks.h"
#include "hlo/ir/semantics.h"
#include "hlo/passes/reduce/internal/step.h"
#include "hlo/shape/compare.h"

namespace hlo::internal::reduce {
namespace {

// A start goes with its done.
bool MayBeReplaced(Instruction instruction) {
  return instruction.opcode() != Opcode::kParameter &&
         !DoneOf(instruction.opcode());
}

// As small as a constant of its shape would be.
bool IsFilledAlready(Instruction instruction) {
  if (instruction.opcode() == Opcode::kBroadcast)
    instruction = instruction.operands()[0];
  return instruction.opcode() == Opcode::kConstant &&
         instruction.shape().is_scalar();
}

std::vector<Change> ListComputedValues(const Module& module) {
  const absl::flat_hash_set<Instruction> counters = LoopCounters(module);
  return ChoicesAtEach(module, [&](Instruction at) {
    return MayBeReplaced(at) && at.opcode() != Opcode::kTuple &&
           !IsFilledAlready(at) && !counters.contains(at) &&
           Composer::CanFill(at.shape());
  });
}

void MakeConstant(Workbench& bench, Instruction at, int64_t) {
  bench.composer().Replace(at,
                           bench.composer().Filled(at.parent(), at.shape()));
}

// What could stand for it, of the values that it is made from.
InstructionList Shortcuts(Instruction at) {
  constexpr size_t kMost = 3;
  const int64_t* index = at.Get(attr::kIndex);
  Instruction source = at;
  while (AsyncRoleOf(source.opcode()) >= AsyncRole::kUpdate)
    source = source.operands()[0];
  auto operands = source.operands();
  if (index != nullptr && operands[0].opcode() == Opcode::kTuple) {
    const auto elements = operands[0].operands();
    operands = elements.subspan(std::min<size_t>(*index, elements.size()), 1);
  }
  // The entry may return anything.
  const bool is_free = at.is_root() && at.parent().is_entry() &&
                       operands.size() == 1 && at.users().empty();
  InstructionList found;
  for (const Instruction operand : operands) {
    if (found.size() < kMost && std::ranges::count(found, operand) == 0 &&
        (is_free || Compatible(operand.shape(), at.shape()))) {
      found.push_back(operand);
    }
  }
  return found;
}

std::vector<Change> ListShortcuts(const Module& module) {
  const absl::flat_hash_set<Instruction> counters = LoopCounters(module);
  return ChoicesAtEach(module, [&](Instruction at) {
    return MayBeReplaced(at) && !counters.contains(at) ? Shortcuts(at).size()
                                                       : 0;
  });
}

void TakeShortcut(Workbench& bench, Instruction at, int64_t which) {
  const InstructionList found = Shortcuts(at);
  if (static_cast<size_t>(which) >= found.size()) return;
  bench.composer().Replace(at, found[which], ShapeChange::kAllow);
}

std::vector<Change> ListUnusedParameters(const Module& module) {
  std::vector<Change> changes;
  for (const Instruction parameter : module.entry().parameters()) {
    if (CheckUnused(parameter).ok()) changes.push_back({parameter});
  }
  return changes;
}

// Each with the number of the first parameter of its shape.
std::vector<Change> ListTwinParameters(const Module& module) {
  std::vector<Change> changes;
  absl::flat_hash_map<Shape, int64_t> first_with;
  int64_t number = 0;
  for (const Instruction parameter : module.entry().parameters()) {
    const auto [first, is_new] =
        first_with.emplace(parameter.shape(), number++);
    if (!is_new) changes.push_back({parameter, first->second});
  }
  return changes;
}

absl::StatusOr<Module> DropParameters(const Module& module, Changes changes) {
  Workbench bench(module);
  InstructionList gone;
  for (const auto& [original, twin] : changes) {
    gone.push_back(bench.CopyOf(original));
    if (CheckUnused(gone.back()).ok()) continue;
    bench.composer().Check(bench.editor().ReplaceAllUses(
        gone.back(), bench.module().entry().parameters()[twin]));
  }
  bench.composer().Check(bench.editor().EraseParameters(gone));
  return bench.Finish();
}

}  // namespace

constinit const Step kRemoveDeadCode = {
    .name = "remove dead code",
    .list = OneChange,
    .make = [](const Module& module,
               Changes) { return Workbench(module).TidyAndFinish(); },
};

constinit const Step kMakeConstant = {
    .name = "turn values into constants",
    .list = ListComputedValues,
    .make = OneByOne<MakeConstant>,
};

constinit const Step kBypass = {
    .name = "bypass instructions",
    .list = ListShortcuts,
    .make = OneByOne<TakeShortcut>,
};

constinit const Step kDropParameters = {
    .name = "drop parameters",
    .list = ListUnusedParameters,
    .make = DropParameters,
};

constinit const Step kMergeParameters = {
    .name = "merge parameters",
    .list = ListTwinParameters,
    .make = DropParameters,
};

}  // namespace hlo::internal::reduce
