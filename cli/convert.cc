#include "hlo/cli/command.h"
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

ExitCode WriteProto(const Module& module, Console& console) {
  const ProtoResult result = ToProto(module);
  console.Report(result.diagnostics);
  console.Write(result.bytes);
  return result.ok() ? ExitCode::kSuccess : ExitCode::kFailure;
}

ExitCode RunConvert(const Arguments& arguments, Console& console) {
  if (arguments.Text(kToFlag) == "proto") {
    return WithOneModule(arguments, console, [&](const LoadedFile& file) {
      return WriteProto(file.modules[0], console);
    });
  }
  return WithModules(arguments, console, [&](const LoadedFile& file) {
    WriteModules(file.modules, {}, console);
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
