// Erasing, and the removal of dead code.

#include <cstddef>
#include <ranges>
#include <vector>

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/editor/editor.h"
#include "hlo/editor/internal/checks.h"
#include "hlo/editor/internal/module_writer.h"
#include "hlo/ir/internal/references.h"
#include "hlo/ir/semantics.h"

namespace hlo {
namespace {

using internal::ModuleWriter;
using internal::Quoted;
using internal::Refusal;

// Returns what must stay whether or not its value is used.
InstructionList FindAnchors(const Module& module) {
  const SideEffects side_effects(module);
  InstructionList anchors;
  for (const Computation computation : module.computations()) {
    for (const Instruction instruction : computation.instructions()) {
      if (side_effects.Of(instruction) || instruction.is_root() ||
          instruction.opcode() == Opcode::kParameter ||
          !instruction.control_predecessors().empty() ||
          !instruction.control_successors().empty()) {
        anchors.push_back(instruction);
      }
    }
  }
  return anchors;
}

// Marks, by instruction id, those in `pending`, what they need, and the updates
// and dones that finish any of those.
std::vector<bool> FindLive(const Module& module, InstructionList pending) {
  std::vector<bool> is_live(module.instruction_id_limit());
  while (!pending.empty()) {
    const Instruction next = pending.back();
    pending.pop_back();
    if (is_live[next.id()]) continue;
    is_live[next.id()] = true;
    pending.insert(pending.end(), next.operands().begin(),
                   next.operands().end());
    internal::ForEachReferencedInstruction(
        next, [&](Instruction named) { pending.push_back(named); });
    for (const Instruction user : next.users()) {
      if (AsyncRoleOf(user.opcode()) >= AsyncRole::kUpdate &&
          user.operands()[0] == next)
        pending.push_back(user);
    }
  }
  return is_live;
}

}  // namespace

absl::Status Editor::Erase(Instruction instruction) {
  HLO_REFUSE_UNLESS(internal::CheckLive(*module_, instruction));
  HLO_REFUSE_UNLESS(internal::CheckUnused(instruction));
  HLO_REFUSE_UNLESS(internal::CheckKeepsNumbering(instruction));
  ModuleWriter::Of(*module_).Erase(instruction);
  return absl::OkStatus();
}

absl::Status Editor::Erase(Computation computation) {
  HLO_REFUSE_UNLESS(internal::CheckLive(*module_, computation));
  if (computation.is_entry()) {
    return Refusal(Quoted(computation.name()), " is the entry");
  }
  if (!computation.callers().empty()) {
    return Refusal(Quoted(computation.callers()[0].name()), " calls ",
                   Quoted(computation.name()));
  }
  ModuleWriter::Of(*module_).Erase(computation);
  return absl::OkStatus();
}

size_t Editor::RemoveDeadCode() {
  internal::GraphIndex& index = ModuleWriter::Of(*module_).index();
  const Module& module = *module_->owner;
  const std::vector<bool> is_live = FindLive(module, FindAnchors(module));

  // Going backwards decides first whatever refers to something. Erasing through
  // the index leaves the lists as they are, and threads are updated only once.
  size_t erased = 0;
  for (const Computation c : std::views::reverse(module_->computations)) {
    const absl::Span<const Instruction> instructions = c.instructions();
    if (!c.is_entry() && c.callers().empty()) {
      erased += instructions.size();
      index.Erase(c);
      continue;
    }
    for (const Instruction i : std::views::reverse(instructions)) {
      if (is_live[i.id()]) continue;
      index.Erase(i);
      ++erased;
    }
  }
  ModuleWriter::Of(*module_).FollowCalls();
  return erased;
}

}  // namespace hlo
