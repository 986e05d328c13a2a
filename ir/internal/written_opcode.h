#ifndef HLO_IR_INTERNAL_WRITTEN_OPCODE_H_
#define HLO_IR_INTERNAL_WRITTEN_OPCODE_H_

#include <optional>
#include <string>
#include <string_view>

#include "hlo/base/strings.h"
#include "hlo/ir/internal/async_sugar.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

// The opcode as a person knows it: `all-to-all-start` for an async-start that
// runs an all-to-all.
inline std::string WrittenOpcode(Instruction instruction) {
  const std::string_view name = instruction.opcode_name();
  const std::optional<Instruction> wrapped = instruction.async_wrapped();
  if (!wrapped || !HasAsyncSugar(wrapped->opcode())) return std::string(name);
  return Cat(wrapped->opcode_name(), AsyncSuffix(instruction.opcode()));
}

}  // namespace hlo::internal

#endif  // HLO_IR_INTERNAL_WRITTEN_OPCODE_H_
