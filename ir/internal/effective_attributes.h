// What attributes mean once defaults are taken into account.

#ifndef HLO_IR_INTERNAL_EFFECTIVE_ATTRIBUTES_H_
#define HLO_IR_INTERNAL_EFFECTIVE_ATTRIBUTES_H_

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/enums.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/module.h"
#include "hlo/shape/element_type.h"

namespace hlo::internal {

using AttributeList = absl::InlinedVector<Attribute, 8>;

// The id in the record of a default, which belongs to no module.
inline constexpr uint32_t kDefaultRecordId = ~uint32_t{0};

// `use` must have a default.
Attribute DefaultOf(const AttributeUse& use);

// The value in `written`, or else the default, or else null.
const AttributeValue* FindOrDefault(absl::Span<const Attribute> written,
                                    const AttributeSchema& schema,
                                    AttributeId id);

// The attributes as they print: in order, with the defaults that are always
// printed and without the others. Two instructions that mean the same get equal
// lists. Attributes of other dialects follow the opcode's own.
AttributeList EffectiveAttributes(absl::Span<const Attribute> written,
                                  const AttributeSchema& schema);
AttributeList EffectiveAttributes(Instruction instruction);

// Whether EffectiveAttributes() would change nothing, as is so in a dump. It
// may say no when in doubt.
bool AreEffectiveAsWritten(const InstructionRecord& instruction);

// A tuple's sharding may be written once, or repeated for each leaf. If `value`
// is such a repetition, the sharding that it repeats; otherwise null.
const Sharding* CommonSharding(const AttributeValue& value);

// What `compare` does with operands of `type` unless it is told otherwise.
ComparisonType DefaultComparisonType(ElementType type);

}  // namespace hlo::internal

#endif  // HLO_IR_INTERNAL_EFFECTIVE_ATTRIBUTES_H_
