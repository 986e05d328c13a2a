// The names of attributes.

#ifndef HLO_IR_ATTRIBUTE_ID_H_
#define HLO_IR_ATTRIBUTE_ID_H_

#include <cstdint>
#include <string_view>

#include "absl/types/span.h"

namespace hlo {

// The enumerators keep their names between releases, but not their numbers.
enum class AttributeId : uint8_t {
#define HLO_ATTRIBUTE(enumerator, spelling, Type) enumerator,
#include "hlo/ir/attributes.def"
#undef HLO_ATTRIBUTE
  // An attribute of another dialect. Attribute::name() has its spelling.
  kUnknown,
};

std::string_view AttributeName(AttributeId id);
// Returns every id but kUnknown.
absl::Span<const AttributeId> AllAttributeIds();

}  // namespace hlo

#endif  // HLO_IR_ATTRIBUTE_ID_H_
