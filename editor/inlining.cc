// Putting a callee's instructions in the place of its caller.

#include <algorithm>
#include <cstddef>
#include <ranges>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/base/strings.h"
#include "hlo/editor/editor.h"
#include "hlo/editor/importer.h"
#include "hlo/editor/internal/checks.h"
#include "hlo/editor/internal/edits.h"
#include "hlo/editor/internal/module_writer.h"
#include "hlo/editor/internal/pruning.h"
#include "hlo/ir/semantics.h"
#include "hlo/shape/compare.h"

namespace hlo {
namespace internal {
namespace {

bool IsParameter(Instruction instruction) {
  return instruction.opcode() == Opcode::kParameter;
}

absl::Status CheckFitsInPlace(Instruction caller, Computation callee) {
  for (const Instruction parameter : callee.parameters()) {
    if (parameter.control_predecessors().empty()) continue;
    return Refusal("the control predecessors of the parameter ",
                   Quoted(parameter.name()), " would be lost");
  }
  const bool is_one_operation =
      !IsParameter(callee.root()) &&
      callee.instructions().size() == callee.parameters().size() + 1;
  for (const Instruction outer : caller.parent().callers()) {
    if (is_one_operation || outer.opcode() != Opcode::kAsyncStart) continue;
    return Refusal(Quoted(outer.name()), " starts one operation, which ",
                   Quoted(callee.name()), " is not");
  }
  return absl::OkStatus();
}

absl::StatusOr<Computation> CalleeToInline(Instruction caller) {
  const CalleeRole role = CalleeRoleOf(caller.opcode());
  const std::vector<Computation> callees = caller.callees();
  if ((role != CalleeRole::kCalled && role != CalleeRole::kFused) ||
      callees.size() != 1) {
    return Refusal(Quoted(caller.name()), " is not a call or a fusion");
  }
  const Computation callee = callees[0];
  HLO_REFUSE_UNLESS(CheckPassesAll(caller, callee));
  HLO_REFUSE_UNLESS(CheckFitsInPlace(caller, callee));
  const auto agree = [](Instruction a, Instruction b) {
    return Compatible(a.shape(), b.shape());
  };
  if (agree(caller, callee.root()) &&
      std::ranges::equal(caller.operands(), callee.parameters(), agree)) {
    return callee;
  }
  return Refusal("the shapes of ", Quoted(caller.name()), " and ",
                 Quoted(callee.name()), " disagree");
}

class Inliner {
 public:
  Inliner(Editor editor, Importer importer, Instruction caller,
          Computation callee)
      : editor_(editor),
        importer_(std::move(importer)),
        writer_(ModuleWriter::Of(*Access::Record(callee).module)),
        caller_(caller),
        callee_(callee) {}

  absl::StatusOr<Instruction> Run() && {
    // A root that follows what is added must not follow the copies.
    bool& follows = Access::Record(caller_.parent()).root_is_implicit;
    const bool followed = std::exchange(follows, false);
    absl::Status status = CopyAndReplace();
    follows = followed;
    if (!status.ok()) {
      for (const Instruction copy : std::views::reverse(copies_))
        writer_.Erase(copy);
      return status;
    }
    const bool leaves_unused =
        std::ranges::any_of(callee_.instructions(), IsValueUnused);
    EraseUncalled();
    UnshareFusions();
    if (leaves_unused) TidyFusions({caller_.parent()});
    return values_.at(callee_.root());
  }

 private:
  absl::Status CopyAndReplace() {
    for (size_t i = 0; i < caller_.operands().size(); ++i) {
      values_.emplace(callee_.parameters()[i], caller_.operands()[i]);
      HLO_REFUSE_UNLESS(
          importer_.Map(callee_.parameters()[i], caller_.operands()[i]));
    }
    for (const Instruction original : callee_.instructions()) {
      if (!values_.contains(original)) HLO_REFUSE_UNLESS(Copy(original));
    }
    const Instruction result = values_.at(callee_.root());
    const bool is_ordered = !caller_.control_predecessors().empty() ||
                            !caller_.control_successors().empty();
    if (!is_ordered) return editor_.Replace(caller_, result);
    const InstructionList last = LastToRun();
    HLO_REFUSE_UNLESS(editor_.ReplaceAllUses(caller_, result));
    HandOverControlEdges(last);
    return editor_.Replace(caller_, result);
  }

  absl::Status Copy(Instruction original) {
    InstructionList operands;
    for (const Instruction operand : original.operands())
      operands.push_back(values_.at(operand));
    const absl::StatusOr<Instruction> copy =
        importer_.Import(original, caller_.parent(), operands);
    HLO_REFUSE_UNLESS(copy.status());
    writer_.PlaceBefore(caller_, {*copy});
    values_.emplace(original, *copy);
    copies_.push_back(*copy);
    return absl::OkStatus();
  }

  // Returns instructions that run only after everything that the caller stood
  // for or waited for.
  InstructionList LastToRun() const {
    if (copies_.empty()) return ListOf(caller_.control_predecessors());
    InstructionList last = copies_;
    std::erase_if(last, [](Instruction copy) { return !copy.users().empty(); });
    return last;
  }

  // Makes each copy wait for what the caller waited for, if need be through
  // another copy.
  void HandOverControlEdges(const InstructionList& last) {
    const InstructionList before = ListOf(caller_.control_predecessors());
    for (const Instruction original : callee_.instructions()) {
      if (!IsParameter(original) &&
          std::ranges::all_of(original.operands(), IsParameter)) {
        WaitInsteadOf(caller_, values_.at(original), before);
      }
    }
    for (const Instruction successor : ListOf(caller_.control_successors()))
      WaitInsteadOf(caller_, successor, last);
    editor_.RemoveAttribute(caller_, AttributeName(attr::kControlPredecessors))
        .IgnoreError();
  }

  // An async-start's copy has its own computation, so the old one goes too.
  void EraseUncalled() {
    for (std::vector pending = {callee_}; !pending.empty();) {
      const Computation next = pending.back();
      pending.pop_back();
      if (next.is_erased() || next.is_entry() || !next.callers().empty())
        continue;
      for (const Computation inner : next.callees()) pending.push_back(inner);
      writer_.Erase(next);
    }
  }

  // Where an original stays, two fusions cannot have one computation.
  void UnshareFusions() {
    for (InstructionList pending = copies_; !pending.empty();) {
      const Instruction next = pending.back();
      pending.pop_back();
      const Computation* callee = next.Get(attr::kCalls);
      if (callee == nullptr) continue;
      Computation own = *callee;
      if (CalleeRoleOf(next.opcode()) == CalleeRole::kFused) {
        if (own.callers().size() == 1) continue;
        own = *editor_.Clone(own);
        SetAttribute(next, attr::kCalls, own).IgnoreError();
      }
      pending.insert(pending.end(), own.instructions().begin(),
                     own.instructions().end());
    }
  }

  Editor editor_;
  Importer importer_;
  ModuleWriter& writer_;
  const Instruction caller_;
  const Computation callee_;
  // What stands for each of the callee's instructions.
  absl::flat_hash_map<Instruction, Instruction> values_;
  InstructionList copies_;
};

}  // namespace
}  // namespace internal

absl::StatusOr<Instruction> Editor::Inline(Instruction caller) {
  HLO_REFUSE_UNLESS(internal::CheckLive(*module_, caller));
  const absl::StatusOr<Computation> callee = internal::CalleeToInline(caller);
  HLO_REFUSE_UNLESS(callee.status());
  return internal::Inliner(*this, Importer(*module_, *module_), caller, *callee)
      .Run();
}

}  // namespace hlo
