#include "hlo/verifier/internal/layout_checker.h"

#include <cstdint>
#include <optional>
#include <string_view>

#include "hlo/infer/internal/exactness.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {
namespace {

bool IsOnHost(const Shape& shape) {
  constexpr int64_t kHostMemory = 5;
  return shape.layout().memory_space == kHostMemory;
}

Fault Changes(Instruction instruction, std::string_view rule) {
  return FaultAt(DiagnosticCode::kResultShape, Part::ResultShape(),
                 "{}, but this one turns {} into {}", rule,
                 WithLayout{instruction.operands()[0].shape()},
                 WithLayout{instruction.shape()});
}

bool KeepsShape(Instruction instruction, ShapeDetails ignored) {
  const Instruction operand = instruction.operands()[0];
  return EqualBut(operand.shape(), instruction.shape(),
                  ignored | OptionalDetailsOf(operand));
}

Finding CheckHostCopy(Instruction copy) {
  const Shape& from = copy.operands()[0].shape();
  const Shape& to = copy.shape();
  if (IsOnHost(from) && !IsOnHost(to) && !KeepsShape(copy, kMemorySpace)) {
    return Changes(copy, "a copy from the host changes only the memory space");
  }
  if (!IsOnHost(from) && IsOnHost(to) &&
      from.element_type() != to.element_type()) {
    return Changes(copy, "a copy to the host keeps the element type");
  }
  return std::nullopt;
}

// Within a fusion, backends do not keep tiles and memory spaces up to date.
Finding CheckInPlaceUpdate(Instruction update) {
  if (KeepsShape(update, kDynamism) || IsFused(update.parent())) {
    return std::nullopt;
  }
  return Changes(update,
                 "outside a fusion, a dynamic-update-slice keeps its "
                 "operand's tiles and memory space");
}

Finding CheckAssociative(Instruction scan) {
  if (*scan.Get(attr::kIsAssociative)) return std::nullopt;
  return FaultAt(DiagnosticCode::kInvalidAttribute,
                 Part::Of(attr::kIsAssociative),
                 "a scan that is not associative must have become a loop by "
                 "the time that layouts are assigned");
}

}  // namespace

bool LayoutChecker::HasCheckFor(Opcode opcode) {
  return opcode == Opcode::kBitcast || opcode == Opcode::kCopy ||
         opcode == Opcode::kDynamicUpdateSlice || opcode == Opcode::kScan;
}

Finding LayoutChecker::Check(Instruction instruction) {
  switch (instruction.opcode()) {
    case Opcode::kBitcast:
      return CheckBitcast(instruction);
    case Opcode::kCopy:
      if (IsConstantOrItsCopy(instruction.operands()[0])) {
        copies_of_constants_.insert(instruction);
      }
      return CheckHostCopy(instruction);
    case Opcode::kDynamicUpdateSlice:
      return CheckInPlaceUpdate(instruction);
    default:
      return CheckAssociative(instruction);
  }
}

bool LayoutChecker::IsConstantOrItsCopy(Instruction value) const {
  return value.opcode() == Opcode::kConstant ||
         copies_of_constants_.contains(value);
}

// A constant can be made in whichever memory wants it.
Finding LayoutChecker::CheckBitcast(Instruction bitcast) const {
  const Instruction operand = bitcast.operands()[0];
  if (IsOnHost(operand.shape()) == IsOnHost(bitcast.shape()) ||
      IsConstantOrItsCopy(operand)) {
    return std::nullopt;
  }
  return FaultAt(DiagnosticCode::kResultShape, Part::ResultShape(),
                 "a bitcast cannot move {} to memory space {}",
                 WithLayout{operand.shape()},
                 bitcast.shape().layout().memory_space);
}

}  // namespace hlo::internal
