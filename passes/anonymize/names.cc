// New names for the module, its computations and its instructions.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "hlo/base/strings.h"
#include "hlo/editor/editor.h"
#include "hlo/editor/internal/checks.h"
#include "hlo/editor/internal/module_writer.h"
#include "hlo/ir/internal/async_sugar.h"
#include "hlo/passes/anonymize/internal/parts.h"

namespace hlo::internal {
namespace {

// Shardy finds the body of a shard_map by this part of its name.
constexpr std::string_view kManualBody = "xla.sdy.manual_computation_body";

bool IsWrapper(Computation computation) {
  return std::ranges::any_of(computation.callers(), [](Instruction caller) {
    return caller.opcode() == Opcode::kAsyncStart;
  });
}

// A wrapper gets the names that `op-start` would give it, and so prints as one.
std::string_view StemFor(Computation computation) {
  if (computation.is_entry()) return "main";
  if (IsWrapper(computation)) return kHiddenComputationName;
  const bool is_manual =
      computation.name().find(kManualBody) != std::string_view::npos;
  return is_manual ? kManualBody : "computation";
}

std::string StemFor(Instruction instruction, bool is_wrapped) {
  const Opcode opcode = instruction.opcode();
  if (opcode == Opcode::kUnknown) return "value";
  if (is_wrapped && opcode == Opcode::kParameter)
    return std::string(kHiddenParameterName);
  if (!IsAsync(opcode) || !instruction.async_wrapped())
    return std::string(OpcodeName(opcode));
  return Cat(OpcodeName(instruction.async_wrapped()->opcode()),
             AsyncSuffix(opcode));
}

}  // namespace

// Every name changes and the new ones differ, so a clash is only with a name
// that has yet to go, and the editor's checks are passed over.
absl::Status RenameParts(Module& module, const Module& original,
                         std::vector<NameChange>& changes) {
  using Kind = NameChange::Kind;
  ModuleData& data = Access::Data(module);
  GraphIndex& index = ModuleWriter::Of(data).index();
  const std::string module_name(IsFragment(module) ? module.name() : "module");
  changes.push_back({Kind::kModule, std::string(module.name()), module_name});
  int64_t computations = 0;
  int64_t instructions = 0;
  for (const Computation computation : module.computations()) {
    const std::string before(computation.name());
    const bool is_written = !IsImplied(original.computations()[computations]);
    const bool is_wrapper = IsWrapper(computation);
    const std::string name = Cat(StemFor(computation), '.', ++computations);
    if (is_written) changes.push_back({Kind::kComputation, before, name});
    index.Rename(computation, data.arena.CopyText(name));
    for (const Instruction instruction : computation.instructions()) {
      const std::string after =
          Cat(StemFor(instruction, is_wrapper), '.', ++instructions);
      if (is_written) {
        changes.push_back({Kind::kInstruction, std::string(instruction.name()),
                           after, before});
      }
      index.Rename(instruction, data.arena.CopyText(after));
    }
  }
  return Editor(module).RenameModule(module_name);
}

}  // namespace hlo::internal
