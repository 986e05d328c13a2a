// Reading the tables of stack frames, whose ids may dangle or form a cycle.

#ifndef HLO_IR_INTERNAL_STACK_FRAMES_H_
#define HLO_IR_INTERNAL_STACK_FRAMES_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "hlo/ir/metadata.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

// The row of a table of StackFrameTables, or null if `id` dangles.
template <typename Row>
const Row* RowWithId(const std::vector<Row>& table, int32_t id) {
  const bool exists = id >= 1 && static_cast<size_t>(id) <= table.size();
  return exists ? &table[id - 1] : nullptr;
}

// Absent if its location dangles.
std::optional<StackFrame> Resolved(const StackFrameTables& tables,
                                   const StackFrameTables::Frame& frame);

// The frame with that id, and its callers.
std::vector<StackFrame> FramesFrom(const StackFrameTables& tables, int32_t id);

// That of its metadata, or 0.
int32_t StackFrameId(Instruction instruction);

// The first of stack_frames(), in constant time.
std::optional<StackFrame> InnermostFrame(Instruction instruction);

}  // namespace hlo::internal

#endif  // HLO_IR_INTERNAL_STACK_FRAMES_H_
