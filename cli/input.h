// Reading one file that a command was given.

#ifndef HLO_CLI_INPUT_H_
#define HLO_CLI_INPUT_H_

#include <string>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "hlo/base/source.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/ir/module.h"
#include "hlo/parser/parser.h"

namespace hlo::cli {

inline constexpr Flag kStrictFlag = {
    "strict", "", "read only what today's XLA reads, and no other dialect"};

// For the commands that only read.
inline constexpr Flag kPartialFlag = {
    "partial", "", "go on with what is whole of a text that is cut short"};

// Calls `use` with the text of `path`, or says why it cannot be read.
ExitCode WithSource(const std::string& path, Console& console,
                    absl::FunctionRef<ExitCode(const Source&)> use);

// Reports the file's diagnostics and, unless one is an error, calls `use` with
// its modules, of which there is at least one.
ExitCode WithModules(const std::string& path, const Arguments& arguments,
                     Console& console,
                     absl::FunctionRef<ExitCode(absl::Span<Module>)> use);

// Disposes of a result. Where it is the command's only one, the end of the
// process frees it, which is quicker.
void Discard(ParseResult result, const Console& console);

}  // namespace hlo::cli

#endif  // HLO_CLI_INPUT_H_
