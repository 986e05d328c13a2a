// Something wrong with an instruction, and the part of it that is to blame.

#ifndef HLO_INFER_INTERNAL_FAULT_H_
#define HLO_INFER_INTERNAL_FAULT_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "hlo/base/diagnostic.h"
#include "hlo/ir/attribute_id.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

// A part of an instruction's text.
struct Part {
  enum class Kind : uint8_t { kName, kShape, kOpcode, kOperand, kAttribute };

  static Part Name() { return {Kind::kName}; }
  static Part ResultShape() { return {Kind::kShape}; }
  static Part OpcodeWord() { return {Kind::kOpcode}; }
  static Part Operand(size_t number) { return {Kind::kOperand, number}; }
  static Part Of(AttributeId id) { return {Kind::kAttribute, 0, id}; }

  Kind kind = Kind::kName;
  size_t operand = 0;
  AttributeId attribute = AttributeId::kUnknown;
};

struct Fault {
  DiagnosticCode code = DiagnosticCode::kResultShape;
  Part part;
  std::string message;
  // A parameter or the root of a callee that the instruction disagrees with.
  std::optional<Instruction> other;
};

}  // namespace hlo::internal

#endif  // HLO_INFER_INTERNAL_FAULT_H_
