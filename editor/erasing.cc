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
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/internal/references.h"

namespace hlo {
namespace {

using internal::ModuleWriter;
using internal::Quoted;
using internal::Refusal;

// A value of another dialect may mean anything.
bool MayBeTrue(Instruction instruction, AttributeKey<bool> key) {
  const bool* value = instruction.Get(key);
  return value == nullptr ? instruction.Has(key) : *value;
}

bool HasOwnSideEffect(Instruction instruction) {
  const Opcode opcode = instruction.opcode();
  if (opcode == Opcode::kUnknown ||
      internal::InfoOf(opcode).Has(internal::kSideEffect)) {
    return true;
  }
  // Other programs may wait on a channel.
  return instruction.Has(attr::kChannelId) ||
         MayBeTrue(instruction, attr::kConstrainLayout) ||
         MayBeTrue(instruction, attr::kCustomCallHasSideEffect);
}

// Whether it takes up an asynchronous operation that its first operand began.
bool ContinuesChain(Instruction instruction) {
  const Opcode opcode = instruction.opcode();
  return opcode == Opcode::kAsyncUpdate ||
         OpcodeName(opcode).ends_with("-done");
}

// Finds what must stay whether or not its value is used.
class Anchors {
 public:
  explicit Anchors(internal::ModuleData& module)
      : index_(ModuleWriter::Of(module).index()),
        has_effect_(module.computation_id_limit),
        is_anchored_(module.instruction_id_limit) {}

  // Callees first.
  void Find(Computation computation) {
    for (const Instruction instruction : computation.instructions()) {
      bool has_effect = HasOwnSideEffect(instruction);
      internal::ForEachCallee(instruction, [&](Computation callee) {
        has_effect = has_effect || has_effect_[callee.id()];
      });
      if (has_effect) has_effect_[computation.id()] = true;
      is_anchored_[instruction.id()] =
          has_effect || instruction.is_root() ||
          instruction.opcode() == Opcode::kParameter ||
          !instruction.control_predecessors().empty() ||
          !index_.referrers(instruction).empty() ||
          (ContinuesChain(instruction) && Contains(instruction.operands()[0]));
    }
  }

  bool Contains(Instruction instruction) const {
    return is_anchored_[instruction.id()];
  }

 private:
  const internal::GraphIndex& index_;
  std::vector<bool> has_effect_;
  std::vector<bool> is_anchored_;
};

}  // namespace

absl::Status Editor::Erase(Instruction instruction) {
  HLO_REFUSE_UNLESS(internal::CheckLive(*module_, instruction));
  ModuleWriter& writer = ModuleWriter::Of(*module_);
  if (instruction.is_root()) {
    return Refusal(Quoted(instruction.name()), " is the root");
  }
  for (const absl::Span<const Instruction> dependents :
       {instruction.users(), writer.index().referrers(instruction)}) {
    if (dependents.empty()) continue;
    return Refusal(Quoted(dependents[0].name()), " depends on ",
                   Quoted(instruction.name()));
  }
  HLO_REFUSE_UNLESS(internal::CheckKeepsNumbering(instruction));
  writer.Erase(instruction);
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
  ModuleWriter::Of(*module_).index().Erase(computation);
  return absl::OkStatus();
}

size_t Editor::RemoveDeadCode() {
  internal::GraphIndex& index = ModuleWriter::Of(*module_).index();
  index.SettleComputations();
  const std::vector<Computation>& computations = module_->computations;
  Anchors anchors(*module_);
  for (const Computation computation : computations) anchors.Find(computation);

  // Backwards, so that whatever refers to something is decided first. Erasing
  // leaves the lists as they are until they are next asked for.
  size_t erased = 0;
  for (const Computation c : std::views::reverse(computations)) {
    const absl::Span<const Instruction> instructions = c.instructions();
    if (!c.is_entry() && c.callers().empty()) {
      erased += instructions.size();
      index.Erase(c);
      continue;
    }
    for (const Instruction i : std::views::reverse(instructions)) {
      if (anchors.Contains(i) || !i.users().empty()) continue;
      index.Erase(i);
      ++erased;
    }
  }
  return erased;
}

}  // namespace hlo
