// Reads the files and folders that a command is given.

#ifndef HLO_CLI_INPUT_H_
#define HLO_CLI_INPUT_H_

#include <string>

#include "absl/functional/function_ref.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/cli/flags.h"
#include "hlo/io/dump/dump.h"
#include "hlo/io/load.h"

namespace hlo::cli {

inline constexpr Flag kStrictFlag = {
    "strict", "", "read only what today's XLA reads, and no other dialect"};
// Only the commands that do not write the module again take this.
inline constexpr Flag kPartialFlag = {
    "partial", "",
    "read the complete instructions of a text that is cut short"};
inline constexpr CountFlag kJobsFlag = {
    "jobs", "N", "use N threads (default: one for each core)"};

// These follow from the flags above, --module and --stage. Progress goes to
// `console`.
DumpOptions DumpOptionsOf(const Arguments& arguments, Console& console);
LoadOptions LoadOptionsOf(const Arguments& arguments);

// Reports the faults, and returns their exit code.
ExitCode ReportFaults(const DumpFaults& faults, Console& console);

using FileUse = absl::FunctionRef<ExitCode(LoadedFile&)>;

// Calls `use` with the file at `path`, unless that cannot be read or no module
// fits. If `path` is a folder, the choice must leave one file in it.
ExitCode WithFile(const std::string& path, LoadOptions options,
                  Console& console, FileUse use);
// Also reports the file's diagnostics, and fails if one is an error. So `use`
// gets at least one module, or an out-of-memory report if it takes those.
ExitCode WithModules(const std::string& path, const LoadOptions& options,
                     Console& console, FileUse use);
// Does that for the first operand, with the usual options.
ExitCode WithModules(const Arguments& arguments, Console& console, FileUse use);
// Does the same where the choice must leave one module.
ExitCode WithOneModule(const Arguments& arguments, Console& console,
                       FileUse use);

// Does that for a file that is already read.
ExitCode IfOneModule(LoadedFile& file, Console& console, FileUse use);

}  // namespace hlo::cli

#endif  // HLO_CLI_INPUT_H_
