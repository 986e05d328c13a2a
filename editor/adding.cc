// The edits that make something new.

#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/editor/editor.h"
#include "hlo/editor/internal/checks.h"
#include "hlo/editor/internal/edits.h"
#include "hlo/editor/internal/module_writer.h"
#include "hlo/editor/internal/revision.h"
#include "hlo/infer/infer.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/names.h"
#include "hlo/shape/compare.h"

namespace hlo {
namespace internal {
namespace {

// Text may leave out more than a valid module can, such as the broadcast of an
// operand. Inferring again, with the shape declared, refuses that.
absl::Status CheckInferred(const Draft& draft) {
  if (draft.opcode == Opcode::kBroadcast)
    return Refusal("broadcast needs a shape");
  std::vector<Shape> shapes;
  for (const Instruction operand : draft.operands)
    shapes.push_back(operand.shape());
  return InferShape(draft.opcode, shapes, Attributes(draft.attributes),
                    draft.shape->shape)
      .status();
}

absl::Status NumberParameter(Computation computation, Draft& draft) {
  const int64_t next = std::ssize(computation.parameters());
  const int64_t* given = draft.Get(attr::kParameterNumber);
  if (given == nullptr) {
    draft.Add(Access::Record(computation)
                  .module->AddAttribute(attr::kParameterNumber, next));
  } else if (*given != next) {
    return Refusal("the next parameter of ", Quoted(computation.name()),
                   " is number ", next, ", not ", *given);
  }
  return absl::OkStatus();
}

absl::Status Complete(Builder& builder, Draft& draft) {
  const ShapeRecord* given = draft.shape;
  if (!builder.Complete(draft)) return Refusal(builder.fault().message);
  if (given == nullptr) return CheckInferred(draft);
  if (Compatible(given->shape, draft.shape->shape)) return absl::OkStatus();
  return DerivedShapeRefusal(draft.opcode, draft.shape->shape);
}

}  // namespace

absl::StatusOr<Instruction> AddInstruction(
    Computation computation, Opcode opcode,
    absl::Span<const Instruction> operands, const InstructionOptions& options) {
  ModuleData& module = *Access::Record(computation).module;
  ModuleWriter& writer = ModuleWriter::Of(module);
  if (!options.name.empty())
    HLO_REFUSE_UNLESS(CheckNewName(computation, options.name));
  HLO_REFUSE_UNLESS(CheckMembers(computation, operands));
  Draft draft = {.operands = {operands.begin(), operands.end()}};
  draft.SetOpcode(opcode);
  References references;
  for (const auto& [id, value] : options.attributes.entries()) {
    references.Add(value);
    draft.Add(module.AddAttribute(id, value));
  }
  HLO_REFUSE_UNLESS(CheckUnknownNames(draft.attributes));
  HLO_REFUSE_UNLESS(CheckReferences(computation, references));
  if (opcode == Opcode::kParameter)
    HLO_REFUSE_UNLESS(NumberParameter(computation, draft));
  if (options.shape) draft.shape = writer.builder().Intern(*options.shape);
  HLO_REFUSE_UNLESS(Complete(writer.builder(), draft));

  writer.PlaceBefore(computation, references.computations);
  draft.name = module.arena.CopyText(options.name.empty()
                                         ? writer.UnusedName(OpcodeName(opcode))
                                         : options.name);
  draft.metadata = StoreMetadata(ToEntries(options.metadata), module.arena);
  return writer.Add(
      *writer.builder().Store(draft, &Access::Record(computation)));
}

}  // namespace internal

using internal::Access;
using internal::ModuleWriter;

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

}  // namespace hlo
