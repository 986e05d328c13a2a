// Says what kind of work an event is, from its instruction or else from its
// name.

#ifndef HLO_ANALYSIS_TIME_INTERNAL_WORK_KINDS_H_
#define HLO_ANALYSIS_TIME_INTERNAL_WORK_KINDS_H_

#include <optional>
#include <string_view>

#include "hlo/analysis/time/time.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"

namespace hlo::internal {

// Both halves of an async operation are of the kind of what it runs.
WorkKind KindOfWork(Instruction instruction);

// Returns kUnknown for what may or may not be a matrix product.
WorkKind KindOfOpcode(Opcode opcode);

// These go by the name of a GPU's kernel. The last is true of what copies or
// fills memory, or steers a loop or a branch.
WorkKind KindOfKernel(std::string_view name);
std::optional<Opcode> CollectiveOfKernel(std::string_view name);
bool IsHousekeeping(std::string_view name);

// Finds the opcode of an instruction that is not at hand, from the text that a
// TPU records or else from its name.
Opcode OpcodeOfAbsent(std::string_view name, std::string_view text);

// Whether its event spans those of its callees.
bool SpansCallees(Instruction instruction);
bool SpansCallees(Opcode opcode);

// Whether it may run anything on a GPU, its callees aside. A loop and a
// conditional do, to read their predicate.
bool LaunchesKernels(Instruction instruction);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_TIME_INTERNAL_WORK_KINDS_H_
