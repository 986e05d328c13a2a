// Erasing parameters, and the operands that callers pass for them.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <ranges>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/editor/editor.h"
#include "hlo/editor/internal/checks.h"
#include "hlo/editor/internal/edits.h"
#include "hlo/editor/internal/module_writer.h"
#include "hlo/editor/internal/pruning.h"
#include "hlo/ir/semantics.h"

namespace hlo {
namespace internal {
namespace {

absl::Status CheckMayLoseOperands(Instruction caller, Computation callee) {
  const CalleeRole role = CalleeRoleOf(caller.opcode());
  const bool passes_operands = role == CalleeRole::kCalled ||
                               role == CalleeRole::kFused ||
                               role == CalleeRole::kAsync;
  if (!passes_operands) {
    return Refusal("the ", caller.opcode_name(), " ", Quoted(caller.name()),
                   " decides which parameters ", Quoted(callee.name()), " has");
  }
  return CheckPassesAll(caller, callee);
}

// An async start, and each update, holds the operands first in its result.
void PruneAsyncChain(Instruction start, const Pruning& operands,
                     absl::Span<const int64_t> numbers) {
  Pruning state(numbers);
  state.Add({0});
  PruneInstruction(start, operands, state);
  for (std::vector links = {start}; !links.empty();) {
    const Instruction link = links.back();
    links.pop_back();
    for (const Instruction user : link.users()) {
      if (AsyncRoleOf(user.opcode()) != AsyncRole::kUpdate) continue;
      PruneInstruction(user, Pruning(), state);
      links.push_back(user);
    }
  }
}

// `numbers` must be ascending, and the edit already checked.
void DropParameters(Computation computation,
                    absl::Span<const int64_t> numbers) {
  ModuleData& module = *Access::Record(computation).module;
  ModuleWriter& writer = ModuleWriter::Of(module);
  Pruning inputs(numbers);
  inputs.Add({});
  if (computation.is_entry()) PruneHeader(module, inputs, Pruning());
  for (const Instruction caller : ListOf(computation.callers())) {
    if (CalleeRoleOf(caller.opcode()) == CalleeRole::kAsync) {
      PruneAsyncChain(caller, inputs, numbers);
    } else {
      PruneInstruction(caller, inputs, Pruning());
    }
    writer.index().SetOperands(
        caller, inputs.PrunedElements(ListOf(caller.operands())));
  }
  const InstructionList all = ListOf(computation.parameters());
  for (const int64_t number : numbers) writer.Unlink(all[number]);
  auto& parameters = Access::Record(computation).parameters;
  parameters.Truncate(0);
  for (const Instruction parameter : inputs.PrunedElements(all)) {
    GiveNextNumber(Access::Record(parameter));
    parameters.PushBack(parameter, module.arena);
  }
}

void AddParentsOfCallers(Computation callee, std::vector<Computation>& list) {
  for (const Instruction caller : callee.callers())
    list.push_back(caller.parent());
}

bool IsFusedAlone(Computation computation) {
  const auto callers = computation.callers();
  return callers.size() == 1 &&
         CalleeRoleOf(callers[0].opcode()) == CalleeRole::kFused &&
         CheckPassesAll(callers[0], computation).ok();
}

// Returns the numbers of the parameters that are then unused.
IntList EraseUnusedOperations(Computation fused) {
  ModuleWriter& writer = ModuleWriter::Of(*Access::Record(fused).module);
  IntList numbers;
  const InstructionList all = ListOf(fused.instructions());
  for (const Instruction instruction : std::views::reverse(all)) {
    if (!IsValueUnused(instruction) || HasOwnSideEffect(instruction)) continue;
    for (const Instruction successor : ListOf(instruction.control_successors()))
      WaitInsteadOf(instruction, successor,
                    ListOf(instruction.control_predecessors()));
    if (!writer.IsUnused(instruction)) continue;
    if (const int64_t* number = instruction.Get(attr::kParameterNumber)) {
      numbers.push_back(*number);
    } else {
      writer.Erase(instruction);
    }
  }
  std::ranges::sort(numbers);
  return numbers;
}

}  // namespace

void WaitInsteadOf(Instruction old, Instruction waiter,
                   const InstructionList& earlier) {
  InstructionList all = ListOf(waiter.control_predecessors());
  if (all.empty() && earlier.empty()) return;
  all.insert(all.end(), earlier.begin(), earlier.end());
  std::erase(all, old);
  SetAttribute(waiter, attr::kControlPredecessors,
               WithoutRepeats(std::move(all)))
      .IgnoreError();
}

void TidyFusions(std::vector<Computation> computations) {
  // Each round is one level further out.
  while (!computations.empty()) {
    std::ranges::sort(computations, {}, &Computation::id);
    const auto repeats = std::ranges::unique(computations);
    computations.erase(repeats.begin(), repeats.end());
    for (const Computation computation : std::exchange(computations, {})) {
      if (!IsFusedAlone(computation)) continue;
      const IntList numbers = EraseUnusedOperations(computation);
      if (numbers.empty()) continue;
      DropParameters(computation, numbers);
      AddParentsOfCallers(computation, computations);
    }
  }
}

}  // namespace internal

absl::Status Editor::EraseParameters(absl::Span<const Instruction> parameters) {
  if (parameters.empty()) return absl::OkStatus();
  HLO_REFUSE_UNLESS(internal::CheckLive(*module_, parameters[0]));
  const Computation computation = parameters[0].parent();
  HLO_REFUSE_UNLESS(internal::CheckMembers(computation, parameters));
  IntList numbers;
  for (const Instruction parameter : parameters) {
    const int64_t* number = parameter.Get(attr::kParameterNumber);
    if (number == nullptr) {
      return internal::Refusal(internal::Quoted(parameter.name()),
                               " is not a parameter");
    }
    HLO_REFUSE_UNLESS(internal::CheckUnused(parameter));
    numbers.push_back(*number);
  }
  for (const Instruction caller : computation.callers()) {
    HLO_REFUSE_UNLESS(internal::CheckMayLoseOperands(caller, computation));
    HLO_REFUSE_UNLESS(internal::CheckDropsNoStart(caller, numbers));
  }

  internal::DropParameters(computation, internal::Ascending(numbers));
  std::vector<Computation> changed;
  internal::AddParentsOfCallers(computation, changed);
  internal::TidyFusions(std::move(changed));
  return absl::OkStatus();
}

}  // namespace hlo
