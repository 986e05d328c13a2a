// What the parser and the printer agree on about `op-start`.

#ifndef HLO_IR_INTERNAL_ASYNC_SUGAR_H_
#define HLO_IR_INTERNAL_ASYNC_SUGAR_H_

#include <string_view>

#include "hlo/ir/attribute_id.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/opcode.h"

namespace hlo::internal {

// The root of the hidden computation is named after its opcode.
inline constexpr std::string_view kHiddenComputationName = "async_wrapped";
inline constexpr std::string_view kHiddenParameterName = "async_param";

// "-start", "-update" or "-done".
inline std::string_view AsyncSuffix(Opcode link) {
  return OpcodeName(link).substr(std::string_view("async").size());
}

// Whether an attribute on `op-start` is that of `op`, rather than of the start.
inline bool BelongsToWrapped(AttributeId id, Opcode wrapped) {
  return SchemaOf(wrapped).allowed().Contains(id) &&
         !SchemaOf(Opcode::kUnknown).allowed().Contains(id);
}

}  // namespace hlo::internal

#endif  // HLO_IR_INTERNAL_ASYNC_SUGAR_H_
