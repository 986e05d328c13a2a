// What the commands that keep a file's text share.

#ifndef HLO_CLI_REWRITING_H_
#define HLO_CLI_REWRITING_H_

#include <optional>
#include <string>

#include "absl/functional/function_ref.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/cli/flags.h"
#include "hlo/io/load.h"

namespace hlo::cli {

inline constexpr Flag kInPlaceFlag = {
    "in-place", "", "rewrite the file; a run that fails leaves it whole", 'i'};

inline constexpr Flag kAllowLossFlag = {
    "allow-loss", "", "let -i rewrite a file even if something is lost"};

// Succeeds if there is no `loss`, or if the arguments allow it.
ExitCode RefuseLoss(const std::optional<std::string>& loss,
                    const LoadedFile& file, const Arguments& arguments,
                    Console& console);

// Calls `use` with each file that the operands name or hold, and replaces the
// file with what that leaves in `text`, unless it fails. Only plain text is
// rewritten, and a file that would not change is not touched.
ExitCode RewriteEachFile(
    const Arguments& arguments, const LoadOptions& options, Console& console,
    absl::FunctionRef<ExitCode(LoadedFile&, Console&, std::string& text)> use);

}  // namespace hlo::cli

#endif  // HLO_CLI_REWRITING_H_
