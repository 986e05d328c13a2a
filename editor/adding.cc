// The edits that make something new.

#include <cstdint>
#include <memory>
#include <numeric>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/editor/editor.h"
#include "hlo/editor/internal/checks.h"
#include "hlo/editor/internal/form.h"
#include "hlo/editor/internal/module_writer.h"
#include "hlo/infer/infer.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/names.h"

namespace hlo {
namespace {

using internal::Access;
using internal::ModuleWriter;
using internal::Refusal;

// Adds the attributes that follow from the rest, as the parser does.
void FillIn(Computation computation, Opcode opcode,
            absl::Span<const Instruction> operands, Attributes& attributes) {
  if (opcode == Opcode::kParameter &&
      !attributes.Find(attr::kParameterNumber)) {
    attributes.Set(attr::kParameterNumber,
                   std::ssize(computation.parameters()));
  } else if (opcode == Opcode::kOutfeed &&
             !attributes.Find(attr::kOutfeedShape)) {
    attributes.Set(attr::kOutfeedShape, operands[0].shape());
  } else if (opcode == Opcode::kMap && !attributes.Find(attr::kDimensions)) {
    IntList dimensions(operands[0].shape().rank());
    std::iota(dimensions.begin(), dimensions.end(), 0);
    attributes.Set(attr::kDimensions, std::move(dimensions));
  }
}

absl::StatusOr<Attributes> AttributesToStore(
    Computation computation, Opcode opcode,
    absl::Span<const Instruction> operands, const Attributes& given) {
  Attributes attributes;
  for (const auto& [id, value] : given.entries()) {
    const absl::StatusOr<AttributeValue> writable = internal::WritableValue(
        OpcodeName(opcode), internal::SchemaOf(opcode), id, value);
    HLO_REFUSE_UNLESS(writable.status());
    attributes.SetValue(id, *writable);
  }
  FillIn(computation, opcode, operands, attributes);
  HLO_REFUSE_UNLESS(internal::CheckAttributeSet(opcode, attributes));
  const int64_t* number = attributes.Get(attr::kParameterNumber);
  if (number != nullptr && *number != std::ssize(computation.parameters())) {
    return Refusal("the next parameter of ",
                   internal::Quoted(computation.name()), " is number ",
                   computation.parameters().size(), ", not ", *number);
  }
  return attributes;
}

absl::StatusOr<Shape> InferredShape(Opcode opcode,
                                    absl::Span<const Instruction> operands,
                                    const Attributes& attributes) {
  const Literal* literal = attributes.Get(attr::kLiteral);
  if (opcode == Opcode::kConstant && literal) return literal->shape();
  if (opcode == Opcode::kBroadcast) return Refusal("broadcast needs a shape");
  std::vector<Shape> shapes;
  shapes.reserve(operands.size());
  for (const Instruction operand : operands) shapes.push_back(operand.shape());
  // Text may leave out more than a valid module can, such as the broadcast of
  // an operand. Inferring again, with the shape declared, refuses that.
  absl::StatusOr<Shape> shape = InferShape(opcode, shapes, attributes);
  HLO_REFUSE_UNLESS(shape.status());
  HLO_REFUSE_UNLESS(InferShape(opcode, shapes, attributes, *shape).status());
  return shape;
}

}  // namespace

Module NewModule(std::string_view name) {
  auto module = std::make_unique<internal::ModuleData>();
  module->name = module->arena.CopyText(internal::SanitizeName(name));
  module->entry =
      &Access::Record(ModuleWriter::Of(*module).AddComputation("main"));
  return Access::Own(std::move(module));
}

Editor::Editor(Module& module) : module_(&Access::Data(module)) {}

absl::StatusOr<Computation> Editor::AddComputation(std::string_view name) {
  ModuleWriter& writer = ModuleWriter::Of(*module_);
  if (name.empty()) return writer.AddComputation(UnusedName("computation"));
  HLO_REFUSE_UNLESS(internal::CheckNewName(*module_, name));
  return writer.AddComputation(name);
}

absl::StatusOr<Instruction> Editor::AddInstruction(
    Computation computation, Opcode opcode,
    absl::Span<const Instruction> operands, const InstructionOptions& options) {
  HLO_REFUSE_UNLESS(internal::CheckLive(*module_, computation));
  if (opcode >= Opcode::kUnknown) {
    return Refusal("an unknown opcode can only be parsed or imported");
  }
  if (!options.name.empty()) {
    HLO_REFUSE_UNLESS(internal::CheckNewName(computation, options.name));
  }
  HLO_REFUSE_UNLESS(internal::CheckOperands(computation, opcode, operands));
  HLO_REFUSE_UNLESS(internal::CheckWritable(options.metadata));
  const absl::StatusOr<Attributes> attributes =
      AttributesToStore(computation, opcode, operands, options.attributes);
  HLO_REFUSE_UNLESS(attributes.status());
  internal::References references;
  for (const auto& entry : attributes->entries()) references.Add(entry.second);
  HLO_REFUSE_UNLESS(internal::CheckReferences(computation, references));
  const absl::StatusOr<Shape> shape =
      options.shape ? *options.shape
                    : InferredShape(opcode, operands, *attributes);
  HLO_REFUSE_UNLESS(shape.status());
  if (!ModuleWriter::Of(*module_).Has(*shape)) {
    HLO_REFUSE_UNLESS(internal::CheckWritable(*shape));
  }
  HLO_REFUSE_UNLESS(
      internal::Form(opcode, *shape, operands, *attributes).Check());
  if (const Computation* callee = attributes->Get(attr::kCalls);
      callee != nullptr && opcode == Opcode::kAsyncStart) {
    HLO_REFUSE_UNLESS(internal::CheckNotStarted(*callee));
  }

  ModuleWriter& writer = ModuleWriter::Of(*module_);
  writer.PlaceBefore(computation, references.computations);
  auto& record = *module_->NewInstruction(&Access::Record(computation));
  record.SetName(module_->arena.CopyText(
      options.name.empty() ? UnusedName(OpcodeName(opcode)) : options.name));
  record.opcode = opcode;
  record.shape = writer.Intern(*shape);
  record.SetOperands(operands, module_->arena);
  std::vector<Attribute> stored;
  for (const auto& [id, value] : attributes->entries()) {
    stored.push_back(module_->AddAttribute(id, value));
  }
  record.SetAttributes(stored, module_->arena);
  internal::StoreMetadata(internal::ToEntries(options.metadata), record);
  return writer.Add(record);
}

absl::StatusOr<Instruction> Editor::AddParameter(Computation computation,
                                                 const Shape& shape,
                                                 std::string_view name) {
  return AddInstruction(computation, Opcode::kParameter, {},
                        {.shape = shape, .name = std::string(name)});
}

absl::StatusOr<Instruction> Editor::AddConstant(Computation computation,
                                                Literal value,
                                                std::string_view name) {
  return AddInstruction(
      computation, Opcode::kConstant, {},
      {.attributes = Attributes().Set(attr::kLiteral, std::move(value)),
       .name = std::string(name)});
}

}  // namespace hlo
