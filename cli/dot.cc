#include "hlo/export/dot/dot.h"

#include "absl/types/span.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/cli/input.h"
#include "hlo/cli/selection.h"
#include "hlo/ir/module.h"

namespace hlo::cli {
namespace {

constexpr Flag kDrawnComputationFlag = {
    "computation", "NAME", "draw this computation (default: the entry)"};
constexpr Flag kAroundFlag = {"around", "INSTRUCTION",
                              "draw only what is near this instruction"};
constexpr CountFlag kAroundDepthFlag = {
    "depth", "N", "with --around, draw up to N edges away (default 2)"};
constexpr const Flag* kDotFlags[] = {&kDrawnComputationFlag, &kAroundFlag,
                                     &kAroundDepthFlag, &kStrictFlag,
                                     &kPartialFlag};

ExitCode Draw(absl::Span<const Module> modules, const Arguments& arguments,
              Console& console) {
  const auto selections = Select(modules, arguments.Text(kDrawnComputationFlag),
                                 arguments.Text(kAroundFlag));
  if (!selections.ok())
    return console.Fail(ExitCode::kFailure, selections.status());
  const auto depth = arguments.Get(kAroundDepthFlag).value_or(2);
  for (const auto& [computation, center] : *selections) {
    console.Write(center ? PrintDotAround(*center, depth)
                         : PrintDot(computation));
  }
  return ExitCode::kSuccess;
}

ExitCode RunDot(const Arguments& arguments, Console& console) {
  if (arguments.Has(kAroundDepthFlag) && !arguments.Has(kAroundFlag)) {
    return console.Fail(ExitCode::kTrouble, "--depth needs --around");
  }
  return WithModules(arguments, console, [&](const LoadedFile& file) {
    return Draw(file.modules, arguments, console);
  });
}

}  // namespace

constinit const Command kDotCommand = {
    .name = "dot",
    .operands = "FILE",
    .summary = "draw a computation, or a part of one, for Graphviz",
    .description =
        "Writes a Graphviz graph. To see it: hlo dot FILE | dot -Tsvg > "
        "graph.svg\n"
        "Beyond a few hundred instructions, use --around.",
    .flags = kDotFlags,
    .run = RunDot,
};

}  // namespace hlo::cli
