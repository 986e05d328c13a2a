// Whether text can hold a value, a shape or metadata.

#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/base/strings.h"
#include "hlo/editor/internal/checks.h"
#include "hlo/editor/internal/module_writer.h"

namespace hlo::internal {

absl::StatusOr<AttributeValue> WritableValue(std::string_view owner,
                                             const AttributeSchema& schema,
                                             AttributeId id,
                                             const AttributeValue& value) {
  if (id != AttributeId::kUnknown && !schema.allowed().Contains(id)) {
    return Refusal(owner, " does not take the attribute ",
                   Quoted(AttributeName(id)));
  }
  if (value.kind() != AttributeKind(id) &&
      value.kind() != ValueKind::kRawText) {
    return Refusal("the value is of the wrong kind for ",
                   Quoted(AttributeName(id)));
  }
  return Detached(value);
}

absl::Status CheckWritable(const Shape& shape) {
  if (shape.depth() > Shape::kMaxDepth ||
      shape.subshape_count() > Shape::kMaxSubshapes) {
    return Refusal("the shape has too many parts");
  }
  return absl::OkStatus();
}

absl::Status CheckWritable(const Metadata& metadata) {
  if (ToEntries(metadata).size() > kMaxAttributes) {
    return Refusal("metadata has at most ", kMaxAttributes, " fields");
  }
  return absl::OkStatus();
}

}  // namespace hlo::internal
