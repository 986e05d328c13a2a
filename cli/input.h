// Reading one file that a command was given.

#ifndef HLO_CLI_INPUT_H_
#define HLO_CLI_INPUT_H_

#include <optional>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "hlo/base/source.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/io/dump/dump.h"
#include "hlo/io/read.h"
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

// As ModuleFile::Read(), but with the modules that have errors.
ParseResult ReadKeepingDamaged(const ModuleFile& file,
                               const ModuleFile::Entry& entry,
                               const ReadOptions& options);

// The modules of `file` that fit, with `read` for each entry. If there is
// neither one nor an error, it says so and gives nothing.
std::optional<ParseResult> ReadChosen(
    const ModuleFile& file, const ModuleChoice& choice, Console& console,
    absl::FunctionRef<ParseResult(const ModuleFile::Entry&)> read);

// Reports the file's diagnostics and, unless one is an error, calls `use` with
// its chosen modules, of which there is at least one. If `path` is a folder,
// the choice must leave one file in it.
ExitCode WithModules(const std::string& path, const Arguments& arguments,
                     Console& console,
                     absl::FunctionRef<ExitCode(absl::Span<Module>)> use);

// The same, with the name of that file and with its warnings.
ExitCode WithChosenFile(
    const std::string& path, const Arguments& arguments, Console& console,
    absl::FunctionRef<ExitCode(const std::string&, ParseResult&)> use);

// The same for the first operand, where the choice must leave one module.
ExitCode WithOneModule(
    const Arguments& arguments, Console& console,
    absl::FunctionRef<ExitCode(const std::string&, ParseResult&)> use);

// Disposes of a result. Where it is the command's only one, the end of the
// process frees it, which is quicker.
void Discard(ParseResult result, const Console& console);

}  // namespace hlo::cli

#endif  // HLO_CLI_INPUT_H_
