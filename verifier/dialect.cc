// Errors for text that the parser kept without understanding it.

#include <algorithm>
#include <optional>
#include <string_view>

#include "absl/status/status.h"
#include "hlo/base/strings.h"
#include "hlo/base/suggestion.h"
#include "hlo/ir/internal/metadata_fields.h"
#include "hlo/ir/internal/value_words.h"
#include "hlo/shape/validate.h"
#include "hlo/verifier/internal/checks.h"

namespace hlo::internal {
namespace {

constexpr std::string_view kTryUpgrade = "; `hlo upgrade` may rewrite it";

// Opcodes that XLA no longer has, and that the parser cannot simply rename.
constexpr std::string_view kRetiredOpcodes[] = {"host-compute", "trace",
                                                "tuple-select"};

Fault Suggesting(const Suggestion& suggestion, Fault fault) {
  fault.message += suggestion.ToClause();
  fault.written = suggestion.written();
  fault.meant = suggestion.meant();
  return fault;
}

}  // namespace

Fault UnknownOpcodeFault(Instruction instruction) {
  constexpr DiagnosticCode kCode = DiagnosticCode::kUnknownOpcode;
  const std::string_view name = instruction.opcode_name();
  if ((name.ends_with("-done") || name.ends_with("-update")) &&
      !instruction.operands().empty() &&
      instruction.operands()[0].opcode() == Opcode::kParameter) {
    return FaultAt(kCode, Part::OpcodeWord(),
                   "the start of this {} is not in the text", Quoted(name));
  }
  if (OpcodeFromName(name) || std::ranges::count(kRetiredOpcodes, name) > 0) {
    return FaultAt(kCode, Part::OpcodeWord(), "this is an old form of {}{}",
                   Quoted(name), kTryUpgrade);
  }
  Suggestion suggestion(name);
  for (const Opcode opcode : AllOpcodes()) {
    suggestion.Consider(OpcodeName(opcode));
  }
  return Suggesting(suggestion, FaultAt(kCode, Part::OpcodeWord(),
                                        "unknown opcode {}", Quoted(name)));
}

Finding CheckUnderstood(Attribute attribute, const AttributeSchema& schema) {
  const RawText* raw = attribute.value().As<RawText>();
  if (raw == nullptr || attribute.id() == attr::kDebugAttributes) {
    return std::nullopt;
  }
  const std::string_view name = attribute.name();
  if (attribute.id() != AttributeId::kUnknown) {
    if (CanHoldReferences(AttributeKind(attribute.id()))) {
      return FaultAt(
          DiagnosticCode::kUnknownValue, Part::Of(name),
          "the callee {} is not in the text, so this cannot be checked",
          Quoted(raw->text));
    }
    Suggestion suggestion(raw->text);
    for (const std::string_view word : WordsOf(AttributeKind(attribute.id())))
      suggestion.Consider(word);
    return Suggesting(
        suggestion, FaultAt(DiagnosticCode::kUnknownValue, Part::Of(name),
                            "unknown value {} of {}", Quoted(raw->text), name));
  }
  Suggestion suggestion(name);
  for (const AttributeUse& use : schema.uses()) {
    suggestion.Consider(AttributeName(use.id));
  }
  return Suggesting(suggestion,
                    FaultAt(DiagnosticCode::kUnknownAttribute, Part::Of(name),
                            "unknown attribute {}", Quoted(name)));
}

Finding CheckMetadataFields(const InstructionRecord& instruction) {
  const MetadataEntry* entry =
      FindEntry(instruction.metadata(), MetadataField::kUnknown);
  if (entry == nullptr) return std::nullopt;
  const std::string_view name =
      entry->text().substr(0, entry->text().find('='));
  Suggestion suggestion(name);
  for (const MetadataFieldInfo& field : kMetadataFields) {
    if (!field.name.empty()) suggestion.Consider(field.name);
  }
  return Suggesting(suggestion,
                    FaultAt(DiagnosticCode::kUnknownField, Part::Of("metadata"),
                            "unknown metadata field {}", Quoted(name)));
}

Finding CheckLeafShape(const Shape& shape, Part part) {
  const Layout& layout = shape.buffer_shape().layout();
  if (!layout.unknown_fields.empty()) {
    return FaultAt(DiagnosticCode::kUnknownField, part,
                   "unknown layout field {}", Quoted(layout.unknown_fields[0]));
  }
  if (layout.format != LayoutFormat::kNone && !layout.is_dense()) {
    return FaultAt(DiagnosticCode::kUnknownField, part,
                   "{} has a sparse layout, which XLA no longer has",
                   WithLayout{shape});
  }

  if (shape.is_unbounded()) {
    return FaultAt(DiagnosticCode::kInvalidShape, part,
                   "{}: a dynamic dimension needs a bound, such as <=8", shape);
  }
  const absl::Status status = ValidateShape(shape);
  if (status.ok()) return std::nullopt;
  const bool is_in_layout = layout.minor_to_major.size() ==
                                shape.buffer_shape().dimensions().size() &&
                            ValidateShape(shape.WithDefaultLayout()).ok();
  const Fault fault = FaultAt(DiagnosticCode::kInvalidShape, part, "{}",
                              ToStd(status.message()));
  return is_in_layout ? AsWarning(fault) : fault;
}

}  // namespace hlo::internal
