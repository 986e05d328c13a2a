#include <string_view>

#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/cli/command.h"
#include "hlo/cli/commands.h"
#include "hlo/cli/console.h"
#include "hlo/cli/input.h"
#include "hlo/cli/output.h"
#include "hlo/io/proto/proto.h"
#include "hlo/ir/module.h"

namespace hlo::cli {
namespace {

constexpr Flag kToFlag = {"to", "proto|text",
                          "the form to write (default text)"};
constexpr const Flag* kConvertFlags[] = {&kToFlag, &kStrictFlag};

ExitCode WriteProto(absl::Span<const Module> modules, Console& console) {
  if (modules.size() > 1) {
    return console.Fail(
        ExitCode::kTrouble,
        internal::Cat(
            modules[0].source().name(), " holds ", modules.size(),
            " modules, and a proto only one; choose it with --module"));
  }
  const ProtoResult result = ToProto(modules[0]);
  console.Report(result.diagnostics);
  console.Write(result.bytes);
  return result.ok() ? ExitCode::kSuccess : ExitCode::kFailure;
}

ExitCode RunConvert(const Arguments& arguments, Console& console) {
  return WithModules(arguments.operands()[0], arguments, console,
                     [&](absl::Span<Module> modules) {
                       if (arguments.Text(kToFlag) == "proto")
                         return WriteProto(modules, console);
                       WriteModules(modules, {}, console);
                       return ExitCode::kSuccess;
                     });
}

}  // namespace

constinit const Command kConvertCommand = {
    .name = "convert",
    .operands = "FILE",
    .summary = "write a module as a binary proto or as text",
    .description =
        "Reads FILE in any form, and writes it to standard output as text or "
        "as an\n"
        "HloModuleProto. What a proto cannot hold is an error, and then "
        "nothing is\n"
        "written.",
    .flags = kConvertFlags,
    .run = RunConvert,
};

}  // namespace hlo::cli
