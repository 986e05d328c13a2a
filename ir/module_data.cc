#include "hlo/ir/internal/module_data.h"

#include <cstdint>

#include "absl/types/span.h"
#include "hlo/base/internal/arena.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/references.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

void InstructionRecord::SetAttributes(absl::Span<const Attribute> attributes,
                                      Arena& arena) {
  attribute_data = arena.Copy(attributes);
  attribute_count = static_cast<uint8_t>(attributes.size());
  bool refers = false;
  for (const Attribute attribute : attributes) {
    refers |= CanHoldReferences(Access::Record(attribute).value.kind());
  }
  has_references = refers;
}

ModuleData::ModuleData() = default;
ModuleData::~ModuleData() = default;

const ShapeRecord* ModuleData::AddShape(const Shape& shape) {
  shapes.push_back({shape, static_cast<uint32_t>(shapes.size())});
  return &shapes.back();
}

Attribute ModuleData::AddAttribute(AttributeId id,
                                   const AttributeValue& value) {
  attribute_records.push_back(
      {value, id, static_cast<uint32_t>(attribute_records.size())});
  return Access::Handle(&attribute_records.back());
}

}  // namespace hlo::internal
