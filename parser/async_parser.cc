// Asynchronous operations. `add-start(a, b)` is sugar for an async-start of a
// hidden computation that adds its parameters; `add-update` and `add-done` are
// async-update and async-done.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "hlo/base/diagnostic.h"
#include "hlo/base/internal/padded_text.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/async_sugar.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/internal/references.h"
#include "hlo/parser/internal/module_parser.h"

namespace hlo::internal {
namespace {

bool IsAsyncState(const Shape& shape) {
  return shape.tuple_shapes().size() >= 2 && shape.tuple_shapes()[0].is_tuple();
}

const std::string& ThreadOf(InstructionRecord* start) {
  return *Access::Handle(start).Get(attr::kAsyncExecutionThread);
}

}  // namespace

bool ModuleParser::ReadAsyncSugar(InstructionDraft& draft) {
  for (const Opcode link :
       {Opcode::kAsyncStart, Opcode::kAsyncUpdate, Opcode::kAsyncDone}) {
    const std::string_view text = draft.opcode_text;
    const std::string_view suffix = AsyncSuffix(link);
    if (!text.ends_with(suffix)) continue;
    const std::optional<Opcode> wrapped =
        OpcodeFromName(text.substr(0, text.size() - suffix.size()));
    if (!wrapped || !HasAsyncSugar(*wrapped)) return false;
    draft.opcode = link;
    draft.wrapped = *wrapped;
    return true;
  }
  return false;
}

bool ModuleParser::CompleteAsync(InstructionDraft& draft) {
  if (!CheckOperandCount(draft)) return false;
  if (draft.opcode != Opcode::kAsyncStart) return CheckAsyncLink(draft);
  if (!IsAsyncState(draft.shape->shape)) {
    return Refuse(draft,
                  "the shape must be ((operands...), result, context...)");
  }
  if (draft.wrapped != Opcode::kUnknown) return WrapOperation(draft);
  if (!CheckRequiredAttributes(draft)) return false;
  const Computation* callee = draft.Get(attr::kCalls);
  if (callee == nullptr) return true;
  const auto other = start_of_computation_.find(callee->id());
  return other == start_of_computation_.end() ||
         Refuse(draft, Cat(Quoted(callee->name()),
                           " is already run by another async-start")) ||
         reader_.Note(other->second->range, "it is here");
}

// Moves the operation, and the attributes that are its own, into a computation.
bool ModuleParser::WrapOperation(InstructionDraft& draft) {
  InstructionDraft inner;
  inner.start = draft.start;
  inner.name = PaddedNameOf(draft.wrapped);
  inner.opcode = draft.wrapped;
  inner.opcode_text = draft.opcode_text;
  inner.schema = &SchemaOf(inner.opcode);
  inner.shape = module_->AddShape(draft.shape->shape.tuple_shapes()[1]);
  inner.shape_text = draft.shape_text;
  inner.foreign = draft.foreign;
  draft.seen = {};
  for (const Attribute attribute : std::exchange(draft.attributes, {})) {
    (BelongsToWrapped(attribute.id(), inner.opcode) ? inner : draft)
        .Add(attribute);
  }

  ComputationRecord* computation = module_->NewComputation();
  computation->name = kHiddenComputationName;
  OpenScope(computation);
  static constexpr ShortText kParameterName(kHiddenParameterName);
  for (const Instruction operand : draft.operands) {
    inner.operands.push_back(Access::Handle(
        AddParameter(kParameterName, Access::Record(operand).shape)));
  }
  const bool is_sound = Complete(inner);
  if (is_sound) Commit(inner);
  computation->is_damaged = !is_sound;
  CloseScope();
  if (is_sound) AddAttribute(draft, attr::kCalls, Access::Handle(computation));
  return is_sound;
}

// What an update or done repeats of its start must agree, and is then dropped.
bool ModuleParser::CheckAsyncLink(InstructionDraft& draft) {
  const Instruction previous = draft.operands[0];
  if (Access::Record(previous).is_damaged) return false;
  if (previous.opcode() == Opcode::kUnknown) return KeepRetiredForm(draft);
  const auto found = start_of_link_.find(previous.id());
  if (found == start_of_link_.end()) {
    return Refuse(draft, "the operand must be an async start or update") ||
           reader_.Note(Access::Record(previous).range, "the operand is here");
  }
  InstructionRecord* start = found->second;
  const auto disagree = [&](std::string_view what, std::string_view actual) {
    return Refuse(draft, Cat("the ", what, " differs from that of the start, ",
                             Quoted(actual))) ||
           reader_.Note(start->range, "the start is here");
  };
  if (const Computation* callee = Access::Handle(start).Get(attr::kCalls)) {
    if (draft.wrapped != Opcode::kUnknown &&
        draft.wrapped != callee->root().opcode() &&
        !Access::Record(callee->root()).is_damaged) {
      return disagree("operation", callee->root().opcode_name());
    }
    if (const Computation* repeated = draft.Get(attr::kCalls);
        repeated != nullptr && *repeated != *callee &&
        draft.wrapped != Opcode::kFusion) {
      return disagree("computation", callee->name());
    }
  }
  if (const std::string* thread = draft.Get(attr::kAsyncExecutionThread);
      thread != nullptr && *thread != ThreadOf(start)) {
    return disagree("thread", ThreadOf(start));
  }
  draft.Remove(attr::kCalls);
  draft.Remove(attr::kAsyncExecutionThread);
  return draft.opcode == Opcode::kAsyncDone ||
         (draft.operands.size() == 1 &&
          draft.shape->shape == previous.shape()) ||
         reader_.Tolerate(
             DiagnosticCode::kNewSyntax, draft.opcode_text,
             "until August 2026, an async update takes one operand "
             "and keeps its shape");
}

void ModuleParser::NoteAsync(const InstructionDraft& draft,
                             InstructionRecord* instruction) {
  if (draft.opcode == Opcode::kAsyncUpdate) {
    InstructionRecord* start = start_of_link_[draft.operands[0].id()];
    start_of_link_[instruction->id] = start;
  } else if (draft.opcode == Opcode::kAsyncStart) {
    start_of_link_[instruction->id] = instruction;
    if (const Computation* callee = draft.Get(attr::kCalls)) {
      start_of_computation_[callee->id()] = instruction;
    }
  }
}

// All that an async-start runs, however indirectly, is on its thread. Where
// several reach a computation the last in the text wins, as in XLA.
void ModuleParser::PropagateThreads() {
  std::vector<InstructionRecord*> latest(module_->computation_id_limit);
  for (const auto& [id, start] : start_of_computation_) latest[id] = start;
  // Callers come after their callees.
  for (size_t i = module_->computations.size(); i-- > 0;) {
    const Computation computation = module_->computations[i];
    InstructionRecord* start = latest[computation.id()];
    if (start == nullptr) continue;
    SetThread(Access::Record(computation), ThreadOf(start));
    for (const Instruction instruction : computation.instructions()) {
      if (instruction.opcode() == Opcode::kAsyncStart) continue;
      ForEachCallee(instruction, [&](Computation callee) {
        InstructionRecord*& other = latest[callee.id()];
        if (other == nullptr || other->id < start->id) other = start;
      });
    }
  }
}

void ModuleParser::SetThread(ComputationRecord& computation,
                             const std::string& thread) {
  if (Access::Handle(&computation).execution_thread() == thread) return;
  AttributeDraft draft;
  for (const Attribute attribute : computation.attributes) draft.Add(attribute);
  if (draft.Has(attr::kExecutionThread)) {
    reader_.Warn(DiagnosticCode::kIgnoredText, computation.name,
                 Cat("this runs on the thread of its async-start, ",
                     Quoted(thread), ", which replaces the one written"));
  }
  draft.Remove(attr::kExecutionThread);
  AddAttribute(draft, attr::kExecutionThread, thread);
  computation.attributes = module_->arena.Copy<Attribute>(draft.attributes);
}

}  // namespace hlo::internal
