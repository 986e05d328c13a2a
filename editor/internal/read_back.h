// Whether text can hold a value, a shape or metadata that did not come from
// text. Each is printed and parsed, so no rule of the grammar is repeated.

#ifndef HLO_EDITOR_INTERNAL_READ_BACK_H_
#define HLO_EDITOR_INTERNAL_READ_BACK_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

// The value to store for an attribute of `owner`, which takes `schema`.
absl::StatusOr<AttributeValue> ValueThatReadsBack(std::string_view owner,
                                                  const AttributeSchema& schema,
                                                  AttributeId id,
                                                  const AttributeValue& value);
absl::Status CheckReadsBack(const Shape& shape);
absl::Status CheckReadsBack(const Metadata& metadata);

}  // namespace hlo::internal

#endif  // HLO_EDITOR_INTERNAL_READ_BACK_H_
