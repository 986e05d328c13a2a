// Which part of the user's program asked for an instruction.

#ifndef HLO_ANALYSIS_INTERNAL_PROVENANCE_H_
#define HLO_ANALYSIS_INTERNAL_PROVENANCE_H_

#include <cstddef>
#include <string>
#include <string_view>

#include "hlo/base/json_writer.h"
#include "hlo/ir/metadata.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

// Whether it has an op_name or a source line.
bool HasProvenance(Instruction instruction);

// The instruction whose metadata speaks for this one. The compiler leaves it
// off many fusions and copies, and then it is what was fused, or the operand.
Instruction Spokesman(Instruction instruction);

// `layers/attention.py:12`, with no more of the path than that.
std::string BriefSourceText(const StackFrame& frame);
// The end of an op_name, which is the part that tells it from others.
std::string BriefOpName(std::string_view op_name, size_t width);
// Its name, or the end of a long one.
std::string BriefName(Instruction instruction);
// For a table: its spokesman's source line, or else op_name, or else nothing.
std::string SourceCell(Instruction instruction);

// The keys `name`, `computation`, `op_name` and `source`.
void WriteInstruction(Instruction instruction, JsonWriter& json);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_INTERNAL_PROVENANCE_H_
