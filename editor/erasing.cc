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
#include "hlo/ir/semantics.h"

namespace hlo {
namespace {

using internal::ModuleWriter;
using internal::Quoted;
using internal::Refusal;

// By instruction id, what must stay whether or not its value is used.
std::vector<bool> FindAnchors(const Module& module,
                              const internal::GraphIndex& index) {
  const SideEffects side_effects(module);
  std::vector<bool> is_anchor(module.instruction_id_limit());
  // A start that may stay keeps what finishes it.
  const auto finishes_live_start = [&](Instruction instruction) {
    if (AsyncRoleOf(instruction.opcode()) < AsyncRole::kUpdate) return false;
    const Instruction start = instruction.operands()[0];
    return is_anchor[start.id()] || start.users().size() > 1;
  };
  for (const Computation computation : module.computations()) {
    for (const Instruction instruction : computation.instructions()) {
      is_anchor[instruction.id()] =
          side_effects.Of(instruction) || instruction.is_root() ||
          instruction.opcode() == Opcode::kParameter ||
          !instruction.control_predecessors().empty() ||
          !index.referrers(instruction).empty() ||
          finishes_live_start(instruction);
    }
  }
  return is_anchor;
}

}  // namespace

absl::Status Editor::Erase(Instruction instruction) {
  HLO_REFUSE_UNLESS(internal::CheckLive(*module_, instruction));
  HLO_REFUSE_UNLESS(internal::CheckUnused(instruction));
  HLO_REFUSE_UNLESS(internal::CheckKeepsNumbering(instruction));
  ModuleWriter& writer = ModuleWriter::Of(*module_);
  writer.Erase(instruction);
  if (!instruction.callees().empty()) writer.FollowCalls();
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
  // No async-start reaches it, but it may hold one.
  ModuleWriter& writer = ModuleWriter::Of(*module_);
  writer.index().Erase(computation);
  writer.FollowCalls();
  return absl::OkStatus();
}

size_t Editor::RemoveDeadCode() {
  internal::GraphIndex& index = ModuleWriter::Of(*module_).index();
  const std::vector<bool> is_anchor = FindAnchors(*module_->owner, index);

  // Backwards, so that whatever refers to something is decided first. Erasing
  // leaves the lists as they are until they are next asked for.
  size_t erased = 0;
  for (const Computation c : std::views::reverse(module_->computations)) {
    const absl::Span<const Instruction> instructions = c.instructions();
    if (!c.is_entry() && c.callers().empty()) {
      erased += instructions.size();
      index.Erase(c);
      continue;
    }
    for (const Instruction i : std::views::reverse(instructions)) {
      if (is_anchor[i.id()] || !i.users().empty()) continue;
      index.Erase(i);
      ++erased;
    }
  }
  ModuleWriter::Of(*module_).FollowCalls();
  return erased;
}

}  // namespace hlo
