// Runs a command over many files, on several threads.

#ifndef HLO_CLI_BATCH_H_
#define HLO_CLI_BATCH_H_

#include <cstdint>
#include <string>

#include "absl/functional/function_ref.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/io/load.h"

namespace hlo::cli {

// Says which of the files in a folder count.
enum class Forms : uint8_t { kAny, kTextOnly };

using FileTask = absl::FunctionRef<ExitCode(const std::string& path, Console&)>;

// Runs `task` on each chosen file that the operands name or hold, and returns
// the highest exit code. Output is in the order of the files, however many
// threads there are, and a bad file does not stop the others.
ExitCode ForEachPath(const Arguments& arguments, Console& console,
                     FileTask task, Forms forms = Forms::kAny);

// Does the same with each file's modules, as WithModules() gives them.
ExitCode ForEachFile(const Arguments& arguments, const LoadOptions& options,
                     Console& console,
                     absl::FunctionRef<ExitCode(LoadedFile&, Console&)> use,
                     Forms forms = Forms::kAny);

}  // namespace hlo::cli

#endif  // HLO_CLI_BATCH_H_
