// Importing and cloning.

#include "hlo/editor/importer.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/editor/editor.h"
#include "hlo/editor/internal/checks.h"
#include "hlo/editor/internal/copier.h"
#include "hlo/editor/internal/module_writer.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/references.h"

namespace hlo {
namespace {

using internal::Access;
using internal::Copier;
using internal::ModuleWriter;

// All that some computations lead to.
struct ImportPlan {
  std::vector<Computation> missing;  // In the source, callees first.
  std::vector<Computation> present;  // In the target.
};

ImportPlan PlanImport(const Copier& copier,
                      absl::Span<const Instruction> callers) {
  struct Step {
    Computation computation;
    bool is_async = false;
    bool is_leaving = false;
  };
  std::vector<Step> stack;
  const auto push_callees = [&](absl::Span<const Instruction> instructions) {
    const auto first = std::ssize(stack);
    for (const Instruction instruction : instructions) {
      internal::ForEachCallee(instruction, [&](Computation callee) {
        stack.push_back({callee, instruction.opcode() == Opcode::kAsyncStart});
      });
    }
    std::reverse(stack.begin() + first, stack.end());
  };
  ImportPlan plan;
  absl::flat_hash_set<uint32_t> entered;
  for (push_callees(callers); !stack.empty();) {
    const auto [computation, is_async, is_leaving] = stack.back();
    stack.pop_back();
    const std::optional<Computation> copy = copier.CalleeFor(computation);
    if (is_leaving) {
      plan.missing.push_back(computation);
    } else if (copy && (!is_async || !internal::AsyncStartOf(*copy))) {
      plan.present.push_back(*copy);
    } else if (entered.insert(computation.id()).second) {
      stack.push_back({.computation = computation, .is_leaving = true});
      push_callees(computation.instructions());
    }
  }
  return plan;
}

// Its callees must be there already.
Computation ImportAlone(Copier& copier, Computation original) {
  ModuleWriter& writer = ModuleWriter::Of(copier.target());
  const Computation copy = copier.Copy(original);
  if (!writer.index().ComputationsNamed(copy.name()).empty()) {
    Access::Record(copy).name =
        copier.target().arena.CopyText(writer.UnusedName(copy.name()));
  }
  writer.index().Add(copy);
  for (const Instruction instruction : copy.instructions())
    writer.FollowCallees(instruction);
  return copy;
}

}  // namespace

Importer::Importer(const Module& source, Module& target)
    : Importer(Access::Data(source), Access::Data(target)) {}
Importer::Importer(internal::ModuleData& source, internal::ModuleData& target)
    : copier_(std::make_unique<Copier>(source, target)) {}
Importer::Importer(Importer&&) noexcept = default;
Importer& Importer::operator=(Importer&&) noexcept = default;
Importer::~Importer() = default;

absl::StatusOr<Computation> Importer::Import(Computation computation) {
  HLO_REFUSE_UNLESS(internal::CheckLive(copier_->source(), computation));
  if (const auto copy = copier_->CopyOf(computation)) return *copy;
  const ImportPlan plan = PlanImport(*copier_, computation.instructions());
  for (const Computation callee : plan.missing) ImportAlone(*copier_, callee);
  return ImportAlone(*copier_, computation);
}

absl::StatusOr<Instruction> Importer::Import(
    Instruction instruction, Computation into,
    absl::Span<const Instruction> operands) {
  internal::ModuleData& target = copier_->target();
  HLO_REFUSE_UNLESS(internal::CheckLive(copier_->source(), instruction));
  HLO_REFUSE_UNLESS(internal::CheckLive(target, into));
  HLO_REFUSE_UNLESS(internal::CheckMembers(into, operands));
  ModuleWriter& writer = ModuleWriter::Of(target);
  internal::Draft draft = internal::Draft::Of(instruction);
  draft.operands.assign(operands.begin(), operands.end());
  if (!writer.builder().Complete(draft))
    return internal::Refusal(writer.builder().fault().message);
  const ImportPlan plan = PlanImport(*copier_, {instruction});
  HLO_REFUSE_UNLESS(internal::CheckCallees(into, plan.present));

  for (const Computation callee : plan.missing) ImportAlone(*copier_, callee);
  auto& record = copier_->Copy(instruction, into, operands);
  if (draft.shape != draft.original->shape) record.shape = draft.shape;
  writer.PlaceBefore(into, Access::Handle(&record).callees());
  if (into.FindInstruction(record.name())) {
    record.SetName(target.arena.CopyText(writer.UnusedName(record.name())));
  }
  if (record.opcode == Opcode::kParameter) internal::GiveNextNumber(record);
  return writer.Add(record);
}

absl::Status Importer::Map(Instruction original, Instruction copy) {
  HLO_REFUSE_UNLESS(internal::CheckLive(copier_->source(), original));
  HLO_REFUSE_UNLESS(internal::CheckLive(copier_->target(), copy));
  copier_->Map(original, copy);
  return absl::OkStatus();
}

absl::Status Importer::Map(Computation original, Computation copy) {
  HLO_REFUSE_UNLESS(internal::CheckLive(copier_->source(), original));
  HLO_REFUSE_UNLESS(internal::CheckLive(copier_->target(), copy));
  copier_->Map(original, copy);
  return absl::OkStatus();
}

absl::StatusOr<Instruction> Editor::Clone(Instruction instruction) {
  return Importer(*module_, *module_)
      .Import(instruction, instruction.parent(), instruction.operands());
}

absl::StatusOr<Computation> Editor::Clone(Computation computation) {
  return Importer(*module_, *module_).Import(computation);
}

Module Clone(const Module& module) {
  internal::ModuleData& original = Access::Data(module);
  auto copy = std::make_unique<internal::ModuleData>();
  copy->source = original.source;
  copy->parsed_text = original.parsed_text;
  copy->is_translated = original.is_translated;
  copy->name = copy->arena.CopyText(original.name);
  copy->range = original.range;
  copy->is_lone_instruction = original.is_lone_instruction;
  copy->lacks_instructions = original.lacks_instructions;
  copy->stack_frame_tables = original.stack_frame_tables;
  Copier copier(original, *copy, /*is_clone=*/true);
  for (const Computation computation : module.computations()) {
    copy->computations.push_back(copier.Copy(computation));
  }
  copy->entry = &Access::Record(*copier.CopyOf(module.entry()));
  copy->attributes = copier.Copy(module.attributes());
  return Access::Own(std::move(copy));
}

}  // namespace hlo
