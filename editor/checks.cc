#include "hlo/editor/internal/checks.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/editor/internal/module_writer.h"
#include "hlo/ir/internal/async_sugar.h"
#include "hlo/ir/internal/names.h"
#include "hlo/ir/semantics.h"

namespace hlo::internal {
namespace {

absl::Status CheckOwned(const ModuleData& module, const ModuleData* owner,
                        std::string_view name, bool is_erased) {
  if (owner != &module) return Refusal(Quoted(name), " is in another module");
  if (is_erased) return Refusal(Quoted(name), " has been erased");
  return absl::OkStatus();
}

}  // namespace

absl::Status CheckLive(const ModuleData& module, Computation computation) {
  return CheckOwned(module, Access::Record(computation).module,
                    computation.name(), computation.is_erased());
}

absl::Status CheckLive(const ModuleData& module, Instruction instruction) {
  return CheckOwned(module, Access::Record(instruction).parent->module,
                    instruction.name(), instruction.is_erased());
}

absl::Status CheckMembers(Computation computation,
                          absl::Span<const Instruction> instructions) {
  const ModuleData& module = *Access::Record(computation).module;
  for (const Instruction instruction : instructions) {
    HLO_REFUSE_UNLESS(CheckLive(module, instruction));
    if (instruction.parent() != computation) {
      return Refusal(Quoted(instruction.name()), " is in ",
                     Quoted(instruction.parent().name()), ", not in ",
                     Quoted(computation.name()));
    }
  }
  return absl::OkStatus();
}

absl::Status CheckLegalName(std::string_view name) {
  const std::string legal = SanitizeName(name);
  if (legal == name) return absl::OkStatus();
  return Refusal(Quoted(name), " is not a legal name; ", Quoted(legal), " is");
}

absl::Status CheckNewName(Computation scope, std::string_view name) {
  if (!scope.FindInstruction(name)) return CheckLegalName(name);
  return Refusal(Quoted(scope.name()), " already has an instruction named ",
                 Quoted(name));
}

absl::Status CheckNewName(ModuleData& module, std::string_view name) {
  if (GraphIndex::Of(module).ComputationsNamed(name).empty()) {
    return CheckLegalName(name);
  }
  return Refusal("there is already a computation named ", Quoted(name));
}

absl::Status CheckCallees(Computation caller,
                          absl::Span<const Computation> callees) {
  ModuleData& module = *Access::Record(caller).module;
  for (const Computation callee : callees) {
    HLO_REFUSE_UNLESS(CheckLive(module, callee));
  }
  const auto late = ModuleWriter::Of(module).NotBefore(caller, callees);
  if (late.empty() || late.front() != caller) return absl::OkStatus();
  return Refusal(Quoted(caller.name()), " would call itself");
}

absl::Status CheckMayFollow(Instruction instruction,
                            absl::Span<const Instruction> needed) {
  ModuleData& module = *Access::Record(instruction).parent->module;
  const auto late = ModuleWriter::Of(module).NotBefore(instruction, needed);
  if (late.empty() || late.front() != instruction) return absl::OkStatus();
  return CycleRefusal(instruction);
}

absl::Status CycleRefusal(Instruction instruction) {
  return Refusal(Quoted(instruction.name()), " would depend on itself");
}

absl::Status CheckUnused(Instruction instruction) {
  if (instruction.is_root())
    return Refusal(Quoted(instruction.name()), " is the root");
  const GraphIndex& index =
      GraphIndex::Of(*Access::Record(instruction).parent->module);
  for (const absl::Span<const Instruction> dependents :
       {instruction.users(), index.referrers(instruction)}) {
    if (dependents.empty()) continue;
    return Refusal(Quoted(dependents[0].name()), " depends on ",
                   Quoted(instruction.name()));
  }
  return absl::OkStatus();
}

absl::Status CheckPassesAll(Instruction caller, Computation callee) {
  if (caller.operands().size() == callee.parameters().size())
    return absl::OkStatus();
  return Refusal(Quoted(caller.name()), " has ",
                 Counted(std::ssize(caller.operands()), "operand"), ", but ",
                 Quoted(callee.name()), " takes ", callee.parameters().size());
}

absl::Status CheckKeepsNumbering(Instruction instruction) {
  if (instruction.opcode() != Opcode::kParameter ||
      instruction == instruction.parent().parameters().back()) {
    return absl::OkStatus();
  }
  return Refusal(Quoted(instruction.name()),
                 " is a parameter, and only the last can be erased");
}

absl::Status CheckReferences(Computation computation,
                             const References& references) {
  HLO_REFUSE_UNLESS(CheckMembers(computation, references.instructions));
  return CheckCallees(computation, references.computations);
}

absl::Status CheckUnknownNames(absl::Span<const Attribute> attributes) {
  std::set<std::string_view> names;
  for (const Attribute attribute : attributes) {
    if (attribute.id() == AttributeId::kUnknown &&
        !names.insert(attribute.name()).second) {
      return Refusal(Quoted(attribute.name()), " is given twice");
    }
  }
  if (names.size() <= kMostAttributes) return absl::OkStatus();
  return Refusal("the limit is ", kMostAttributes, " unknown attributes");
}

absl::Status CheckDropsNoStart(Instruction user,
                               absl::Span<const int64_t> indices) {
  for (const int64_t index : indices) {
    if (index >= std::ssize(user.operands())) continue;
    const Instruction operand = user.operands()[index];
    if (!DoneOf(operand.opcode())) continue;
    return Refusal(Quoted(operand.name()), " would never be finished");
  }
  return absl::OkStatus();
}

bool IsForeignLink(Instruction instruction) {
  if (instruction.opcode() != Opcode::kUnknown ||
      instruction.operands().empty()) {
    return false;
  }
  const std::string_view name = instruction.opcode_name();
  const std::optional<AsyncSugar> sugar = FindAsyncSugar(name);
  const std::optional<Opcode> link = sugar ? sugar->link : OpcodeFromName(name);
  return link && AsyncRoleOf(*link) >= AsyncRole::kUpdate;
}

std::string_view NameThatReadsBack(const Module& module,
                                   std::string_view wanted) {
  for (const Computation computation : module.computations()) {
    for (const Instruction at : computation.instructions()) {
      if (HasLostCallee(at) ||
          (IsForeignLink(at) &&
           at.operands()[0].opcode() == Opcode::kParameter)) {
        return kLoneName;
      }
    }
  }
  return wanted;
}

InstructionList WithoutRepeats(InstructionList list) {
  absl::flat_hash_set<Instruction> seen;
  std::erase_if(list, [&](Instruction i) { return !seen.insert(i).second; });
  return list;
}

IntList Ascending(absl::Span<const int64_t> numbers) {
  const std::set<int64_t> sorted(numbers.begin(), numbers.end());
  return {sorted.begin(), sorted.end()};
}

}  // namespace hlo::internal
