// Says which line of the user's program an instruction is blamed on. Every
// command, search and page asks here, so that they agree.

#ifndef HLO_ANALYSIS_FACTS_BLAME_H_
#define HLO_ANALYSIS_FACTS_BLAME_H_

#include <optional>
#include <string>
#include <string_view>

#include "hlo/ir/metadata.h"
#include "hlo/ir/module.h"
#include "hlo/report/report.h"

namespace hlo::internal {

// Returns the instruction whose metadata says where this one came from, which
// is itself if it has any. The compiler leaves it off many. Then what is fused
// answers to its fusion, a fusion to what it holds, and a copy to its operand.
// An update by which a loop saves a value answers to what made that value.
Instruction BlamedInstruction(Instruction instruction);

// Returns the innermost frame of that instruction.
std::optional<StackFrame> BlamedFrame(Instruction instruction);

// These return `layers/attention.py` and `layers/attention.py:12`, with no more
// of the path than that.
std::string_view BriefFileName(std::string_view path);
std::string BriefSourceText(const StackFrame& frame);

// Returns the blamed line in brief, or else the blamed op_name, or else
// nothing.
std::string SourceLabel(Instruction instruction);

// Returns that frame as `FILE:LINE`, or null.
Value BlamedLine(Instruction instruction);

// Returns the keys by which JSON identifies an instruction: `name`,
// `computation`, `op_name` and `source`.
Record IdentityOf(Instruction instruction);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_FACTS_BLAME_H_
