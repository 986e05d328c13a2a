// A way to make a module smaller. It lists the changes that it could make, and
// makes any run of them at once. Whether the result is smaller, valid and new
// is for the search to find.

#ifndef HLO_PASSES_REDUCE_INTERNAL_STEP_H_
#define HLO_PASSES_REDUCE_INTERNAL_STEP_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/ir/module.h"
#include "hlo/passes/internal/composer.h"

namespace hlo::internal::reduce {

struct Change {
  Instruction at;
  // An operand, an element, a size or the like, if the step has a choice.
  int64_t which = 0;
};
using Changes = absl::Span<const Change>;

struct Step {
  std::string_view name;
  // Later instructions come first. What a change leaves dead then lies ahead in
  // the list, and the places that were passed stay as they are.
  std::vector<Change> (*list)(const Module& module);
  absl::StatusOr<Module> (*make)(const Module& module, Changes changes);
  // Into how many runs the list is cut at first.
  size_t first_parts = 1;
  // Its changes exclude one another, and each gives a new entry.
  bool picks_entry = false;
};

// cuts.cc
extern const Step kCutEntry;
extern const Step kHoistCallee;
extern const Step kCutFusion;
// values.cc
extern const Step kRemoveDeadCode;
extern const Step kMakeConstant;
extern const Step kBypass;
extern const Step kMergeParameters;
extern const Step kDropParameters;
// tuples.cc
extern const Step kDropUnreadElements;
extern const Step kDropElements;
// calls.cc
extern const Step kInlineCallees;
// operands.cc
extern const Step kDropOperands;
// attributes.cc
extern const Step kStripDebugInformation;
extern const Step kStripAttributeKinds;
extern const Step kStripAttributes;
extern const Step kResetLayouts;
// dimensions.cc
extern const Step kCollapseSizes;
extern const Step kHalveSizes;
extern const Step kCollapseParameters;
extern const Step kHalveParameters;

// A copy of a module to make changes in.
class Workbench {
 public:
  explicit Workbench(const Module& original);

  Module& module() { return module_; }
  Composer& composer() { return composer_; }
  Editor& editor() { return composer_.editor(); }
  // It may have been erased since.
  Instruction CopyOf(Instruction original) const {
    return *copies_[original.id()];
  }

  absl::StatusOr<Module> Finish();
  // The same, without what the changes have left unused.
  absl::StatusOr<Module> TidyAndFinish();

 private:
  Module module_;
  Composer composer_{module_};
  std::vector<std::optional<Instruction>> copies_;
};

// Step::make, where `change` makes one at the copy of its instruction.
template <void (*kChange)(Workbench& bench, Instruction at, int64_t which)>
absl::StatusOr<Module> OneByOne(const Module& module, Changes changes) {
  Workbench bench(module);
  for (const auto& [original, which] : changes) {
    const Instruction at = bench.CopyOf(original);
    if (!at.is_erased()) kChange(bench, at, which);
  }
  return bench.TidyAndFinish();
}

// Calls `change` once for each instruction, with its copy and all its choices.
void ForEachInstruction(
    Workbench& bench, Changes changes,
    absl::FunctionRef<void(Instruction at, const IntList& which)> change);

// Step::list, for a step that changes the whole module or nothing.
std::vector<Change> OneChange(const Module& module);
// For Step::list: `count` says how many choices there are at an instruction.
std::vector<Change> ChoicesAtEach(const Module& module,
                                  absl::FunctionRef<size_t(Instruction)> count);

}  // namespace hlo::internal::reduce

#endif  // HLO_PASSES_REDUCE_INTERNAL_STEP_H_
