// The edits of names and attributes.

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/editor/editor.h"
#include "hlo/editor/internal/checks.h"
#include "hlo/editor/internal/edits.h"
#include "hlo/editor/internal/module_writer.h"
#include "hlo/editor/internal/revision.h"
#include "hlo/ir/internal/module_data.h"

namespace hlo {
namespace internal {
namespace {

std::vector<Attribute> Without(absl::Span<const Attribute> attributes,
                               std::string_view name) {
  std::vector<Attribute> rest(attributes.begin(), attributes.end());
  std::erase_if(rest, [&](Attribute other) { return other.name() == name; });
  return rest;
}

// Returns the list with `added` in the place of its namesake, or else last.
std::vector<Attribute> With(absl::Span<const Attribute> attributes,
                            Attribute added) {
  std::vector<Attribute> all(attributes.begin(), attributes.end());
  const auto old = std::ranges::find(all, added.name(), &Attribute::name);
  if (old == all.end()) {
    all.push_back(added);
  } else {
    *old = added;
  }
  return all;
}

// Returns the attributes of a computation or of the module, after one is set.
absl::StatusOr<std::vector<Attribute>> WithPlainValue(
    absl::Span<const Attribute> attributes, Attribute added) {
  References references;
  references.Add(added.value());
  if (!references.empty()) {
    return Refusal("only an instruction's attributes can refer to others");
  }
  std::vector<Attribute> all = With(attributes, added);
  HLO_REFUSE_UNLESS(CheckUnknownNames(all));
  return all;
}

absl::Status StoreAttributes(Computation computation,
                             absl::Span<const Attribute> attributes) {
  ComputationRecord& record = Access::Record(computation);
  const AttributeValue* thread =
      FindOrDefault(attributes, ComputationSchema(), attr::kExecutionThread);
  if (*thread != *computation.Find(attr::kExecutionThread) &&
      !computation.callers().empty()) {
    if (const InstructionRecord* start = EnclosingAsyncStarts(
            computation.module().computations())[record.id]) {
      return Refusal(Quoted(computation.name()), " runs on the thread of ",
                     Quoted(start->name()));
    }
  }
  if (*thread != *computation.Find(attr::kExecutionThread))
    ModuleWriter::Of(*record.module).FollowThread();
  record.attributes = record.module->arena.Copy(attributes);
  return absl::OkStatus();
}

}  // namespace

absl::Status SetAttribute(Instruction instruction, AttributeId id,
                          const AttributeValue& value) {
  ModuleData& module = *Access::Record(instruction).parent->module;
  References needed;
  needed.Add(value);
  HLO_REFUSE_UNLESS(CheckReferences(instruction.parent(), needed));
  HLO_REFUSE_UNLESS(CheckMayFollow(instruction, needed.instructions));
  const auto all =
      With(instruction.attributes(), module.AddAttribute(id, value));
  HLO_REFUSE_UNLESS(CheckUnknownNames(all));
  Revision revision(module);
  HLO_REFUSE_UNLESS(revision.TryAttributes(instruction, all));

  ModuleWriter& writer = ModuleWriter::Of(module);
  writer.PlaceBefore(instruction, needed.instructions);
  writer.PlaceBefore(instruction.parent(), needed.computations);
  revision.Apply();
  return absl::OkStatus();
}

absl::Status SetAttribute(Computation computation, AttributeId id,
                          const AttributeValue& value) {
  const auto all = WithPlainValue(
      computation.attributes(),
      Access::Record(computation).module->AddAttribute(id, value));
  return all.ok() ? StoreAttributes(computation, *all) : all.status();
}

absl::Status SetAttribute(ModuleData& module, AttributeId id,
                          const AttributeValue& value) {
  const auto all =
      WithPlainValue(module.attributes, module.AddAttribute(id, value));
  if (all.ok()) module.attributes = *all;
  return all.status();
}

}  // namespace internal

using internal::ModuleWriter;
using internal::Without;

absl::Status Editor::Rename(Instruction instruction, std::string_view name) {
  HLO_REFUSE_UNLESS(internal::CheckLive(*module_, instruction));
  if (name == instruction.name()) return absl::OkStatus();
  HLO_REFUSE_UNLESS(internal::CheckNewName(instruction.parent(), name));
  ModuleWriter::Of(*module_).index().Rename(instruction,
                                            module_->arena.CopyText(name));
  return absl::OkStatus();
}

absl::Status Editor::Rename(Computation computation, std::string_view name) {
  HLO_REFUSE_UNLESS(internal::CheckLive(*module_, computation));
  if (name == computation.name()) return absl::OkStatus();
  HLO_REFUSE_UNLESS(internal::CheckNewName(*module_, name));
  ModuleWriter::Of(*module_).index().Rename(computation,
                                            module_->arena.CopyText(name));
  return absl::OkStatus();
}

absl::Status Editor::RenameModule(std::string_view name) {
  HLO_REFUSE_UNLESS(internal::CheckLegalName(name));
  if (name == module_->name) return absl::OkStatus();
  const auto readable = internal::NameThatReadsBack(*module_->owner, name);
  if (readable != name) {
    return internal::Refusal(
        "the module lacks callees or starts that it refers to, and reads back "
        "only under the name ",
        internal::Quoted(readable));
  }
  module_->name = module_->arena.CopyText(name);
  return absl::OkStatus();
}

std::string Editor::UnusedName(std::string_view stem) {
  return ModuleWriter::Of(*module_).UnusedName(stem);
}

absl::Status Editor::RemoveAttribute(Instruction instruction,
                                     std::string_view name) {
  HLO_REFUSE_UNLESS(internal::CheckLive(*module_, instruction));
  internal::Revision revision(*module_);
  HLO_REFUSE_UNLESS(revision.TryAttributes(
      instruction, Without(instruction.attributes(), name)));
  revision.Apply();
  return absl::OkStatus();
}

absl::Status Editor::RemoveAttribute(Computation computation,
                                     std::string_view name) {
  HLO_REFUSE_UNLESS(internal::CheckLive(*module_, computation));
  return internal::StoreAttributes(computation,
                                   Without(computation.attributes(), name));
}

void Editor::RemoveModuleAttribute(std::string_view name) {
  module_->attributes = Without(module_->attributes, name);
}

}  // namespace hlo
