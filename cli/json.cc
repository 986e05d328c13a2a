#include "hlo/export/json/json.h"

#include <string_view>

#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/cli/input.h"
#include "hlo/ir/module.h"

namespace hlo::cli {
namespace {

constexpr const Flag* kJsonFlags[] = {&kStrictFlag, &kPartialFlag};

ExitCode RunJson(const Arguments& arguments, Console& console) {
  return WithModules(arguments, console, [&](const LoadedFile& file) {
    for (const Module& module : file.modules) {
      PrintJson(module, [&](std::string_view piece) { console.Write(piece); });
      console.Write("\n");
    }
    return ExitCode::kSuccess;
  });
}

}  // namespace

constinit const Command kJsonCommand = {
    .name = "json",
    .operands = "FILE",
    .summary = "write a module as JSON, with typed attributes",
    .description =
        "Writes each module in FILE as one line of JSON. docs/json.md has the "
        "schema.",
    .flags = kJsonFlags,
    .run = RunJson,
};

}  // namespace hlo::cli
