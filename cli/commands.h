// The commands of `hlo`. Each is defined in the file of its name.

#ifndef HLO_CLI_COMMANDS_H_
#define HLO_CLI_COMMANDS_H_

#include "absl/types/span.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"

namespace hlo::cli {

extern const Command kFmtCommand;
extern const Command kCheckCommand;
extern const Command kShapeCommand;

// Runs the command that `words`, which follow the program's name, ask for.
ExitCode Main(absl::Span<char*> words);

}  // namespace hlo::cli

#endif  // HLO_CLI_COMMANDS_H_
