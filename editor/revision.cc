#include "hlo/editor/internal/revision.h"

#include <algorithm>
#include <cstddef>
#include <ranges>
#include <utility>
#include <vector>

#include "hlo/editor/internal/checks.h"

namespace hlo::internal {
namespace {

// Asked first, so that rewiring a wide instruction does not copy its operands.
bool MayNotice(Instruction user, Instruction old, Instruction replacement) {
  return Builder::DependsOnOperands(user) &&
         (old.shape() != replacement.shape() ||
          AsyncRoleOf(user.opcode()) >= AsyncRole::kUpdate);
}

// After an operand of today's, it would be read back as one of today's too.
// Upgrade() renews a start just before its done.
absl::Status CheckStaysForeign(Instruction user, Instruction old,
                               Instruction replacement) {
  if (!IsForeignLink(user) || user.operands()[0] != old ||
      replacement.opcode() == Opcode::kUnknown ||
      replacement.opcode_name() == old.opcode_name()) {
    return absl::OkStatus();
  }
  return Refusal(Quoted(user.name()),
                 " is of another dialect, and cannot continue ",
                 Quoted(replacement.name()));
}

}  // namespace

absl::Status DerivedShapeRefusal(Opcode opcode, const Shape& derived) {
  return Refusal("the shape of ", Quoted(OpcodeName(opcode)),
                 " follows from its data, and is ", derived.ToString());
}

Revision::~Revision() {
  for (const Draft& change : std::views::reverse(changes_))
    change.original->shape = change.shape;
}

absl::Status Revision::TryShape(Instruction instruction, const Shape& shape) {
  Draft draft = Draft::Of(instruction);
  draft.shape = writer_.builder().Intern(shape);
  HLO_REFUSE_UNLESS(Try(std::move(draft)));
  if (instruction.shape() == shape) return absl::OkStatus();
  return DerivedShapeRefusal(instruction.opcode(), instruction.shape());
}

absl::Status Revision::TryAttributes(Instruction instruction,
                                     absl::Span<const Attribute> attributes) {
  Draft draft = Draft::Of(instruction);
  draft.SetAttributes(attributes);
  return Try(std::move(draft));
}

absl::Status Revision::TryOperand(Instruction user, size_t index,
                                  Instruction replacement) {
  HLO_REFUSE_UNLESS(
      CheckStaysForeign(user, user.operands()[index], replacement));
  if (!MayNotice(user, user.operands()[index], replacement))
    return absl::OkStatus();
  Draft draft = Draft::Of(user);
  draft.operands[index] = replacement;
  return Try(std::move(draft));
}

absl::Status Revision::TryUses(absl::Span<const Instruction> users,
                               Instruction old, Instruction replacement) {
  replaced_ = {old, replacement};
  for (const Instruction user : users) {
    HLO_REFUSE_UNLESS(CheckStaysForeign(user, old, replacement));
    if (MayNotice(user, old, replacement))
      HLO_REFUSE_UNLESS(Try(Draft::Of(user)));
  }
  return absl::OkStatus();
}

absl::Status Revision::Try(Draft draft) {
  for (std::vector pending = {std::move(draft)}; !pending.empty();) {
    draft = std::move(pending.back());
    pending.pop_back();
    if (replaced_)
      std::ranges::replace(draft.operands, replaced_->first, replaced_->second);
    const Instruction instruction = Access::Handle(draft.original);
    if (!writer_.builder().Complete(draft)) {
      return Refusal("in ", Quoted(instruction.name()), ", ",
                     writer_.builder().fault().message);
    }
    std::swap(draft.shape, draft.original->shape);
    if (draft.shape != draft.original->shape) {
      for (const Instruction user : instruction.users()) {
        if (Builder::DependsOnOperands(user))
          pending.push_back(Draft::Of(user));
      }
    }
    changes_.push_back(std::move(draft));
  }
  return absl::OkStatus();
}

void Revision::Apply() {
  for (const Draft& change : std::exchange(changes_, {})) {
    const Instruction instruction = Access::Handle(change.original);
    if (change.shape != change.original->shape)
      writer_.FollowShape(instruction);
    if (std::ranges::equal(change.attributes, instruction.attributes()))
      continue;
    const bool was_caller = !instruction.callees().empty();
    writer_.index().SetAttributes(instruction, change.attributes);
    writer_.FollowCallees(instruction);
    if (was_caller && instruction.callees().empty()) writer_.FollowCalls();
  }
}

}  // namespace hlo::internal
