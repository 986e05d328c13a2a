#include "hlo/analysis/facts/operations.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "absl/functional/function_ref.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/cost_rules.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/module.h"
#include "hlo/ir/semantics.h"
#include "hlo/report/quantity.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

int64_t SizeAlong(const Shape& array, int64_t dimension) {
  if (dimension < 0 || dimension >= array.rank()) return 1;
  const int64_t size = array.dimensions()[dimension];
  return size < 0 ? 1 : size;
}

const Shape& FirstArray(const Shape& shape) {
  return shape.tuple_shapes().empty() ? shape.buffer_shape()
                                      : shape.tuple_shapes()[0].buffer_shape();
}

Quantity ElementsIn(const Shape& shape) {
  const Shape& array = FirstArray(shape);
  Quantity count = array.is_array() ? 1 : 0;
  for (const int64_t size : array.dimensions()) count *= size < 0 ? 1 : size;
  return count;
}

std::optional<size_t> OperandsElement(StartResult layout) {
  if (layout == StartResult::kResultThenOperands) return 1;
  const bool is_first = layout == StartResult::kOperandsThenResult ||
                        layout == StartResult::kOperandsThenContext;
  return is_first ? std::optional<size_t>(0) : std::nullopt;
}

std::optional<size_t> ResultElement(StartResult layout) {
  if (layout == StartResult::kOperandsThenResult) return 1;
  const bool is_first = layout == StartResult::kResultThenOperands ||
                        layout == StartResult::kResultThenContext;
  return is_first ? std::optional<size_t>(0) : std::nullopt;
}

const Shape& ProperResultShape(Instruction instruction) {
  const Shape& shape = instruction.shape();
  if (AsyncRoleOf(instruction.opcode()) != AsyncRole::kStart) return shape;
  const auto element = ResultElement(CostRulesOf(instruction).start);
  return element && *element < shape.tuple_shapes().size()
             ? shape.tuple_shapes()[*element]
             : shape;
}

size_t UpdatedOperandCount(Instruction instruction) {
  const DataRule data = CostRulesOf(instruction).data;
  if (data == DataRule::kScatter)
    return (instruction.operands().size() - 1) / 2;
  return data == DataRule::kUpdate ? 1 : 0;
}

Instruction Unaliased(Instruction value) {
  for (int i = 0; i < 8 && CostRulesOf(value).data == DataRule::kAlias; ++i) {
    value = value.operands()[0];
  }
  return value;
}

std::optional<size_t> ParameterBehind(Instruction value) {
  value = Unaliased(value);
  if (value.opcode() != Opcode::kParameter) return std::nullopt;
  const int64_t* number = value.Get(attr::kParameterNumber);
  const bool is_listed =
      number != nullptr &&
      static_cast<size_t>(*number) < value.parent().parameters().size();
  return is_listed ? std::optional<size_t>(*number) : std::nullopt;
}

bool HasAny(const Module& module, absl::FunctionRef<bool(Instruction)> holds) {
  return std::ranges::any_of(
      module.computations(), [&](Computation computation) {
        return std::ranges::any_of(computation.instructions(), holds);
      });
}

bool LacksInstructions(const Module& module) {
  return Access::Data(module).lacks_instructions;
}

bool IsScheduled(const Module& module) {
  const bool* is_scheduled = module.Get(attr::kIsScheduled);
  return is_scheduled != nullptr && *is_scheduled;
}

}  // namespace hlo::internal
