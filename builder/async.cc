// Asynchronous operations. `add-start(a, b)` is sugar for an async-start of a
// hidden computation that adds its parameters; `add-update` and `add-done` are
// async-update and async-done.

#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "hlo/base/strings.h"
#include "hlo/builder/builder.h"
#include "hlo/ir/internal/async_sugar.h"
#include "hlo/ir/internal/references.h"

namespace hlo::internal {

std::optional<Instruction> AsyncStartOf(Computation callee) {
  InstructionRecord* start = Access::Record(callee).async_start;
  if (start == nullptr || start->is_erased) return std::nullopt;
  const Computation* called = Access::Handle(start).Get(attr::kCalls);
  if (called == nullptr || *called != callee) return std::nullopt;
  return Access::Handle(start);
}

bool Builder::CompleteAsyncStart(Draft& draft) {
  const absl::Span<const Shape> parts = draft.shape->shape.tuple_shapes();
  if (parts.size() < 2 || !parts[0].is_tuple()) {
    return Malformed(Part::ResultShape(),
                     "the shape must be ((operands...), result, context...)");
  }
  if (draft.wrapped != Opcode::kUnknown) return WrapOperation(draft);
  const Computation* callee = draft.Get(attr::kCalls);
  const auto other = callee ? AsyncStartOf(*callee) : std::nullopt;
  return !other || &Access::Record(*other) == draft.original ||
         Malformed(Part::Of(attr::kCalls),
                   Cat(Quoted(callee->name()),
                       " is already run by another async-start"),
                   other);
}

// Moves the operation, and the attributes that are its own, into a computation.
bool Builder::WrapOperation(Draft& draft) {
  Draft inner = {.name = PaddedNameOf(draft.wrapped),
                 .shape = Intern(draft.shape->shape.tuple_shapes()[1]),
                 .opcode_text = draft.opcode_text,
                 .range = draft.range};
  inner.SetOpcode(draft.wrapped);
  draft.seen = {};
  for (const Attribute attribute : std::exchange(draft.attributes, {})) {
    (BelongsToWrapped(attribute.id(), inner.opcode) ? inner : draft)
        .Add(attribute);
  }
  ComputationDraft hidden = {module_.NewComputation()};
  hidden.computation->name = kHiddenComputationName;
  for (const Instruction operand : draft.operands) {
    static constexpr ShortText kName(kHiddenParameterName);
    Draft parameter = {.name = kName, .shape = Access::Record(operand).shape};
    parameter.SetOpcode(Opcode::kParameter);
    parameter.Add(module_.AddAttribute(attr::kParameterNumber,
                                       std::ssize(inner.operands)));
    inner.operands.push_back(Access::Handle(Add(parameter, hidden)));
  }
  if (!Complete(inner)) return false;
  Add(inner, hidden);
  draft.Add(
      module_.AddAttribute(attr::kCalls, Access::Handle(hidden.computation)));
  return Close(hidden);
}

// What an update or done repeats of its start must agree, and is then dropped.
bool Builder::CompleteAsyncLink(Draft& draft) {
  const Instruction previous = draft.operands[0];
  if (DoneOf(previous.opcode()) != Opcode::kAsyncDone) {
    return Malformed(Part::Operand(0),
                     "the operand must be an async start or update", previous);
  }
  const Instruction start = Access::Handle(module_.async_starts[previous.id()]);
  const auto disagree = [&](std::string_view what, std::string_view actual) {
    return Malformed(
        Part::OpcodeWord(),
        Cat("the ", what, " differs from that of the start, ", Quoted(actual)),
        start);
  };
  if (const Computation* callee = start.Get(attr::kCalls)) {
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
  const std::string* thread = start.Get(attr::kAsyncExecutionThread);
  if (const std::string* repeated = draft.Get(attr::kAsyncExecutionThread);
      repeated != nullptr && thread != nullptr && *repeated != *thread) {
    return disagree("thread", *thread);
  }
  draft.Remove(attr::kCalls);
  draft.Remove(attr::kAsyncExecutionThread);
  return true;
}

void Builder::TrackAsync(Instruction link) {
  InstructionRecord* start = &Access::Record(link);
  if (link.opcode() != Opcode::kAsyncStart) {
    start = module_.async_starts[link.operands()[0].id()];
  } else if (const Computation* callee = link.Get(attr::kCalls)) {
    Access::Record(*callee).async_start = start;
  }
  module_.async_starts[link.id()] = start;
}

std::vector<InstructionRecord*> EnclosingAsyncStarts(
    absl::Span<const Computation> all) {
  std::vector<InstructionRecord*> starts(
      Access::Record(all[0]).module->computation_id_limit);
  // Callers come after their callees.
  for (const Computation computation : std::views::reverse(all)) {
    for (const Instruction caller : computation.instructions()) {
      InstructionRecord* start = caller.opcode() == Opcode::kAsyncStart
                                     ? &Access::Record(caller)
                                     : starts[computation.id()];
      if (start == nullptr) continue;
      ForEachCallee(caller, [&](Computation callee) {
        InstructionRecord*& other = starts[callee.id()];
        if (other == nullptr || other->id < start->id) other = start;
      });
    }
  }
  return starts;
}

std::vector<Computation> Builder::SpreadThreads(
    absl::Span<const Computation> all) {
  std::vector<Computation> overruled;
  if (module_.async_starts.empty()) return overruled;
  const std::vector<InstructionRecord*> starts = EnclosingAsyncStarts(all);
  for (const Computation computation : all) {
    InstructionRecord* start = starts[computation.id()];
    const std::string* thread =
        start ? Access::Handle(start).Get(attr::kAsyncExecutionThread)
              : nullptr;
    if (thread == nullptr || *thread == computation.execution_thread())
      continue;
    if (computation.Has(attr::kExecutionThread))
      overruled.push_back(computation);
    Draft draft;
    draft.SetAttributes(computation.attributes());
    draft.Remove(attr::kExecutionThread);
    draft.Add(module_.AddAttribute(attr::kExecutionThread, *thread));
    Access::Record(computation).attributes =
        module_.arena.Copy<Attribute>(draft.attributes);
  }
  return overruled;
}

}  // namespace hlo::internal
