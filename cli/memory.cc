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
#include "hlo/io/companions.h"
#include "hlo/ir/module.h"

namespace hlo::cli {
namespace {

constexpr Flag kAtFlag = {"at", "INSTRUCTION",
                          "list what is live there, and not at the peak"};
constexpr CountFlag kSpaceFlag = {
    "space", "N", "draw and list memory space S(N), and not main memory"};
constexpr const Flag* kMemoryFlags[] = {
    &kAtFlag,     &kSpaceFlag, &kTopRowsFlag, &kJsonReportFlag, &kProfileFlag,
    &kStacksFlag, &kFullFlag,  &kStrictFlag,  &kPartialFlag,    &kJobsFlag};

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

absl::StatusOr<Record> SummarizeMemory(const Module& module,
                                       const Companions& companions) {
  const absl::StatusOr<MemoryUse> memory =
      ComputeMemory(module, companions.FindAssignment());
  if (!memory.ok()) return memory.status();
  return SummaryOf(*memory);
}

ExitCode RunMemory(const Arguments& arguments, Console& console) {
  if (const auto code = RankIfSeveral(arguments, console,
                                      {&kAtFlag, &kSpaceFlag}, SummarizeMemory))
    return *code;
  const auto report = [&](const Module& module, const Companions& companions,
                          Console& out) {
    const absl::StatusOr<MemoryUse> memory =
        ComputeMemory(module, companions.FindAssignment());
    if (!memory.ok()) return out.Fail(ExitCode::kFailure, memory.status());
    const auto view = ViewWanted(module, *memory, arguments);
    if (!view.ok()) return out.Fail(ExitCode::kFailure, view.status());
    if (arguments.Has(kProfileFlag)) {
      WriteProfile(
          ProfileOf(module, *memory, arguments.Get(kStacksFlag), *view),
          arguments, out);
    } else {
      WriteReport(ReportOf(*memory, RowsWanted(arguments), *view), arguments,
                  out);
    }
    return ExitCode::kSuccess;
  };
  // An out-of-memory report has no steps and no stacks.
  const bool needs_module = arguments.Has(kAtFlag) ||
                            arguments.Has(kSpaceFlag) ||
                            arguments.Has(kProfileFlag);
  return ForEachReport(arguments, console, report,
                       /*takes_memory_report=*/!needs_module);
}

}  // namespace

constinit const Command kMemoryCommand = {
    .name = "memory",
    .operands = "FILE...",
    .max_operands = Command::kAnyNumber,
    .summary = "say what takes memory, in a module or an out-of-memory report",
    .description =
        "Gives what XLA allocated, if its buffer assignment is at hand, and "
        "estimates\n"
        "the peak from the lifetimes of buffers. It lists those live at the "
        "peak and\n"
        "the parameters that could be donated. Give it a dump from after "
        "optimisation,\n"
        "or the out-of-memory report of a GPU or a TPU.",
    .flags = kMemoryFlags,
    .run = RunMemory,
};

}  // namespace hlo::cli
