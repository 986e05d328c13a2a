#include "hlo/passes/upgrade.h"

#include <optional>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "hlo/base/diagnostic.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/cli/input.h"
#include "hlo/cli/output.h"
#include "hlo/cli/rewriting.h"
#include "hlo/ide/format_loss.h"
#include "hlo/ide/formatting.h"
#include "hlo/ir/module.h"

namespace hlo::cli {
namespace {

constexpr const Flag* kUpgradeFlags[] = {&kInPlaceFlag, &kAllowLossFlag,
                                         &kJobsFlag};

Diagnostics UpgradeAll(LoadedFile& file, Console& console) {
  Diagnostics all;
  for (Module& module : file.modules) {
    for (const Diagnostic& diagnostic : Upgrade(module)) all.Add(diagnostic);
  }
  console.Report(all);
  return all;
}

ExitCode UpgradeText(LoadedFile& file, const Arguments& arguments,
                     Console& console, std::string& text) {
  const Diagnostics diagnostics = UpgradeAll(file, console);
  if (!diagnostics.ok()) return ExitCode::kFailure;
  absl::StatusOr<std::string> upgraded =
      internal::PrintFileMinimal(file, file.all_maps, {.modernize = true});
  if (!upgraded.ok())
    return console.Fail(ExitCode::kFailure, upgraded.status());
  text = *std::move(upgraded);
  const std::optional<std::string> loss = internal::DroppedText(diagnostics);
  return RefuseLoss(loss ? loss : internal::LossOfIgnoredText(file, text), file,
                    arguments, console);
}

ExitCode RunUpgrade(const Arguments& arguments, Console& console) {
  if (arguments.Has(kInPlaceFlag)) {
    LoadOptions options = LoadOptionsOf(arguments);
    options.parse.source_maps = true;
    return RewriteEachFile(
        arguments, options, console,
        [&](LoadedFile& file, Console& out, std::string& text) {
          return UpgradeText(file, arguments, out, text);
        });
  }
  if (arguments.operands().size() > 1)
    return console.Fail(ExitCode::kTrouble,
                        "upgrade prints one file; only -i takes several");
  return WithModules(arguments, console, [&](LoadedFile& file) {
    if (!UpgradeAll(file, console).ok()) return ExitCode::kFailure;
    WriteModules(file.modules, {}, console);
    return ExitCode::kSuccess;
  });
}

}  // namespace

constinit const Command kUpgradeCommand = {
    .name = "upgrade",
    .operands = "FILE...",
    .max_operands = Command::kAnyNumber,
    .summary = "rewrite an old module for today's XLA",
    .description =
        "Prints each module in FILE, rewritten so that today's XLA accepts "
        "it.\n"
        "What cannot be upgraded is an error, and then nothing is printed.\n"
        "With -i only what must change does, and comments stay.",
    .flags = kUpgradeFlags,
    .run = RunUpgrade,
};

}  // namespace hlo::cli
