// The edits that take values, for a live owner and values that text is known to
// hold. The Editor's functions of the same names, in values.cc, see to both.

#ifndef HLO_EDITOR_INTERNAL_EDITS_H_
#define HLO_EDITOR_INTERNAL_EDITS_H_

#include "hlo/editor/editor.h"

namespace hlo::internal {

absl::StatusOr<Instruction> AddInstruction(
    Computation computation, Opcode opcode,
    absl::Span<const Instruction> operands, const InstructionOptions& options);
absl::Status SetAttribute(Instruction instruction, AttributeId id,
                          const AttributeValue& value);
absl::Status SetAttribute(Computation computation, AttributeId id,
                          const AttributeValue& value);
absl::Status SetAttribute(ModuleData& module, AttributeId id,
                          const AttributeValue& value);

}  // namespace hlo::internal

#endif  // HLO_EDITOR_INTERNAL_EDITS_H_
