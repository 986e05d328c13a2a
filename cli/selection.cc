#include "hlo/cli/selection.h"

#include <optional>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/base/suggestion.h"
#include "hlo/ir/module.h"

namespace hlo::cli {
namespace {

using Name = std::optional<std::string_view>;

Name WithoutPercent(Name name) {
  return name && name->starts_with('%') ? name->substr(1) : name;
}

std::optional<Selection> SelectIn(const Module& module, Name computation,
                                  Name instruction) {
  const std::optional<Computation> scope =
      computation ? module.FindComputation(*computation) : module.entry();
  if (!scope) return std::nullopt;
  if (!instruction) return Selection{*scope};
  // Of instructions with one name, the entry's is the likeliest to be meant.
  std::optional<Instruction> found = scope->FindInstruction(*instruction);
  if (!found && !computation) found = module.FindInstruction(*instruction);
  if (!found) return std::nullopt;
  return Selection{found->parent(), found};
}

absl::Status NoSuchPart(absl::Span<const Module> modules, Name computation,
                        Name instruction) {
  bool lacks_computation = computation.has_value();
  for (const Module& module : modules) {
    if (computation && module.FindComputation(*computation)) {
      lacks_computation = false;
    }
  }
  const std::string_view name = lacks_computation ? *computation : *instruction;
  internal::Suggestion suggestion(name);
  for (const Module& module : modules) {
    for (const Computation scope : module.computations()) {
      if (lacks_computation) {
        suggestion.Consider(scope.name());
      } else if (!computation || scope.name() == *computation) {
        for (const Instruction candidate : scope.instructions()) {
          suggestion.Consider(candidate.name());
        }
      }
    }
  }
  const bool is_scoped = computation && !lacks_computation;
  return absl::NotFoundError(
      internal::Cat(modules.front().source().name(), " has no ",
                    lacks_computation ? "computation " : "instruction ",
                    internal::Quoted(name),
                    is_scoped ? " in " + internal::Quoted(*computation) : "",
                    suggestion.ToClause()));
}

}  // namespace

absl::StatusOr<std::vector<Selection>> Select(absl::Span<const Module> modules,
                                              Name computation,
                                              Name instruction) {
  computation = WithoutPercent(computation);
  instruction = WithoutPercent(instruction);
  std::vector<Selection> selections;
  for (const Module& module : modules) {
    if (const auto found = SelectIn(module, computation, instruction)) {
      selections.push_back(*found);
    }
  }
  if (selections.empty()) return NoSuchPart(modules, computation, instruction);
  return selections;
}

}  // namespace hlo::cli
