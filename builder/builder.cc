// What every instruction and computation goes through.

#include "hlo/builder/builder.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/base/strings.h"
#include "hlo/infer/infer.h"

namespace hlo::internal {

using enum DiagnosticCode;

Draft Draft::Of(Instruction instruction) {
  InstructionRecord& record = Access::Record(instruction);
  Draft draft = {
      .operands = {record.operands().begin(), record.operands().end()},
      .shape = record.shape,
      .original = &record};
  draft.SetOpcode(record.opcode);
  draft.SetAttributes(record.attributes());
  return draft;
}

void Draft::SetAttributes(absl::Span<const Attribute> all) {
  seen = {};
  attributes.clear();
  for (const Attribute attribute : all) Add(attribute);
}

void Draft::Remove(AttributeId id) {
  std::erase_if(attributes, [&](Attribute other) { return other.id() == id; });
  SetAttributes(std::exchange(attributes, {}));
}

bool Builder::Complete(Draft& draft) {
  if (draft.opcode == Opcode::kBroadcast && !draft.Has(attr::kDimensions) &&
      draft.operands.size() == 1 && draft.operands[0].shape().is_scalar()) {
    AddEmptyDimensions(draft);
  }
  // The sugar needs no callee, and its operation is checked on its own.
  if (!InfoOf(draft.opcode).arity.Allows(draft.operands.size()) ||
      (!draft.seen.ContainsAll(draft.schema->required()) &&
       draft.wrapped == Opcode::kUnknown)) {
    return RefuseByRow(draft);
  }
  return (draft.shape != nullptr || InferResultShape(draft)) &&
         ApplyOpcodeRules(draft);
}

void Builder::AddEmptyDimensions(Draft& draft) {
  draft.Add(module_.AddAttribute(attr::kDimensions, IntList()));
}

bool Builder::Refuse(DiagnosticCode code, Part part, std::string message,
                     std::optional<Instruction> other) {
  fault_ = {code, part, std::move(message), other};
  return false;
}

bool Builder::Malformed(Part part, std::string message,
                        std::optional<Instruction> other) {
  return Refuse(kMalformedInstruction, part, std::move(message), other);
}

bool Builder::RefuseByRow(const Draft& draft) {
  const std::string opcode = Quoted(
      draft.opcode_text.empty() ? OpcodeName(draft.opcode) : draft.opcode_text);
  const Arity arity = InfoOf(draft.opcode).arity;
  if (!arity.Allows(draft.operands.size())) {
    return Refuse(kOperandCount, Part::OpcodeWord(),
                  Cat(opcode, " takes ", arity.is_variadic ? "at least " : "",
                      Counted(arity.least, "operand"), ", but has ",
                      draft.operands.size()));
  }
  const absl::Span<const AttributeUse> uses = draft.schema->uses();
  const AttributeId id = std::ranges::find_if(uses, [&](AttributeUse use) {
                           return use.is_required() && !draft.Has(use.id);
                         })->id;
  return Refuse(
      kMissingAttribute, Part::Of(id),
      Cat(opcode, " needs the attribute ", Quoted(AttributeName(id))));
}

bool Builder::InferResultShape(Draft& draft) {
  std::vector<Shape> operands;
  for (const Instruction operand : draft.operands)
    operands.push_back(operand.shape());
  const Literal* literal = draft.Get(attr::kLiteral);
  const absl::StatusOr<Shape> shape =
      draft.opcode == Opcode::kConstant && literal != nullptr
          ? literal->shape()
          : InferShape(draft.opcode, operands, Attributes(draft.attributes));
  if (shape.ok()) draft.shape = Intern(*shape);
  return shape.ok() ||
         Refuse(kMissingShape, Part::ResultShape(),
                Cat("no shape is written, and none can be inferred: ",
                    shape.status().message()));
}

const ShapeRecord* Builder::Intern(const Shape& shape) {
  const ShapeRecord*& record = shapes_[shape];
  if (record == nullptr) record = module_.AddShape(shape);
  return record;
}

InstructionRecord* Builder::Store(const Draft& draft,
                                  ComputationRecord* parent) {
  InstructionRecord* record = module_.NewInstruction(parent);
  record->SetName(draft.name);
  record->opcode = draft.opcode;
  record->shape = draft.shape;
  if (!draft.operands.empty())
    record->SetOperands(draft.operands, module_.arena);
  if (!draft.attributes.empty())
    record->SetAttributes(draft.attributes, module_.arena);
  record->SetMetadata(draft.metadata);
  record->range = draft.range;
  if (draft.opcode == Opcode::kUnknown) {
    module_.SetUnknownOpcode(*record, draft.opcode_text);
  } else if (IsAsync(draft.opcode)) {
    TrackAsync(Access::Handle(record));
  }
  return record;
}

HLO_FLATTEN InstructionRecord* Builder::Add(const Draft& draft,
                                            ComputationDraft& into) {
  InstructionRecord* record = Store(draft, into.computation);
  into.instructions.push_back(Access::Handle(record));
  if (draft.opcode == Opcode::kParameter) {
    into.parameters.emplace_back(*draft.Get(attr::kParameterNumber),
                                 Access::Handle(record));
  }
  return record;
}

bool Builder::Close(ComputationDraft& draft) {
  auto& [computation, instructions, parameters] = draft;
  computation->instructions = {instructions, module_.arena};
  if (computation->root == nullptr)
    computation->root = &Access::Record(instructions.back());
  module_.computations.push_back(Access::Handle(computation));

  const auto order = [](const auto& parameter) {
    return std::pair(parameter.first, parameter.second.id());
  };
  if (!std::ranges::is_sorted(parameters, {}, order))
    std::ranges::sort(parameters, {}, order);
  bool is_sound = true;
  instructions.clear();
  for (const auto& [number, parameter] : parameters) {
    const int64_t next = std::ssize(instructions);
    is_sound =
        is_sound &&
        (number == next ||
         Refuse(kParameterNumbering, Part::Name(),
                number > next ? Cat("this is parameter ", number,
                                    ", but parameter ", next, " is missing")
                              : Cat("there is already a parameter ", number),
                parameter));
    instructions.push_back(parameter);
  }
  if (!instructions.empty())
    computation->parameters = {instructions, module_.arena};
  instructions.clear();
  parameters.clear();
  return is_sound;
}

}  // namespace hlo::internal
