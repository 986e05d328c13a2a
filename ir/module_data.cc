#include "hlo/ir/internal/module_data.h"

#include <cstdint>

#include "hlo/ir/attribute.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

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

void ModuleData::SetUnknownOpcode(const InstructionRecord& instruction,
                                  std::string_view spelling) {
  unknown_opcodes[instruction.id] = arena.CopyText(spelling);
}

}  // namespace hlo::internal
