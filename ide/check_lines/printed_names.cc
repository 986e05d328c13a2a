#include "hlo/ide/check_lines/internal/printed_names.h"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "hlo/base/strings.h"
#include "hlo/editor/editor.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/printer/internal/unique_names.h"

namespace hlo::internal {
namespace {

// A copy whose parts are in the same places, with `part` renamed.
Module WithName(const Module& module, NamedPart part, std::string_view name) {
  Module copy = Clone(module);
  const auto rename = [&](auto original, auto copied) {
    // The caller's own rename reports a refusal.
    if (NamedPart(original) == part)
      Editor(copy).Rename(copied, name).IgnoreError();
  };
  for (size_t c = 0; c < module.computations().size(); ++c) {
    const Computation original = module.computations()[c];
    const Computation copied = copy.computations()[c];
    rename(original, copied);
    for (size_t i = 0; i < original.instructions().size(); ++i)
      rename(original.instructions()[i], copied.instructions()[i]);
  }
  return copy;
}

}  // namespace

PrintedNames::PrintedNames(const Module& module, NamedPart part,
                           std::string_view name)
    : part_(part),
      before_(std::visit([](auto each) { return each.name(); }, part)),
      after_(name) {
  // A module with a syntax error cannot be printed, so its names count as is.
  if (Access::Data(module).is_damaged) {
    (part.index() == 0 ? instructions_ : computations_)[before_] = after_;
    return;
  }
  const Module renamed = WithName(module, part, name);
  const Renamings was = UniqueNames(module);
  const Renamings is = UniqueNames(renamed);
  for (size_t c = 0; c < module.computations().size(); ++c) {
    const Computation old = module.computations()[c];
    const Computation now = renamed.computations()[c];
    Add(old, was.Of(old), is.Of(now), computations_);
    for (size_t i = 0; i < old.instructions().size(); ++i) {
      const Instruction each = old.instructions()[i];
      Add(each, was.Of(each), is.Of(now.instructions()[i]), instructions_);
    }
  }
}

template <typename Part>
void PrintedNames::Add(Part part, std::string_view before,
                       std::string_view after, Table& table) {
  table.emplace(before, after);
  if (NamedPart(part) == part_) {
    before_ = before;
    after_ = after;
  } else if (StemOf(before) == StemOf(before_)) {
    shares_stem_ = true;
  }
}

std::optional<std::string_view> PrintedNames::Renamed(
    std::string_view name, const Context& context) const {
  const auto computation = computations_.find(ToAbsl(name));
  const auto instruction = instructions_.find(ToAbsl(name));
  if (computation != computations_.end() &&
      (context.suggests_computation || instruction == instructions_.end())) {
    return computation->second;
  }
  // Inside a body, a name is first that of the instruction that is written so.
  if (const auto local =
          context.scope ? context.scope->FindInstruction(name) : std::nullopt) {
    if (NamedPart(*local) == part_) return after_;
    if (name == before_) return name;
  }
  if (instruction == instructions_.end()) return std::nullopt;
  return instruction->second;
}

}  // namespace hlo::internal
