// The edits of names, shapes, metadata and attributes.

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
#include "hlo/editor/internal/form.h"
#include "hlo/editor/internal/module_writer.h"
#include "hlo/ir/internal/module_data.h"

namespace hlo {
namespace {

using internal::Access;
using internal::ModuleWriter;
using internal::Refusal;

std::string_view NameOf(AttributeId id, const AttributeValue& value) {
  return id == AttributeId::kUnknown ? value.As<RawText>()->name
                                     : AttributeName(id);
}

std::vector<Attribute> Without(absl::Span<const Attribute> attributes,
                               std::string_view name) {
  std::vector<Attribute> rest(attributes.begin(), attributes.end());
  std::erase_if(rest, [&](Attribute other) { return other.name() == name; });
  return rest;
}

// In the place of its namesake, or else last.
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

// The attributes of a computation or of the module, after one is set.
absl::StatusOr<std::vector<Attribute>> WithPlainValue(
    internal::ModuleData& module, absl::Span<const Attribute> attributes,
    const absl::StatusOr<AttributeValue>& value, AttributeId id) {
  HLO_REFUSE_UNLESS(value.status());
  internal::References references;
  references.Add(*value);
  if (!references.empty()) {
    return Refusal("only an instruction's attributes can refer to others");
  }
  if (Without(attributes, NameOf(id, *value)).size() >=
      internal::kMostAttributes) {
    return Refusal("the limit is ", internal::kMostAttributes, " attributes");
  }
  return With(attributes, module.AddAttribute(id, *value));
}

void StoreAttributes(Computation computation,
                     absl::Span<const Attribute> attributes) {
  internal::ComputationRecord& record = Access::Record(computation);
  record.attributes = record.module->arena.Copy(attributes);
}

}  // namespace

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
  module_->name = module_->arena.CopyText(name);
  return absl::OkStatus();
}

std::string Editor::UnusedName(std::string_view stem) {
  return ModuleWriter::Of(*module_).UnusedName(stem);
}

absl::Status Editor::SetShape(Instruction instruction, const Shape& shape) {
  HLO_REFUSE_UNLESS(internal::CheckLive(*module_, instruction));
  HLO_REFUSE_UNLESS(internal::CheckWritable(shape));
  HLO_REFUSE_UNLESS(internal::Form(instruction.opcode(), shape,
                                   instruction.operands(),
                                   Attributes(instruction.attributes()))
                        .Check());
  HLO_REFUSE_UNLESS(internal::CheckUsersTake(instruction.users(), instruction,
                                             instruction.opcode(), shape));
  ModuleWriter::Of(*module_).SetShape(instruction, shape);
  return absl::OkStatus();
}

absl::Status Editor::SetMetadata(Instruction instruction,
                                 const Metadata& metadata) {
  HLO_REFUSE_UNLESS(internal::CheckLive(*module_, instruction));
  HLO_REFUSE_UNLESS(internal::CheckWritable(metadata));
  internal::StoreMetadata(internal::ToEntries(metadata),
                          Access::Record(instruction));
  return absl::OkStatus();
}

absl::Status Editor::SetAttribute(Instruction instruction, AttributeId id,
                                  const AttributeValue& value) {
  HLO_REFUSE_UNLESS(internal::CheckLive(*module_, instruction));
  if (id == attr::kParameterNumber) {
    return Refusal("a parameter's number is fixed when it is added");
  }
  const Opcode opcode = instruction.opcode();
  const absl::StatusOr<AttributeValue> writable = internal::WritableValue(
      instruction.opcode_name(), internal::SchemaOf(opcode), id, value);
  HLO_REFUSE_UNLESS(writable.status());
  Attributes all(Without(instruction.attributes(), NameOf(id, *writable)));
  all.SetValue(id, *writable);
  HLO_REFUSE_UNLESS(
      internal::Form(opcode, instruction.shape(), instruction.operands(), all)
          .Check());
  internal::References needed;
  needed.Add(*writable);
  HLO_REFUSE_UNLESS(internal::CheckReferences(instruction.parent(), needed));
  HLO_REFUSE_UNLESS(internal::CheckMayFollow(instruction, needed.instructions));
  if (opcode == Opcode::kAsyncStart && id == attr::kCalls) {
    HLO_REFUSE_UNLESS(
        internal::CheckNotStarted(*writable->As<Computation>(), instruction));
  }

  ModuleWriter& writer = ModuleWriter::Of(*module_);
  writer.PlaceBefore(instruction, needed.instructions);
  writer.PlaceBefore(instruction.parent(), needed.computations);
  writer.index().SetAttributes(
      instruction,
      With(instruction.attributes(), module_->AddAttribute(id, *writable)));
  return absl::OkStatus();
}

absl::Status Editor::SetAttribute(Computation computation, AttributeId id,
                                  const AttributeValue& value) {
  HLO_REFUSE_UNLESS(internal::CheckLive(*module_, computation));
  const auto all = WithPlainValue(
      *module_, computation.attributes(),
      internal::WritableValue("a computation", internal::ComputationSchema(),
                              id, value),
      id);
  if (all.ok()) StoreAttributes(computation, *all);
  return all.status();
}

absl::Status Editor::SetModuleAttribute(AttributeId id,
                                        const AttributeValue& value) {
  const auto all = WithPlainValue(
      *module_, module_->attributes,
      internal::WritableValue("a module", internal::ModuleSchema(), id, value),
      id);
  if (all.ok()) module_->attributes = *all;
  return all.status();
}

absl::Status Editor::RemoveAttribute(Instruction instruction,
                                     std::string_view name) {
  HLO_REFUSE_UNLESS(internal::CheckLive(*module_, instruction));
  const std::vector<Attribute> rest = Without(instruction.attributes(), name);
  HLO_REFUSE_UNLESS(internal::Form(instruction.opcode(), instruction.shape(),
                                   instruction.operands(), Attributes(rest))
                        .Check());
  ModuleWriter::Of(*module_).index().SetAttributes(instruction, rest);
  return absl::OkStatus();
}

absl::Status Editor::RemoveAttribute(Computation computation,
                                     std::string_view name) {
  HLO_REFUSE_UNLESS(internal::CheckLive(*module_, computation));
  StoreAttributes(computation, Without(computation.attributes(), name));
  return absl::OkStatus();
}

void Editor::RemoveModuleAttribute(std::string_view name) {
  module_->attributes = Without(module_->attributes, name);
}

}  // namespace hlo
