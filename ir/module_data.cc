#include "hlo/ir/internal/module_data.h"

#include <cstdint>
#include <memory>
#include <utility>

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

void ModuleData::Absorb(std::unique_ptr<ModuleData> other) {
  // Records cannot move, so each takes the id of a copy that holds its place.
  for (ShapeRecord& record : other->shapes)
    record.id = AddShape(record.shape)->id;
  for (AttributeRecord& record : other->attribute_records)
    record.id = Access::Record(AddAttribute(record.attribute, record.value)).id;
  for (const Computation computation : other->computations) {
    ComputationRecord& record = Access::Record(computation);
    record.module = this;
    record.id += computation_id_limit;
    for (const Instruction instruction : record.instructions.span())
      Access::Record(instruction).id += instruction_id_limit;
    computations.push_back(computation);
  }
  for (const auto& [link, start] : other->async_starts)
    async_starts[link + instruction_id_limit] = start;
  computation_id_limit += other->computation_id_limit;
  instruction_id_limit += other->instruction_id_limit;
  if (other->entry != nullptr) entry = other->entry;
  absorbed.push_back(std::move(other));
}

}  // namespace hlo::internal
