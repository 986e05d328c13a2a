// Runs the real `hlo`, as a person would from a shell.

#ifndef HLO_TESTS_CLI_SHELL_H_
#define HLO_TESTS_CLI_SHELL_H_

#include <string>

namespace hlo::cli {

struct Outcome {
  int exit_code = -1;
  std::string out;
  std::string err;
};

// Runs `script` with bash in a fresh copy of testdata/cli, with `hlo` on the
// PATH and nothing on standard input.
Outcome RunShell(const std::string& script);

// The same with a terminal as standard output and error, whose text is `out`.
Outcome RunShellOnTerminal(const std::string& script);

std::string FileText(const std::string& path);

}  // namespace hlo::cli

#endif  // HLO_TESTS_CLI_SHELL_H_
