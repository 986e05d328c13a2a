// The operations of HLO. docs/opcodes.md lists each with its attributes.

#ifndef HLO_IR_OPCODE_H_
#define HLO_IR_OPCODE_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "absl/types/span.h"

namespace hlo {

// The enumerators keep their names between releases, but not their numbers.
enum class Opcode : uint8_t {
#define HLO_OPCODE(enumerator, ...) enumerator,
#include "hlo/ir/opcodes.def"
#undef HLO_OPCODE
  // An operation of another dialect, or an old form of one of today's that
  // Upgrade() has to rewrite. Instruction::opcode_name() has its spelling.
  kUnknown,
};

std::string_view OpcodeName(Opcode opcode);
std::optional<Opcode> OpcodeFromName(std::string_view name);
// Returns every opcode but kUnknown.
absl::Span<const Opcode> AllOpcodes();

// Returns whether each result element depends only on the operands' elements at
// its index.
bool IsElementwise(Opcode opcode);
// Returns whether the operation exchanges data within groups of devices. That
// is true of a `-start`, but not of its `-done`.
bool IsCollective(Opcode opcode);

}  // namespace hlo

#endif  // HLO_IR_OPCODE_H_
