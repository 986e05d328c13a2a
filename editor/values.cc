// The edits that take a caller's values, which must first read back as text.

#include <string>
#include <string_view>
#include <utility>

#include "hlo/editor/editor.h"
#include "hlo/editor/internal/checks.h"
#include "hlo/editor/internal/edits.h"
#include "hlo/editor/internal/module_writer.h"
#include "hlo/editor/internal/read_back.h"
#include "hlo/editor/internal/revision.h"

namespace hlo {

using internal::CheckLive;
using internal::CheckReadsBack;
using internal::ValueThatReadsBack;

absl::StatusOr<Instruction> Editor::AddInstruction(
    Computation computation, Opcode opcode,
    absl::Span<const Instruction> operands, const InstructionOptions& options) {
  HLO_REFUSE_UNLESS(CheckLive(*module_, computation));
  if (opcode >= Opcode::kUnknown) {
    return internal::Refusal(
        "an unknown opcode can only be parsed or imported");
  }
  HLO_REFUSE_UNLESS(CheckReadsBack(options.metadata));
  if (options.shape &&
      !internal::ModuleWriter::Of(*module_).builder().IsInterned(
          *options.shape)) {
    HLO_REFUSE_UNLESS(CheckReadsBack(*options.shape));
  }
  InstructionOptions checked = {
      {}, options.shape, options.name, options.metadata};
  for (const auto& [id, given] : options.attributes.entries()) {
    const auto value = ValueThatReadsBack(
        OpcodeName(opcode), internal::SchemaOf(opcode), id, given);
    HLO_REFUSE_UNLESS(value.status());
    checked.attributes.SetValue(id, *value);
  }
  return internal::AddInstruction(computation, opcode, operands, checked);
}

absl::StatusOr<Instruction> Editor::AddParameter(Computation computation,
                                                 const Shape& shape,
                                                 std::string_view name) {
  return AddInstruction(computation, Opcode::kParameter, {},
                        {.shape = shape, .name = std::string(name)});
}

absl::StatusOr<Instruction> Editor::AddConstant(Computation computation,
                                                Literal value,
                                                std::string_view name) {
  return AddInstruction(
      computation, Opcode::kConstant, {},
      {.attributes = Attributes().Set(attr::kLiteral, std::move(value)),
       .name = std::string(name)});
}

absl::Status Editor::SetShape(Instruction instruction, const Shape& shape) {
  HLO_REFUSE_UNLESS(CheckLive(*module_, instruction));
  HLO_REFUSE_UNLESS(CheckReadsBack(shape));
  internal::Revision revision(*module_);
  HLO_REFUSE_UNLESS(revision.TryShape(instruction, shape));
  revision.Apply();
  return absl::OkStatus();
}

absl::Status Editor::SetMetadata(Instruction instruction,
                                 const Metadata& metadata) {
  HLO_REFUSE_UNLESS(CheckLive(*module_, instruction));
  HLO_REFUSE_UNLESS(CheckReadsBack(metadata));
  internal::Access::Record(instruction)
      .SetMetadata(internal::StoreMetadata(internal::ToEntries(metadata),
                                           module_->arena));
  return absl::OkStatus();
}

absl::Status Editor::SetAttribute(Instruction instruction, AttributeId id,
                                  const AttributeValue& value) {
  HLO_REFUSE_UNLESS(CheckLive(*module_, instruction));
  if (id == attr::kParameterNumber) {
    return internal::Refusal("a parameter's number is fixed when it is added");
  }
  const auto read =
      ValueThatReadsBack(instruction.opcode_name(),
                         internal::SchemaOf(instruction.opcode()), id, value);
  return read.ok() ? internal::SetAttribute(instruction, id, *read)
                   : read.status();
}

absl::Status Editor::SetAttribute(Computation computation, AttributeId id,
                                  const AttributeValue& value) {
  HLO_REFUSE_UNLESS(CheckLive(*module_, computation));
  const auto read = ValueThatReadsBack(
      "a computation", internal::ComputationSchema(), id, value);
  return read.ok() ? internal::SetAttribute(computation, id, *read)
                   : read.status();
}

absl::Status Editor::SetModuleAttribute(AttributeId id,
                                        const AttributeValue& value) {
  const auto read =
      ValueThatReadsBack("a module", internal::ModuleSchema(), id, value);
  return read.ok() ? internal::SetAttribute(*module_, id, *read)
                   : read.status();
}

}  // namespace hlo
