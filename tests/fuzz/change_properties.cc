// What holds of the editor and the passes: nothing comes out worse than it was.

#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/hlo.h"
#include "hlo/tests/editor/invariants.h"
#include "hlo/tests/editor/random_editor.h"
#include "hlo/tests/fuzz/families.h"

namespace hlo::test {
namespace {

bool IsValid(const Module& module) {
  return Verify(module, {.max_errors = 1}).ok();
}

// The editor makes no promise of a fault that XLA lets pass.
bool IsFaultless(const Module& module) {
  return Verify(module, {.max_errors = 1}).empty();
}

std::string CheckReadsBack(const Module& module) {
  if (std::string wrong = FindInconsistency(module); !wrong.empty())
    return wrong;
  const std::string text = Print(module);
  const absl::StatusOr<Module> read = ParseModule(text);
  if (!read.ok()) return text + read.status().ToString();
  if (IsAsPrinted(*read, module)) return "";
  return text + "reads back as another module:\n" +
         Diff(module, *read).ToString();
}

std::string CheckNoWorse(const Module& result, bool was_valid) {
  const Diagnostics faults = was_valid ? Verify(result) : Diagnostics();
  if (faults.ok()) return CheckReadsBack(result);
  return Print(result) + "is no longer valid: " + faults.ToString();
}

// A pass may refuse a module, but not for having made a text that is
// unreadable.
std::string CheckNoWorse(const absl::StatusOr<Module>& result, bool was_valid) {
  if (result.ok()) return CheckNoWorse(*result, was_valid);
  const std::string refusal = result.status().ToString();
  return Unless(refusal.find("would not read back") == std::string::npos,
                refusal);
}

}  // namespace

std::string CheckEdits(Module& module, Dice& dice) {
  RandomEditor editor(module, dice.Seed());
  std::string edits;
  std::string before = Snapshot(module);
  for (int step = 0; step < 4; ++step) {
    const absl::Status status = editor.Edit();
    edits += editor.last_edit() + ": " + status.ToString() + "\n";
    std::string after = Snapshot(module);
    if (!status.ok() && after != before)
      return edits + before + "was changed by a refused edit to\n" + after;
    before.swap(after);
  }
  const std::string failure = CheckReadsBack(module);
  return failure.empty() ? "" : edits + failure;
}

std::string CheckInlining(Module& module, Dice& dice) {
  const auto callers = dice.OneOf(module.computations()).callers();
  if (callers.empty()) return "";
  const bool was_valid = IsFaultless(module);
  const std::string before = Snapshot(module);
  if (Editor(module).Inline(dice.OneOf(callers)).ok())
    return CheckNoWorse(module, was_valid);
  return Unless(Snapshot(module) == before, "a refusal changed the module");
}

// The copies that look for a NaN read back, unless they are refused.
std::string CheckWatching(Module& module, Dice& dice) {
  if (!Verify(module).ok()) return "";
  const absl::StatusOr<NanWatch> watch = NanWatch::Of(module);
  if (!watch.ok()) return "";
  const absl::StatusOr<Module> copy =
      dice.OneIn(2) ? watch->Shadowed()
                    : watch->Probed(static_cast<int64_t>(dice.Below(1000)));
  return copy.ok() ? Unless(ParseModule(Print(*copy)).ok(),
                            "a watched copy does not read back")
                   : "";
}

std::string CheckPruning(Module& module, Dice& dice) {
  const bool was_valid = IsFaultless(module);
  const Instruction at = dice.AnyInstruction(module);
  const auto element = static_cast<int64_t>(dice.Below(3));
  Editor editor(module);
  if (editor.EraseTupleElements(at, {element}).ok() ||
      editor.EraseParameters({at}).ok()) {
    return CheckNoWorse(module, was_valid);
  }
  if (editor.RemoveDeadCode() == 0) return "";
  if (editor.RemoveDeadCode() != 0) return "dead code was left";
  return CheckNoWorse(module, was_valid);
}

std::string CheckUpgrade(Module& module, Dice& /*dice*/) {
  const bool was_valid = IsValid(module);
  if (!Upgrade(module).ok()) return CheckReadsBack(module);
  const std::string text = Print(module);
  absl::StatusOr<Module> read = ParseModule(text, {.strict = true});
  if (!read.ok()) return text + read.status().ToString();
  if (!IsValid(*read)) return Unless(!was_valid, text + "is no longer valid");
  const bool is_modern = Upgrade(*read).ok() && IsAsPrinted(*read, module);
  return is_modern ? "" : text + "was upgraded again, to\n" + Print(*read);
}

std::string CheckExtraction(Module& module, Dice& dice) {
  const bool was_valid = IsValid(module);
  const Instruction at = dice.AnyInstruction(module);
  if (dice.OneIn(3)) return CheckNoWorse(ForSingleDevice(module), was_valid);
  if (dice.OneIn(3))
    return CheckNoWorse(ExtractComputation(at.parent()), was_valid);
  const auto depth = static_cast<int64_t>(dice.Below(3));
  return CheckNoWorse(ExtractInstruction(at, depth), was_valid);
}

std::string CheckAnonymizing(Module& module, Dice& dice) {
  const bool removes = dice.OneIn(2);
  const auto result = Anonymize(module, {removes, removes, removes, removes});
  if (!result.ok()) return Unless(removes, result.status().ToString());
  const bool costs_the_same =
      removes ||
      ComputeCost(module.entry()) == ComputeCost(result->module.entry());
  return Unless(costs_the_same, "the cost changed") +
         CheckNoWorse(result->module, IsValid(module));
}

// A few tries, of which the last is read back.
std::string CheckReduction(Module& module, Dice& dice) {
  absl::StatusOr<Reducer> reducer = Reducer::For(module);
  if (!reducer.ok()) return "";
  for (size_t tries = dice.Below(10); tries > 0; --tries) {
    if (!reducer->Propose().empty()) reducer->Judge({dice.OneIn(6)});
  }
  const auto next = reducer->Propose();
  if (next.empty()) return "";
  if (next[0].module.instruction_count() > module.instruction_count())
    return next[0].text + "is larger";
  return CheckNoWorse(next[0].module, IsValid(module));
}

}  // namespace hlo::test
