#include "hlo/passes/reduce/internal/step.h"

#include <cstddef>
#include <cstdint>
#include <ranges>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "hlo/editor/editor.h"

namespace hlo::internal::reduce {
namespace {

bool IsScalarInteger(Instruction instruction) {
  const Shape& shape = instruction.shape();
  return shape.is_scalar() && IsIntegral(shape.element_type());
}

// Those of the condition, and what the body gives for the state that they read.
InstructionList CountersOf(Computation condition, Computation body) {
  InstructionList counters;
  const Instruction state = body.root();
  if (IsScalarInteger(state)) counters.push_back(state);
  for (const Instruction instruction : condition.instructions()) {
    if (!IsScalarInteger(instruction)) continue;
    counters.push_back(instruction);
    const int64_t* index = instruction.Get(attr::kIndex);
    if (index != nullptr && state.opcode() == Opcode::kTuple &&
        static_cast<size_t>(*index) < state.operands().size()) {
      counters.push_back(state.operands()[*index]);
    }
  }
  return counters;
}

}  // namespace

Workbench::Workbench(const Module& original)
    : module_(Clone(original)), copies_(original.instruction_id_limit()) {
  for (size_t c = 0; c < original.computations().size(); ++c) {
    const auto before = original.computations()[c].instructions();
    const auto after = module_.computations()[c].instructions();
    for (size_t i = 0; i < before.size(); ++i)
      copies_[before[i].id()] = after[i];
  }
}

absl::StatusOr<Module> Workbench::Finish() {
  if (!composer_.status().ok()) return composer_.status();
  return std::move(module_);
}

absl::StatusOr<Module> Workbench::TidyAndFinish() {
  if (composer_.status().ok()) composer_.Tidy();
  return Finish();
}

void ForEachInstruction(
    Workbench& bench, Changes changes,
    absl::FunctionRef<void(Instruction at, const IntList& which)> change) {
  IntList which;
  for (size_t i = 0; i < changes.size(); ++i) {
    which.push_back(changes[i].which);
    if (i + 1 < changes.size() && changes[i + 1].at == changes[i].at) continue;
    const Instruction at = bench.CopyOf(changes[i].at);
    if (!at.is_erased()) change(at, which);
    which.clear();
  }
}

std::vector<Change> OneChange(const Module& module) {
  return {{module.entry().root()}};
}

std::vector<Change> ChoicesAtEach(
    const Module& module, absl::FunctionRef<size_t(Instruction)> count) {
  std::vector<Change> changes;
  for (const Computation parent : std::views::reverse(module.computations())) {
    for (const Instruction at : std::views::reverse(parent.instructions())) {
      const auto choices = static_cast<int64_t>(count(at));
      for (int64_t i = 0; i < choices; ++i) changes.push_back({at, i});
    }
  }
  return changes;
}

InstructionSet LoopCounters(const Module& module) {
  InstructionList pending;
  for (const Computation computation : module.computations()) {
    for (const Instruction loop : computation.instructions()) {
      if (loop.opcode() != Opcode::kWhile) continue;
      const Computation* condition = loop.Get(attr::kCondition);
      const Computation* body = loop.Get(attr::kBody);
      if (condition == nullptr || body == nullptr) continue;
      const InstructionList own = CountersOf(*condition, *body);
      pending.insert(pending.end(), own.begin(), own.end());
    }
  }
  InstructionSet counters;
  while (!pending.empty()) {
    const Instruction next = pending.back();
    pending.pop_back();
    if (!IsScalarInteger(next) || !counters.insert(next).second) continue;
    pending.insert(pending.end(), next.operands().begin(),
                   next.operands().end());
    // A compiled loop counts inside a fusion.
    for (const Computation callee : next.callees())
      pending.push_back(callee.root());
  }
  return counters;
}

}  // namespace hlo::internal::reduce
