#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/cli/input.h"
#include "hlo/io/dump/dump.h"

namespace hlo::cli {
namespace {

constexpr Flag kLargestFlag = {"largest", "",
                               "list those with the most instructions first"};
constexpr Flag kJsonListFlag = {"json", "",
                                "write a line of JSON for each module"};
constexpr const Flag* kLsFlags[] = {&kLargestFlag, &kJsonListFlag, &kStrictFlag,
                                    &kPartialFlag, &kJobsFlag};

ExitCode RunLs(const Arguments& arguments, Console& console) {
  ModuleList list =
      ListModules(arguments.operands()[0], DumpOptionsOf(arguments, console));
  if (arguments.Has(kLargestFlag)) list.SortLargestFirst();
  const ExitCode code = ReportFaults(list.faults, console);
  arguments.Has(kJsonListFlag) ? WriteJsonLines(list.modules, console)
                               : console.Write(ReportOf(list));
  return code;
}

}  // namespace

constinit const Command kLsCommand = {
    .name = "ls",
    .operands = "PATH",
    .summary = "list the modules in a folder or a profile",
    .description =
        "Prints a line for each module: its id, name and stages, and the\n"
        "instructions and size of its latest stage.",
    .flags = kLsFlags,
    .run = RunLs,
};

}  // namespace hlo::cli
