// The examples that end each command's help. A test runs every one.

#ifndef HLO_CLI_EXAMPLES_H_
#define HLO_CLI_EXAMPLES_H_

#include <string_view>
#include <vector>

#include "hlo/cli/command.h"

namespace hlo::cli {

struct Example {
  std::string_view purpose;
  std::string_view line;  // For a shell.
};

// Those that run the command, so a pipeline of two is in the help of both.
std::vector<Example> ExamplesOf(const Command& command);

}  // namespace hlo::cli

#endif  // HLO_CLI_EXAMPLES_H_
