// The commands of `hlo`. Each is defined in the file of its name.

#ifndef HLO_CLI_COMMANDS_H_
#define HLO_CLI_COMMANDS_H_

#include <vector>

#include "absl/types/span.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"

namespace hlo::cli {

extern const Command kFmtCommand;
extern const Command kCheckCommand;
extern const Command kRenameCommand;
extern const Command kShapeCommand;
extern const Command kUpgradeCommand;
extern const Command kLsCommand;
extern const Command kHistoryCommand;
extern const Command kStatsCommand;
extern const Command kCostCommand;
extern const Command kMemoryCommand;
extern const Command kCollectivesCommand;
extern const Command kTimeCommand;
extern const Command kFindCommand;
extern const Command kExtractCommand;
extern const Command kReduceCommand;
extern const Command kAnonymizeCommand;
extern const Command kConvertCommand;
extern const Command kDiffCommand;
extern const Command kCompareCommand;
extern const Command kLintCommand;
extern const Command kJsonCommand;
extern const Command kDotCommand;
extern const Command kLspCommand;
extern const Command kViewCommand;
extern const Command kCompletionCommand;

// In the order of `hlo --help`.
std::vector<const Command*> AllCommands();

// Runs the command that `words`, which follow the program's name, ask for.
ExitCode Main(absl::Span<char*> words);

}  // namespace hlo::cli

#endif  // HLO_CLI_COMMANDS_H_
