// Looks attributes up by their spelling, which may mean a different one for
// each kind of owner.

#ifndef HLO_IR_ATTRIBUTE_NAMES_H_
#define HLO_IR_ATTRIBUTE_NAMES_H_

#include <optional>
#include <string_view>

#include "hlo/ir/attribute_id.h"
#include "hlo/ir/opcode.h"

namespace hlo {

// Each returns the attribute that `name` means there, if there is one.
std::optional<AttributeId> FindModuleAttribute(std::string_view name);
std::optional<AttributeId> FindComputationAttribute(std::string_view name);
std::optional<AttributeId> FindInstructionAttribute(Opcode opcode,
                                                    std::string_view name);

}  // namespace hlo

#endif  // HLO_IR_ATTRIBUTE_NAMES_H_
