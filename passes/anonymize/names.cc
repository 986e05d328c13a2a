#include "hlo/passes/anonymize/internal/names.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "hlo/base/strings.h"
#include "hlo/editor/internal/checks.h"
#include "hlo/editor/internal/module_writer.h"
#include "hlo/ir/internal/async_sugar.h"

namespace hlo::internal {
namespace {

// Shardy finds the body of a shard_map by one of these parts of its name.
constexpr std::string_view kManualBodies[] = {
    "xla.sdy.manual_computation_body",
    "xla.sdy.inlinable_manual_computation_body"};

bool IsWrapper(Computation computation) {
  return std::ranges::any_of(computation.callers(), [](Instruction caller) {
    return caller.opcode() == Opcode::kAsyncStart;
  });
}

// A wrapper gets the names that `op-start` would give it, and so prints as one.
std::string_view StemFor(Computation computation) {
  if (computation.is_entry()) return "main";
  if (IsWrapper(computation)) return kHiddenComputationName;
  for (const std::string_view body : kManualBodies) {
    if (computation.name().find(body) != std::string_view::npos) return body;
  }
  return "computation";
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

// No new name of a part has an underscore before its number, so none of these
// can clash with one.
std::string_view StemFor(NameChange::Kind kind) {
  switch (kind) {
    case NameChange::Kind::kComputation:
      return "computation_";
    case NameChange::Kind::kMeshAxis:
      return "axis_";
    case NameChange::Kind::kCustomCallTarget:
      return "target_";
    case NameChange::Kind::kMesh:
      return "mesh_";
    case NameChange::Kind::kThread:
      return "thread_";
    default:  // The name of a composite needs a dot.
      return "user.text_";
  }
}

}  // namespace

std::string Pseudonyms::Of(NameChange::Kind kind, std::string_view name) {
  auto& given = given_[kind];
  const auto [entry, is_new] = given.try_emplace(ToAbsl(name));
  if (is_new) {
    entry->second = Cat(StemFor(kind), given.size());
    changes_.push_back({kind, std::string(name), entry->second});
  }
  return entry->second;
}

// Every name changes and the new ones differ, so a clash is only with a name
// that has yet to go, and the editor's checks are passed over.
void Pseudonyms::RenameParts(Module& module, const Module& original) {
  using Kind = NameChange::Kind;
  ModuleData& data = Access::Data(module);
  GraphIndex& index = ModuleWriter::Of(data).index();
  data.name = NameThatReadsBack(module, "module");
  changes_.push_back(
      {Kind::kModule, std::string(original.name()), std::string(data.name)});
  int64_t computations = 0;
  int64_t instructions = 0;
  for (const Computation computation : module.computations()) {
    const std::string before(computation.name());
    const bool is_written = !IsImplied(original.computations()[computations]);
    const bool is_wrapper = IsWrapper(computation);
    const std::string name = Cat(StemFor(computation), '.', ++computations);
    if (is_written) changes_.push_back({Kind::kComputation, before, name});
    given_[Kind::kComputation].emplace(before, name);
    index.Rename(computation, data.arena.CopyText(name));
    for (const Instruction instruction : computation.instructions()) {
      const std::string after =
          Cat(StemFor(instruction, is_wrapper), '.', ++instructions);
      if (is_written) {
        changes_.push_back({Kind::kInstruction, std::string(instruction.name()),
                            after, before});
      }
      index.Rename(instruction, data.arena.CopyText(after));
    }
  }
}

}  // namespace hlo::internal
