// Establishes what the rules take for granted, and then applies them.

#include "hlo/infer/infer.h"

#include <cstddef>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/infer/internal/message.h"
#include "hlo/infer/internal/operation.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/shape/validate.h"

namespace hlo {
namespace {

using internal::Say;

// A rule reads only part of a wide tuple, so tuples are not walked here.
absl::Status CheckUsable(const Shape& shape) {
  const bool is_modest_tuple = shape.is_tuple() &&
                               shape.depth() <= Shape::kMaxDepth &&
                               shape.subshape_count() <= Shape::kMaxSubshapes;
  if (is_modest_tuple || ValidateShape(shape).ok()) return absl::OkStatus();
  // A wrong layout is passed on, for the verifier to report.
  return ValidateShape(shape.is_tuple() ? shape : shape.WithDefaultLayout());
}

absl::Status CheckArity(Opcode opcode, size_t count) {
  const internal::Arity arity = internal::InfoOf(opcode).arity;
  if (arity.Allows(count)) return absl::OkStatus();
  return absl::InvalidArgumentError(
      Say("{} takes {}{}, not {}", opcode, arity.is_variadic ? "at least " : "",
          internal::Count(arity.least, "operand"), count));
}

absl::Status CheckOwnAttributes(Opcode opcode, const Attributes& attributes) {
  for (const internal::AttributeUse use : internal::InfoOf(opcode).attributes) {
    if (use.id == AttributeId::kUnknown) break;
    const AttributeValue* value = attributes.Find(use.id);
    if (value == nullptr && use.presence == internal::Presence::kRequired) {
      return absl::InvalidArgumentError(
          Say("{} needs the attribute {}", opcode, use.id));
    }
    if (value != nullptr && value->kind() != AttributeKind(use.id)) {
      return absl::InvalidArgumentError(Say(
          "the value of {} is not of a kind that {} takes", use.id, opcode));
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<Shape> CheckAndInfer(Opcode opcode,
                                    absl::Span<const Shape> operands,
                                    const Attributes& attributes,
                                    const Shape* declared) {
  if (opcode >= Opcode::kUnknown) {
    return absl::InvalidArgumentError("an unknown opcode has no shape rule");
  }
  absl::Status status = CheckArity(opcode, operands.size());
  status.Update(CheckOwnAttributes(opcode, attributes));
  if (declared != nullptr) status.Update(CheckUsable(*declared));
  absl::InlinedVector<const Shape*, 8> shapes;
  for (const Shape& operand : operands) {
    status.Update(CheckUsable(operand));
    shapes.push_back(&operand);
  }
  if (!status.ok()) return status;

  internal::Operation operation({.opcode = opcode,
                                 .operands = shapes,
                                 .detached = &attributes,
                                 .declared = declared});
  internal::Inferred result = operation.Infer();
  if (!result) return absl::InvalidArgumentError(operation.fault().message);
  if (status = CheckUsable(*result); !status.ok()) return status;
  return *std::move(result);
}

}  // namespace

absl::StatusOr<Shape> InferShape(Opcode opcode,
                                 absl::Span<const Shape> operands,
                                 const Attributes& attributes) {
  return CheckAndInfer(opcode, operands, attributes, nullptr);
}

absl::StatusOr<Shape> InferShape(Opcode opcode,
                                 absl::Span<const Shape> operands,
                                 const Attributes& attributes,
                                 const Shape& declared) {
  return CheckAndInfer(opcode, operands, attributes, &declared);
}

}  // namespace hlo
