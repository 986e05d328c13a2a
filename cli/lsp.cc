#include <unistd.h>

#include "hlo/base/platform.h"
#include "hlo/cli/command.h"
#include "hlo/cli/commands.h"
#include "hlo/cli/console.h"
#include "hlo/cli/input.h"
#include "hlo/lsp/server.h"

namespace hlo::cli {
namespace {

constexpr Flag kStdioFlag = {"stdio", "",
                             "changes nothing; some editors pass it"};
constexpr CountFlag kClientProcessFlag = {
    "clientProcessId", "PID",
    "changes nothing, as the server ends with its input"};
constexpr const Flag* kLspFlags[] = {&kStrictFlag, &kStdioFlag,
                                     &kClientProcessFlag};

ExitCode RunLsp(const Arguments& arguments, Console& /*console*/) {
  // If each edit's large blocks were kept, they would break up the heap, which
  // would grow to three times what is in use.
  internal::KeepFreedBlocksUpTo(1 << 20);
  return lsp::Serve(STDIN_FILENO, STDOUT_FILENO, arguments.Has(kStrictFlag))
             ? ExitCode::kSuccess
             : ExitCode::kFailure;
}

}  // namespace

constinit const Command kLspCommand = {
    .name = "lsp",
    .min_operands = 0,
    .max_operands = 0,
    .reads_modules = false,
    .summary = "serve an editor: errors as you type, navigation, hover, rename",
    .description =
        "Speaks the Language Server Protocol on standard input and output. An\n"
        "editor starts it. Exits 0 if it was told to shut down, and 1 if not.",
    .flags = kLspFlags,
    .run = RunLsp,
};

}  // namespace hlo::cli
