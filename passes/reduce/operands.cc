// Narrowing an instruction that takes any number of arrays: a combined
// collective, a sort or a reduction of several, a concatenation, a custom call.
// The operands that go with one array, and its result, are called a lane.

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <ranges>
#include <set>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/editor/internal/checks.h"
#include "hlo/infer/infer.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/semantics.h"
#include "hlo/passes/reduce/internal/step.h"

namespace hlo::internal::reduce {
namespace {

using LaneSet = std::set<int64_t>;

struct Lanes {
  int64_t count = 0;
  // The lanes come twice among the operands, with so many others between.
  int64_t between = 0;
  // Whether the callee takes a pair for each lane, rather than two of each.
  bool is_paired = false;

  // Returns the lane of an operand, or -1 if it serves them all.
  int64_t OfOperand(int64_t index) const {
    if (index < count) return index;
    return index < count + between ? -1 : index - count - between;
  }
  int64_t OfParameter(int64_t number) const {
    return is_paired ? number / 2 : number % count;
  }
};

Lanes LanesOf(Instruction at) {
  const OpcodeInfo& info = InfoOf(at.opcode());
  const int64_t operands = std::ssize(at.operands());
  const bool is_per_element = info.callees == CalleeRole::kPerElement;
  if (!info.arity.is_variadic) return {};
  if (info.Has(kCollective) || info.rule == ShapeRule::kConcatenate ||
      info.rule == ShapeRule::kAfterAll ||
      info.rule == ShapeRule::kCustomCall) {
    return {operands};
  }
  if (!is_per_element || info.rule == ShapeRule::kMap) return {};
  if (info.rule == ShapeRule::kSort)
    return {.count = operands, .is_paired = true};
  return {.count = operands / 2, .between = operands % 2};
}

// Returns whether nothing minds if the shape of `at` changes.
bool IsMereResult(Instruction at) {
  while (DoneOf(at.opcode()) && at.users().size() == 1) at = at.users()[0];
  const auto users = at.users();
  return at.parent().is_entry() &&
         (users.empty() || (users.size() == 1 && users[0].is_root() &&
                            users[0].opcode() == Opcode::kTuple));
}

size_t LanesToDrop(Instruction at) {
  const int64_t count = LanesOf(at).count;
  if (at.opcode() == Opcode::kCustomCall)
    return at.Has(attr::kOutputToOperandAliasing) ? 0 : count;
  return count > 1 && IsMereResult(at) ? count : 0;
}

// Returns a copy of `whole`, in which constants stand for the lanes that go.
absl::StatusOr<Computation> NarrowedCallee(Composer& composer,
                                           Computation whole, Lanes lanes,
                                           const LaneSet& gone) {
  Editor& editor = composer.editor();
  absl::StatusOr<Computation> callee = editor.Clone(whole);
  HLO_REFUSE_UNLESS(callee.status());
  InstructionList unused;
  for (const Instruction parameter : ListOf(callee->parameters())) {
    if (!gone.contains(
            lanes.OfParameter(*parameter.Get(attr::kParameterNumber))))
      continue;
    HLO_REFUSE_UNLESS(editor.ReplaceAllUses(
        parameter, composer.Filled(*callee, parameter.shape())));
    unused.push_back(parameter);
  }
  HLO_REFUSE_UNLESS(editor.EraseParameters(unused));
  const Instruction root = callee->root();
  if (!root.shape().is_tuple()) return callee;
  HLO_REFUSE_UNLESS(
      editor.EraseTupleElements(root, IntList(gone.begin(), gone.end())));
  if (root.opcode() == Opcode::kTuple && root.operands().size() == 1)
    HLO_REFUSE_UNLESS(editor.SetRoot(root.operands()[0]));
  return callee;
}

template <typename T>
std::vector<T> OfKeptLanes(absl::Span<const T> by_operand, Lanes lanes,
                           const LaneSet& gone) {
  std::vector<T> kept;
  for (int64_t i = 0; i < std::ssize(by_operand); ++i) {
    if (!gone.contains(lanes.OfOperand(i))) kept.push_back(by_operand[i]);
  }
  return kept;
}

// Infers anew the shapes of the done of `changed` and of the tuple of results.
absl::Status InferUsersAgain(Editor& editor, Instruction changed) {
  while (changed.users().size() == 1) {
    changed = changed.users()[0];
    std::vector<Shape> shapes;
    for (const Instruction operand : changed.operands())
      shapes.push_back(operand.shape());
    const absl::StatusOr<Shape> shape =
        InferShape(changed.opcode(), shapes, Attributes(changed.attributes()));
    HLO_REFUSE_UNLESS(shape.status());
    HLO_REFUSE_UNLESS(editor.SetShape(changed, *shape));
  }
  return absl::OkStatus();
}

absl::Status DropLanes(Composer& composer, Instruction at,
                       const LaneSet& gone) {
  const Lanes lanes = LanesOf(at);
  InstructionOptions options = {Attributes(at.attributes())};
  if (at.opcode() == Opcode::kCustomCall) {
    options.shape = at.shape();
  } else {
    options.attributes.Remove(attr::kSharding).Remove(attr::kOrigin);
  }
  if (const ShapeList* all = at.Get(attr::kOperandLayoutConstraints)) {
    options.attributes.Set(attr::kOperandLayoutConstraints,
                           OfKeptLanes<Shape>(*all, lanes, gone));
  }
  // A collective applies one callee to each lane in turn.
  const Computation* callee = at.Get(attr::kToApply);
  if (callee != nullptr && !IsCollective(at.opcode())) {
    const auto narrowed = NarrowedCallee(composer, *callee, lanes, gone);
    HLO_REFUSE_UNLESS(narrowed.status());
    options.attributes.Set(attr::kToApply, *narrowed);
  }
  const Instruction narrow =
      composer.Add(at.parent(), at.opcode(),
                   OfKeptLanes(at.operands(), lanes, gone), options);
  composer.ReplaceKeepingName(at, narrow, ShapeChange::kAllow);
  HLO_REFUSE_UNLESS(composer.status());
  if (options.shape) return absl::OkStatus();
  return InferUsersAgain(composer.editor(), narrow);
}

absl::StatusOr<Module> DropOperands(const Module& module, Changes changes) {
  Workbench bench(module);
  ForEachInstruction(bench, changes, [&](Instruction at, const IntList& lanes) {
    LaneSet gone(lanes.begin(), lanes.end());
    // One has to stay, and the first is a sort's key.
    if (std::ssize(gone) == LanesOf(at).count &&
        InfoOf(at.opcode()).arity.least > 0) {
      gone.erase(0);
    }
    bench.composer().Check(DropLanes(bench.composer(), at, gone));
  });
  return bench.TidyAndFinish();
}

}  // namespace

constinit const Step kDropOperands = {
    .name = "drop operands",
    .list =
        [](const Module& module) { return ChoicesAtEach(module, LanesToDrop); },
    .make = DropOperands,
};

}  // namespace hlo::internal::reduce
