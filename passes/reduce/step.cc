#include "hlo/passes/reduce/internal/step.h"

#include <cstddef>
#include <cstdint>
#include <ranges>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "hlo/editor/editor.h"
#include "hlo/ir/module.h"

namespace hlo::internal::reduce {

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

}  // namespace hlo::internal::reduce
