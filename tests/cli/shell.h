// Runs the real `hlo`, as a person would from a shell.

#ifndef HLO_TESTS_CLI_SHELL_H_
#define HLO_TESTS_CLI_SHELL_H_

#include <string>
#include <vector>

namespace hlo::cli {

struct Outcome {
  int exit_code = -1;
  std::string out;
  std::string err;
};

// Runs `script` with bash in a fresh copy of testdata/cli, with `hlo` on the
// PATH and nothing on standard input. `$root` is the folder of the test's data.
Outcome RunShell(const std::string& script);

// The same with a terminal as standard output and error, whose text is `out`.
Outcome RunShellOnTerminal(const std::string& script);

// The lines that `script` prints, but for empty ones.
std::vector<std::string> LinesPrintedBy(const std::string& script);

// As `hlo --help` lists them.
std::vector<std::string> CommandNames();

std::string FileText(const std::string& path);

}  // namespace hlo::cli

#endif  // HLO_TESTS_CLI_SHELL_H_
