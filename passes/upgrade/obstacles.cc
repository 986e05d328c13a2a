// What today's XLA has no words for.

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/passes/upgrade/internal/rewriter.h"
#include "hlo/shape/compare.h"
#include "hlo/shape/layout.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {
namespace {

// Null if every layout in `shape` is one of today's.
const Shape* FindForeignArray(const Shape& shape) {
  for (const Shape& element : shape.tuple_shapes()) {
    if (const Shape* found = FindForeignArray(element)) return found;
  }
  const Shape& array = shape.buffer_shape();
  const Layout& layout = array.layout();
  const bool is_foreign =
      array.is_array() && (!layout.is_dense() || layout.physical_shape ||
                           !layout.unknown_fields.empty());
  return is_foreign ? &array : nullptr;
}

std::optional<std::string> FindLayoutObstacle(absl::Span<const Shape> shapes) {
  for (const Shape& shape : shapes) {
    if (const Shape* array = FindForeignArray(shape)) {
      return Cat("today's XLA has no layout like that of ",
                 Quoted(array->ToString()));
    }
  }
  return std::nullopt;
}

std::optional<std::string> FindLayoutObstacleIn(const AttributeValue& value) {
  if (const auto* shape = value.As<Shape>())
    return FindLayoutObstacle({shape, 1});
  if (const auto* list = value.As<ShapeList>())
    return FindLayoutObstacle(*list);
  const auto* program = value.As<ProgramShape>();
  if (program == nullptr) return std::nullopt;
  const auto obstacle = FindLayoutObstacle(program->parameters);
  return obstacle ? obstacle : FindLayoutObstacle({&program->result, 1});
}

bool ReducesOtherThanBySum(const Sharding& sharding) {
  return sharding.named.reduction != NamedSharding::Reduction::kSum ||
         std::ranges::any_of(sharding.elements, ReducesOtherThanBySum);
}

}  // namespace

bool IsHarmlessToDrop(Opcode opcode, Attribute attribute) {
  const AttributeValue& value = attribute.value();
  if (const auto* raw = value.As<RawText>()) {
    return (raw->name == "operation_queue_id" && raw->text == "0") ||
           (raw->name == "wait_on_operation_queues" && raw->text == "{}");
  }
  switch (attribute.id()) {
    case AttributeId::kAlgorithm:
      return opcode == Opcode::kConvolution && value == DotAlgorithm::kUnset;
    case AttributeId::kApiVersion:
      // What XLA prints for a proto that is older than the field.
      return value == ApiVersion::kUnspecified;
    case AttributeId::kHasDynamicRoot:
      return value == false;
    case AttributeId::kIsStable:
      // Without it a top-k is stable, which is one of the orders allowed.
      return opcode == Opcode::kTopK;
    default:
      return false;
  }
}

std::optional<std::string> FindObstacle(
    absl::Span<const Attribute> attributes) {
  for (const Attribute attribute : attributes) {
    if (const auto* raw = attribute.value().As<RawText>()) {
      return Cat("today's XLA has nothing for ",
                 Quoted(Cat(attribute.name(), "=", raw->text)));
    }
    const auto* sharding = attribute.value().As<Sharding>();
    if (sharding != nullptr && ReducesOtherThanBySum(*sharding)) {
      return "today's XLA can only sum unreduced axes";
    }
    if (auto obstacle = FindLayoutObstacleIn(attribute.value()))
      return obstacle;
  }
  return std::nullopt;
}

std::optional<std::string> FindObstacle(Instruction instruction) {
  const Opcode opcode = instruction.opcode();
  if (opcode == Opcode::kUnknown && FindRewrite(instruction) == nullptr) {
    const std::string_view name = instruction.opcode_name();
    return Cat("today's XLA has nothing for ",
               OpcodeFromName(name) ? "this form of " : "", Quoted(name));
  }
  if (opcode == Opcode::kAsyncUpdate &&
      (instruction.operands().size() > 1 ||
       !Compatible(instruction.shape(), instruction.operands()[0].shape()))) {
    return "today's XLA cannot bind operands or results after the start";
  }
  const Literal* literal = instruction.Get(attr::kLiteral);
  if (literal != nullptr && !literal->is_known() &&
      literal->shape().is_scalar()) {
    return "its value was left out, which today's XLA allows for no scalar";
  }
  for (const Attribute attribute : instruction.attributes()) {
    const AttributeUse* use = SchemaOf(opcode).Find(attribute.id());
    if (use != nullptr && use->presence == Presence::kNewer) {
      return Cat("today's XLA has no ", Quoted(attribute.name()), " on ",
                 OpcodeName(opcode));
    }
  }
  const auto obstacle = FindObstacle(instruction.attributes());
  return obstacle ? obstacle : FindLayoutObstacle({&instruction.shape(), 1});
}

}  // namespace hlo::internal
