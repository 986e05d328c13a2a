#include "hlo/passes/extract.h"

#include <cstdint>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/cli/command.h"
#include "hlo/cli/commands.h"
#include "hlo/cli/console.h"
#include "hlo/cli/input.h"
#include "hlo/cli/output.h"
#include "hlo/cli/selection.h"
#include "hlo/ir/module.h"

namespace hlo::cli {
namespace {

constexpr Flag kInstructionFlag = {"instruction", "NAME",
                                   "take this instruction"};
constexpr Flag kOperandDepthFlag = {"depth", "N",
                                    "and N levels of its operands (default 0)"};
constexpr Flag kComputationFlag = {
    "computation", "NAME",
    "take this computation, or seek the instruction in it"};
constexpr const Flag* kExtractFlags[] = {&kInstructionFlag, &kOperandDepthFlag,
                                         &kComputationFlag, &kStrictFlag,
                                         &kPartialFlag};

ExitCode WriteParts(absl::Span<const Module> modules,
                    const Arguments& arguments, Console& console) {
  const auto selections = Select(modules, arguments.Text(kComputationFlag),
                                 arguments.Text(kInstructionFlag));
  if (!selections.ok())
    return console.Fail(ExitCode::kFailure, selections.status());
  const int64_t depth = arguments.Count(kOperandDepthFlag).value_or(0);
  std::vector<Module> parts;
  for (const auto& [computation, instruction] : *selections) {
    absl::StatusOr<Module> part = instruction
                                      ? ExtractInstruction(*instruction, depth)
                                      : ExtractComputation(computation);
    if (!part.ok()) return console.Fail(ExitCode::kFailure, part.status());
    parts.push_back(*std::move(part));
  }
  WriteModules(parts, {}, console);
  return ExitCode::kSuccess;
}

ExitCode RunExtract(const Arguments& arguments, Console& console) {
  if (!arguments.Has(kInstructionFlag)) {
    if (!arguments.Has(kComputationFlag)) {
      return console.Fail(ExitCode::kTrouble,
                          "extract needs --instruction or --computation");
    }
    if (arguments.Has(kOperandDepthFlag)) {
      return console.Fail(ExitCode::kTrouble, "--depth needs --instruction");
    }
  }
  return WithModules(arguments.operands()[0], arguments, console,
                     [&](absl::Span<Module> modules) {
                       return WriteParts(modules, arguments, console);
                     });
}

}  // namespace

constinit const Command kExtractCommand = {
    .name = "extract",
    .operands = "FILE",
    .summary = "cut an instruction or computation out as a module",
    .description =
        "Prints a module that holds one instruction or computation, with its\n"
        "callees and source frames. The operands left behind become "
        "parameters.",
    .flags = kExtractFlags,
    .run = RunExtract,
};

}  // namespace hlo::cli
