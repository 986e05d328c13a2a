// Something wrong with an instruction, and the part of it that is to blame.

#ifndef HLO_INFER_INTERNAL_FAULT_H_
#define HLO_INFER_INTERNAL_FAULT_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "hlo/base/diagnostic.h"
#include "hlo/ir/attribute_id.h"
#include "hlo/ir/module.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

// A part of an instruction's text.
struct Part {
  enum class Kind : uint8_t { kName, kShape, kOpcode, kOperand, kAttribute };

  static Part Name() { return {Kind::kName}; }
  static Part ResultShape() { return {Kind::kShape}; }
  static Part OpcodeWord() { return {Kind::kOpcode}; }
  static Part Operand(size_t number) { return {Kind::kOperand, number}; }
  static Part Of(std::string_view name) { return {Kind::kAttribute, 0, name}; }
  static Part Of(AttributeId id) { return Of(AttributeName(id)); }

  Kind kind = Kind::kName;
  size_t operand = 0;
  std::string_view attribute;
};

struct Fault {
  DiagnosticCode code = DiagnosticCode::kResultShape;
  Part part;
  std::string message;
  // Another instruction that this one disagrees with.
  std::optional<Instruction> other;
  // A warning is for a fault that XLA lets pass and that modules in use have.
  Severity severity = Severity::kError;
  // A word in the part that is misspelt, and the one that was likely meant.
  std::string_view written;
  std::string_view meant;
  // The result's shape, if the one that was written is wrong.
  std::optional<Shape> right_shape;
};

}  // namespace hlo::internal

#endif  // HLO_INFER_INTERNAL_FAULT_H_
