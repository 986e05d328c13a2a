// What the parser and the printer agree on about `op-start`.

#ifndef HLO_IR_INTERNAL_ASYNC_SUGAR_H_
#define HLO_IR_INTERNAL_ASYNC_SUGAR_H_

#include <optional>
#include <string_view>

#include "hlo/ir/attribute_id.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"

namespace hlo::internal {

// The root of the hidden computation is named after its opcode.
inline constexpr std::string_view kHiddenComputationName = "async_wrapped";
inline constexpr std::string_view kHiddenParameterName = "async_param";

// "-start", "-update" or "-done".
inline std::string_view AsyncSuffix(Opcode link) {
  return OpcodeName(link).substr(std::string_view("async").size());
}

// `add-start` is an async-start of `add`, and so on.
struct AsyncSugar {
  Opcode link;
  Opcode wrapped;
};
inline std::optional<AsyncSugar> FindAsyncSugar(std::string_view word) {
  for (const Opcode link :
       {Opcode::kAsyncStart, Opcode::kAsyncUpdate, Opcode::kAsyncDone}) {
    const std::string_view suffix = AsyncSuffix(link);
    if (!word.ends_with(suffix)) continue;
    const auto wrapped =
        OpcodeFromName(word.substr(0, word.size() - suffix.size()));
    if (wrapped && HasAsyncSugar(*wrapped)) return AsyncSugar{link, *wrapped};
  }
  return std::nullopt;
}

// Made by async sugar, so its start stands for it in the text.
inline bool IsImplied(Computation computation) {
  return computation.name() == kHiddenComputationName &&
         !computation.source_range();
}

// Whether an attribute on `op-start` is that of `op`, rather than of the start.
inline bool BelongsToWrapped(AttributeId id, Opcode wrapped) {
  return SchemaOf(wrapped).allowed().Contains(id) &&
         !SchemaOf(Opcode::kUnknown).allowed().Contains(id);
}

}  // namespace hlo::internal

#endif  // HLO_IR_INTERNAL_ASYNC_SUGAR_H_
