#include "hlo/analysis/diff/diff.h"

#include <algorithm>
#include <cstddef>

#include "absl/types/span.h"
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
constexpr const Flag* kDiffFlags[] = {&kMetadataFlag, &kStrictFlag,
                                      &kPartialFlag};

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
    if (diff.empty()) continue;
    differs = true;
    if (pairs > 1)
      console.Write(
          internal::Cat("module ", i + 1, ": ", after[i].name(), "\n"));
    console.WriteRendered(diff.ToString(console.colors_output()));
  }
  return differs;
}

ExitCode RunDiff(const Arguments& arguments, Console& console) {
  const DiffOptions options = {.compare_metadata =
                                   arguments.Has(kMetadataFlag)};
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
        "order make no difference. Exits 0 if the modules are the same, 1 if "
        "they\n"
        "differ and 2 on any error.",
    .flags = kDiffFlags,
    .run = RunDiff,
};

}  // namespace hlo::cli
