#include "hlo/passes/upgrade.h"

#include <optional>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/base/diagnostic.h"
#include "hlo/cli/batch.h"
#include "hlo/cli/command.h"
#include "hlo/cli/commands.h"
#include "hlo/cli/console.h"
#include "hlo/cli/input.h"
#include "hlo/cli/output.h"
#include "hlo/cli/rewriting.h"
#include "hlo/ide/format_loss.h"
#include "hlo/ir/module.h"
#include "hlo/printer/as_written/as_written.h"

namespace hlo::cli {
namespace {

constexpr const Flag* kUpgradeFlags[] = {&kInPlaceFlag, &kAllowLossFlag,
                                         &kJobsFlag};

Diagnostics UpgradeAndReport(Module& module, Console& console) {
  Diagnostics diagnostics = Upgrade(module);
  console.Report(diagnostics);
  return diagnostics;
}

ExitCode WriteUpgraded(absl::Span<Module> modules, Console& console) {
  bool ok = true;
  for (Module& module : modules)
    ok = UpgradeAndReport(module, console).ok() && ok;
  if (!ok) return ExitCode::kFailure;
  WriteModules(modules, {}, console);
  return ExitCode::kSuccess;
}

ExitCode UpgradeText(absl::Span<Module> modules, const Arguments& arguments,
                     Console& console, std::string& text) {
  const MappedFile file(modules, arguments);
  bool ok = true;
  std::optional<std::string> loss;
  for (const MappedFile::Part& part : file.chosen()) {
    const Diagnostics diagnostics = UpgradeAndReport(part.module, console);
    ok = ok && diagnostics.ok();
    if (!loss) loss = internal::DroppedText(diagnostics);
  }
  if (!ok) return ExitCode::kFailure;
  absl::StatusOr<std::string> upgraded =
      file.Text([](const MappedFile::Part& part) {
        return PrintMinimal(part.module, part.map, {.modernize = true});
      });
  if (!upgraded.ok())
    return console.Fail(ExitCode::kFailure, upgraded.status());
  text = *std::move(upgraded);
  if (!loss) loss = internal::LossOfIgnoredText(file.whole(), text);
  return RefuseLoss(loss, modules[0], arguments, console);
}

ExitCode RunUpgrade(const Arguments& arguments, Console& console) {
  if (arguments.Has(kInPlaceFlag)) {
    return RewriteEachFile(arguments, console,
                           [&](auto modules, Console& out, std::string& text) {
                             return UpgradeText(modules, arguments, out, text);
                           });
  }
  if (arguments.operands().size() > 1) {
    return console.Fail(ExitCode::kTrouble,
                        "upgrade prints one file; only -i takes several");
  }
  return WithModules(arguments.operands()[0], arguments, console,
                     [&](absl::Span<Module> modules) {
                       return WriteUpgraded(modules, console);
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
