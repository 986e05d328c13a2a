#include "hlo/analysis/memory/memory.h"

#include <optional>
#include <string_view>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/cli/input.h"
#include "hlo/cli/reports.h"
#include "hlo/cli/selection.h"
#include "hlo/ir/module.h"

namespace hlo::cli {
namespace {

constexpr Flag kAtFlag = {"at", "INSTRUCTION",
                          "list what is live there, and not at the peak"};
constexpr CountFlag kSpaceFlag = {
    "space", "N", "draw and list memory space S(N), and not main memory"};
constexpr const Flag* kMemoryFlags[] = {
    &kAtFlag,     &kSpaceFlag,  &kTopRowsFlag, &kJsonReportFlag, &kProfileFlag,
    &kStacksFlag, &kStrictFlag, &kPartialFlag, &kJobsFlag};

absl::StatusOr<MemoryView> ViewWanted(const Module& module,
                                      const MemoryUse& memory,
                                      const Arguments& arguments) {
  std::optional<Instruction> at;
  if (const std::optional<std::string_view> name = arguments.Text(kAtFlag)) {
    const auto selections =
        Select(absl::MakeConstSpan(&module, 1), std::nullopt, name);
    if (!selections.ok()) return selections.status();
    at = selections->front().instruction;
  }
  return memory.ViewOf(arguments.Get(kSpaceFlag).value_or(0), at);
}

ExitCode RunMemory(const Arguments& arguments, Console& console) {
  return ForEachReport(
      arguments, console, [&](const Module& module, Console& out) {
        const absl::StatusOr<MemoryUse> memory = ComputeMemory(module);
        if (!memory.ok()) return out.Fail(ExitCode::kFailure, memory.status());
        const auto view = ViewWanted(module, *memory, arguments);
        if (!view.ok()) return out.Fail(ExitCode::kFailure, view.status());
        if (arguments.Has(kProfileFlag)) {
          WriteProfile(
              ProfileOf(module, *memory, arguments.Get(kStacksFlag), *view),
              arguments, out);
        } else {
          WriteReport(ReportOf(*memory, RowsWanted(arguments), *view),
                      arguments, out);
        }
        return ExitCode::kSuccess;
      });
}

}  // namespace

constinit const Command kMemoryCommand = {
    .name = "memory",
    .operands = "FILE...",
    .max_operands = Command::kAnyNumber,
    .summary = "estimate peak memory, and list what is live there",
    .description =
        "Estimates the peak of each memory space from the lifetimes of "
        "buffers, and\n"
        "lists those live at the peak and the parameters that could be "
        "donated. Give\n"
        "it a dump from after optimisation: without a schedule the estimate is "
        "rough.",
    .flags = kMemoryFlags,
    .run = RunMemory,
};

}  // namespace hlo::cli
