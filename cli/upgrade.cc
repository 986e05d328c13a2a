#include "hlo/passes/upgrade.h"

#include "absl/types/span.h"
#include "hlo/base/diagnostic.h"
#include "hlo/cli/command.h"
#include "hlo/cli/commands.h"
#include "hlo/cli/console.h"
#include "hlo/cli/input.h"
#include "hlo/cli/output.h"
#include "hlo/ir/module.h"

namespace hlo::cli {
namespace {

ExitCode WriteUpgraded(absl::Span<Module> modules, Console& console) {
  bool ok = true;
  for (Module& module : modules) {
    const Diagnostics diagnostics = Upgrade(module);
    console.Report(diagnostics);
    ok = ok && diagnostics.ok();
  }
  if (!ok) return ExitCode::kFailure;
  WriteModules(modules, {}, console);
  return ExitCode::kSuccess;
}

ExitCode RunUpgrade(const Arguments& arguments, Console& console) {
  return WithModules(arguments.operands()[0], arguments, console,
                     [&](absl::Span<Module> modules) {
                       return WriteUpgraded(modules, console);
                     });
}

}  // namespace

constinit const Command kUpgradeCommand = {
    .name = "upgrade",
    .operands = "FILE",
    .summary = "rewrite an old module for today's XLA",
    .description =
        "Prints each module in FILE, rewritten so that today's XLA accepts "
        "it.\n"
        "What cannot be upgraded is an error, and then nothing is printed.",
    .run = RunUpgrade,
};

}  // namespace hlo::cli
