#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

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
#ifdef __GLIBC__
  // Left to itself, glibc raises this once a large block is freed. Each edit's
  // blocks then break up the heap, which grows to three times what is in use.
  mallopt(M_MMAP_THRESHOLD, 1 << 20);  // NOLINT(concurrency-mt-unsafe)
#endif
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
