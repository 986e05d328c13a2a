// The largest steps. Each builds a new module of what it keeps, so its time
// depends on that alone.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <ranges>
#include <string>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/status/statusor.h"
#include "hlo/editor/internal/checks.h"
#include "hlo/editor/internal/edits.h"
#include "hlo/ir/internal/references.h"
#include "hlo/ir/semantics.h"
#include "hlo/passes/extract/internal/extractor.h"
#include "hlo/passes/reduce/internal/step.h"

namespace hlo::internal::reduce {
namespace {

bool IsScalarConstant(Instruction instruction) {
  return instruction.opcode() == Opcode::kConstant &&
         instruction.shape().is_scalar();
}

bool IsRootTuple(Instruction instruction) {
  return instruction.is_root() && instruction.opcode() == Opcode::kTuple;
}

// The others follow from what is kept. A scalar keeps its value, which a fault
// may well need.
bool MayBeCut(Instruction instruction) {
  return instruction.opcode() != Opcode::kParameter &&
         !IsScalarConstant(instruction) && !IsRootTuple(instruction);
}

std::vector<Change> ListCuts(Computation computation) {
  std::vector<Change> changes;
  for (const Instruction at : std::views::reverse(computation.instructions())) {
    if (MayBeCut(at)) changes.push_back({at});
  }
  return changes;
}

// What was a result stays one, and so does whatever has lost its users. Nothing
// that is kept can then be optimised away.
InstructionList OutputsOf(Computation computation, const InstructionSet& kept) {
  InstructionList outputs;
  const auto is_kept = [&](Instruction user) { return kept.contains(user); };
  for (const Instruction value : computation.instructions()) {
    if (is_kept(value) &&
        (value.is_root() || std::ranges::any_of(value.users(), IsRootTuple) ||
         std::ranges::none_of(value.users(), is_kept))) {
      outputs.push_back(value);
    }
  }
  return outputs;
}

// What goes becomes a parameter where it is still needed.
absl::StatusOr<Module> CutAway(const Module& module, Changes changes) {
  const Computation computation = changes[0].at.parent();
  InstructionSet gone;
  for (const Change& change : changes) gone.insert(change.at);
  InstructionList kept = ListOf(computation.instructions());
  std::erase_if(
      kept, [&](Instruction i) { return !MayBeCut(i) || gone.contains(i); });
  Cut cut = {.taken = {kept.begin(), kept.end()}};
  Partners().Take(kept, cut.taken);
  cut.outputs = OutputsOf(computation, cut.taken);
  if (cut.outputs.empty()) return Refusal("nothing would be left");
  for (const Instruction user : kept) {
    for (const Instruction operand : user.operands()) {
      if (IsScalarConstant(operand)) cut.taken.insert(operand);
    }
  }
  return CopyAsModule(cut, module.name());
}

// The entry's root, if it is a fusion and the entry does nothing else.
const Computation* SoleFusion(const Module& module) {
  const Computation entry = module.entry();
  const bool is_alone =
      ListCuts(entry).size() == 1 &&
      CalleeRoleOf(entry.root().opcode()) == CalleeRole::kFused;
  return is_alone ? entry.root().Get(attr::kCalls) : nullptr;
}

// Makes a fusion like `model` of the whole entry.
absl::Status FuseEntry(Module& module, Instruction model) {
  Composer composer(module);
  const Computation fused = module.entry();
  const absl::StatusOr<Computation> entry =
      composer.editor().AddComputation(model.parent().name());
  HLO_REFUSE_UNLESS(entry.status());
  InstructionList operands;
  for (const Instruction parameter : fused.parameters()) {
    operands.push_back(composer.Add(*entry, Opcode::kParameter, {},
                                    {.shape = parameter.shape()}));
  }
  Attributes attributes = Attributes().Set(attr::kCalls, fused);
  for (const AttributeId id : {AttributeId::kKind, AttributeId::kBackendConfig,
                               AttributeId::kFrontendAttributes}) {
    if (model.Has(id)) attributes.SetValue(id, *model.Find(id));
  }
  const Instruction fusion = composer.Add(*entry, model.opcode(), operands,
                                          {attributes, fused.root().shape()});
  composer.Check(composer.editor().SetRoot(fusion));
  composer.Check(composer.editor().SetEntry(*entry));
  composer.editor().Rename(fusion, model.name()).IgnoreError();
  HLO_REFUSE_UNLESS(composer.status());
  return WriteEntryLayout(module);
}

absl::StatusOr<Module> CutAwayInFusion(const Module& module, Changes changes) {
  absl::StatusOr<Module> smaller = CutAway(module, changes);
  if (smaller.ok())
    HLO_REFUSE_UNLESS(FuseEntry(*smaller, module.entry().root()));
  return smaller;
}

// The entry's callees and what nothing calls. The larger come first, since they
// are likelier to hold the fault, and reducers last.
std::vector<Change> ListCallees(const Module& module) {
  std::vector<Change> changes;
  // By id, with callees; in floating point, as calls may double at each level.
  std::vector<double> weights(module.computation_id_limit());
  for (const Computation computation : module.computations()) {
    double& weight = weights[computation.id()];
    for (const Instruction instruction : computation.instructions()) {
      weight += 1;
      ForEachCallee(instruction, [&](Computation callee) {
        weight += weights[callee.id()];
      });
    }
    const auto callers = computation.callers();
    const auto is_in_entry = [](Instruction i) {
      return i.parent().is_entry();
    };
    if (callers.empty() ? !computation.is_entry()
                        : std::ranges::any_of(callers, is_in_entry)) {
      changes.push_back({computation.root()});
    }
  }
  std::ranges::stable_sort(changes, std::greater(), [&](const Change& change) {
    return weights[change.at.parent().id()];
  });
  return changes;
}

}  // namespace

constinit const Step kCutEntry = {
    .name = "choose a new root and parameters",
    .list = [](const Module& module) { return ListCuts(module.entry()); },
    .make = CutAway,
    .first_parts = 2,
};

constinit const Step kHoistCallee = {
    .name = "make a callee the entry",
    .list = ListCallees,
    .make =
        [](const Module& module, Changes changes) {
          return CopyAsModule(changes[0].at.parent(), module.name());
        },
    .first_parts = 2,
    .picks_entry = true,
};

constinit const Step kCutFusion = {
    .name = "cut the fusion down",
    .list =
        [](const Module& module) {
          const Computation* fused = SoleFusion(module);
          return fused != nullptr ? ListCuts(*fused) : std::vector<Change>();
        },
    .make = CutAwayInFusion,
    .first_parts = 2,
};

}  // namespace hlo::internal::reduce
