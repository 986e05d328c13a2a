// The edits that move edges, roots and the entry.

#include <algorithm>
#include <cstddef>
#include <utility>
#include <variant>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/status/status.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/editor/editor.h"
#include "hlo/editor/internal/checks.h"
#include "hlo/editor/internal/edits.h"
#include "hlo/editor/internal/module_writer.h"
#include "hlo/editor/internal/revision.h"
#include "hlo/ir/internal/entry_layout.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/shape/compare.h"

namespace hlo {
namespace {

using internal::Access;
using internal::ModuleData;
using internal::ModuleWriter;
using internal::Quoted;
using internal::Refusal;
using internal::Revision;

absl::Status CheckReplacement(const ModuleData& module, Instruction old,
                              Instruction replacement, ShapeChange change) {
  HLO_REFUSE_UNLESS(internal::CheckLive(module, old));
  HLO_REFUSE_UNLESS(internal::CheckMembers(old.parent(), {replacement}));
  if (change == ShapeChange::kAllow ||
      Compatible(old.shape(), replacement.shape())) {
    return absl::OkStatus();
  }
  return Refusal(Quoted(replacement.name()), " is ",
                 replacement.shape().ToStringWithoutLayout(), ", but ",
                 Quoted(old.name()), " is ",
                 old.shape().ToStringWithoutLayout());
}

InstructionList Except(absl::Span<const Instruction> list, Instruction one) {
  InstructionList rest(list.begin(), list.end());
  std::erase(rest, one);
  return rest;
}

void MoveUses(ModuleWriter& writer, absl::Span<const Instruction> users,
              Instruction old, Instruction replacement) {
  for (const Instruction user : users) {
    writer.index().ReplaceOperands(user, old, replacement);
    writer.FollowOperands(user);
  }
  if (old.is_root()) writer.SetRoot(replacement);
}

AttributeValue Retargeted(const AttributeValue& value, Instruction old,
                          Instruction replacement) {
  if (const auto* list = value.As<InstructionList>()) {
    InstructionList changed = *list;
    std::ranges::replace(changed, old, replacement);
    return internal::WithoutRepeats(std::move(changed));
  }
  RawText raw = *value.As<RawText>();
  for (RawText::Reference& reference : raw.references) {
    const auto* target = std::get_if<Instruction>(&reference.target);
    if (target != nullptr && *target == old) reference.target = replacement;
  }
  return raw;
}

// Points the control successors of `old`, and its names in raw text, at
// `replacement`.
void MoveReferences(ModuleData& module, Instruction old,
                    Instruction replacement) {
  internal::GraphIndex& index = ModuleWriter::Of(module).index();
  for (const Instruction referrer : Except(index.referrers(old), replacement)) {
    std::vector<Attribute> attributes;
    for (Attribute attribute : referrer.attributes()) {
      const AttributeValue& value = attribute.value();
      if (value.As<InstructionList>() || value.As<RawText>()) {
        attribute = module.AddAttribute(attribute.id(),
                                        Retargeted(value, old, replacement));
      }
      attributes.push_back(attribute);
    }
    index.SetAttributes(referrer, attributes);
  }
}

}  // namespace

absl::Status Editor::ReplaceOperand(Instruction user, size_t index,
                                    Instruction replacement,
                                    ShapeChange change) {
  HLO_REFUSE_UNLESS(internal::CheckLive(*module_, user));
  if (index >= user.operands().size()) {
    return Refusal(Quoted(user.name()), " has no operand ", index);
  }
  const Instruction old = user.operands()[index];
  HLO_REFUSE_UNLESS(CheckReplacement(*module_, old, replacement, change));
  HLO_REFUSE_UNLESS(internal::CheckMayFollow(user, {replacement}));
  Revision revision(*module_);
  HLO_REFUSE_UNLESS(revision.TryOperand(user, index, replacement));

  revision.Apply();
  ModuleWriter& writer = ModuleWriter::Of(*module_);
  writer.PlaceBefore(user, {replacement});
  writer.index().ReplaceOperand(user, index, replacement);
  writer.FollowOperands(user);
  return absl::OkStatus();
}

absl::Status Editor::ReplaceAllUses(Instruction old, Instruction replacement,
                                    ShapeChange change) {
  HLO_REFUSE_UNLESS(CheckReplacement(*module_, old, replacement, change));
  const InstructionList users = Except(old.users(), replacement);
  Revision revision(*module_);
  HLO_REFUSE_UNLESS(revision.TryUses(users, old, replacement));
  ModuleWriter& writer = ModuleWriter::Of(*module_);
  if (!users.empty()) {
    const Instruction first = std::ranges::min(
        users, {}, [&](Instruction i) { return writer.index().RankOf(i); });
    for (const Instruction late : writer.NotBefore(first, {replacement})) {
      if (late != replacement && absl::c_linear_search(late.operands(), old)) {
        return internal::CycleRefusal(late);
      }
    }
    writer.PlaceBefore(first, {replacement});
  }
  revision.Apply();
  MoveUses(writer, users, old, replacement);
  return absl::OkStatus();
}

absl::Status Editor::Replace(Instruction old, Instruction replacement,
                             ShapeChange change) {
  HLO_REFUSE_UNLESS(CheckReplacement(*module_, old, replacement, change));
  if (old == replacement) return absl::OkStatus();
  HLO_REFUSE_UNLESS(internal::CheckKeepsNumbering(old));
  if (!internal::CheckMayFollow(old, {replacement}).ok()) {
    return Refusal(Quoted(old.name()), " cannot be erased, because ",
                   Quoted(replacement.name()), " depends on it");
  }
  const InstructionList users = Except(old.users(), replacement);
  Revision revision(*module_);
  HLO_REFUSE_UNLESS(revision.TryUses(users, old, replacement));
  // This is the last step that can be refused.
  InstructionList edges = Except(old.control_predecessors(), replacement);
  if (!edges.empty()) {
    const auto own = replacement.control_predecessors();
    edges.insert(edges.begin(), own.begin(), own.end());
    HLO_REFUSE_UNLESS(
        internal::SetAttribute(replacement, attr::kControlPredecessors,
                               internal::WithoutRepeats(std::move(edges))));
  }

  ModuleWriter& writer = ModuleWriter::Of(*module_);
  revision.Apply();
  // A rewrite keeps its source lines. An argument was not made by any.
  auto& record = internal::Access::Record(replacement);
  if (record.metadata().empty() && replacement.opcode() != Opcode::kParameter)
    record.SetMetadata(internal::Access::Record(old).metadata());
  writer.PlaceBefore(old, {replacement});
  MoveUses(writer, users, old, replacement);
  MoveReferences(*module_, old, replacement);
  writer.Erase(old);
  return absl::OkStatus();
}

absl::Status Editor::MoveBefore(Instruction instruction, Instruction position) {
  HLO_REFUSE_UNLESS(internal::CheckLive(*module_, position));
  HLO_REFUSE_UNLESS(internal::CheckMembers(position.parent(), {instruction}));
  if (!internal::CheckMayFollow(position, {instruction}).ok()) {
    return Refusal(Quoted(instruction.name()), " depends on ",
                   Quoted(position.name()));
  }
  ModuleWriter::Of(*module_).PlaceBefore(position, {instruction});
  return absl::OkStatus();
}

absl::Status Editor::SetRoot(Instruction instruction) {
  HLO_REFUSE_UNLESS(internal::CheckLive(*module_, instruction));
  ModuleWriter::Of(*module_).SetRoot(instruction);
  return absl::OkStatus();
}

absl::Status Editor::SetEntry(Computation computation) {
  HLO_REFUSE_UNLESS(internal::CheckLive(*module_, computation));
  if (computation.is_entry()) return absl::OkStatus();
  module_->entry = &Access::Record(computation);
  std::erase_if(module_->attributes, [](Attribute attribute) {
    return internal::DescribesEntry(attribute.id());
  });
  return absl::OkStatus();
}

}  // namespace hlo
