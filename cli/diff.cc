#include "hlo/analysis/diff/diff.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "absl/types/span.h"
#include "hlo/analysis/diff/internal/schedule.h"
#include "hlo/base/strings.h"
#include "hlo/cli/command.h"
#include "hlo/cli/commands.h"
#include "hlo/cli/console.h"
#include "hlo/cli/input.h"
#include "hlo/ir/module.h"

namespace hlo::cli {
namespace {

constexpr Flag kMetadataFlag = {"metadata", "",
                                "compare metadata and stack frames too"};
constexpr Flag kScheduleFlag = {"schedule", "",
                                "compare the order of scheduled modules too"};
constexpr const Flag* kDiffFlags[] = {&kMetadataFlag, &kScheduleFlag,
                                      &kStrictFlag, &kPartialFlag};

void NoteWhatIsLeftOut(const ModuleDiff& diff, std::string_view place,
                       Console& console) {
  if (diff.uncompared_constants > 0) {
    console.Note(
        internal::Cat(place, "could not compare ",
                      internal::Counted(diff.uncompared_constants, "constant"),
                      " written as {...}; XLA writes values with "
                      "--xla_dump_large_constants"));
  }
  if (diff.ignored_moves > 0) {
    console.Note(internal::Cat(
        place, internal::Counted(diff.ignored_moves, "instruction"),
        " moved in the schedule; --schedule makes that count"));
  }
}

// Pairs the modules in order, and returns whether anything differs.
bool WriteDifferences(absl::Span<const Module> before,
                      absl::Span<const Module> after,
                      const DiffOptions& options, Console& console) {
  const size_t pairs = std::min(before.size(), after.size());
  bool differs = before.size() != after.size();
  if (differs) {
    console.Write(
        internal::Cat("modules: ", before.size(), " -> ", after.size(), "\n"));
  }
  for (size_t i = 0; i < pairs; ++i) {
    const ModuleDiff diff = Diff(before[i], after[i], options);
    differs |= !diff.empty();
    if (pairs > 1 && !diff.empty())
      console.Write(
          internal::Cat("module ", i + 1, ": ", after[i].name(), "\n"));
    console.WriteRendered(diff.ToString(console.colors_output()));
    const std::string place =
        pairs > 1 ? internal::Cat("module ", i + 1, ": ") : "";
    NoteWhatIsLeftOut(diff, place, console);
    if (options.compare_schedule && !internal::IsScheduled(before[i]) &&
        !internal::IsScheduled(after[i])) {
      console.Note(
          internal::Cat(place, "neither module has a schedule to compare"));
    }
  }
  return differs;
}

ExitCode RunDiff(const Arguments& arguments, Console& console) {
  const DiffOptions options = {
      .compare_metadata = arguments.Has(kMetadataFlag),
      .compare_schedule = arguments.Has(kScheduleFlag)};
  bool differs = false;
  const auto compare_with_second = [&](absl::Span<Module> before) {
    return WithModules(arguments.operands()[1], arguments, console,
                       [&](absl::Span<Module> after) {
                         differs =
                             WriteDifferences(before, after, options, console);
                         return ExitCode::kSuccess;
                       });
  };
  if (WithModules(arguments.operands()[0], arguments, console,
                  compare_with_second) != ExitCode::kSuccess) {
    return ExitCode::kTrouble;
  }
  return differs ? ExitCode::kFailure : ExitCode::kSuccess;
}

}  // namespace

constinit const Command kDiffCommand = {
    .name = "diff",
    .operands = "BEFORE AFTER",
    .min_operands = 2,
    .max_operands = 2,
    .summary = "compare two modules by their graphs",
    .description =
        "Reports added, removed and changed instructions. Names, numbering "
        "and\n"
        "order make no difference. A note says what could not be compared. "
        "Exits 0\n"
        "if the modules are the same, 1 if they differ and 2 on any error.",
    .flags = kDiffFlags,
    .run = RunDiff,
};

}  // namespace hlo::cli
