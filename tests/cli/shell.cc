#include "hlo/tests/cli/shell.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstddef>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "gtest/gtest.h"

namespace hlo::cli {
namespace {

constexpr char kPrologue[] = R"(
root=$PWD
PATH=$root/cli:$PATH
export TERM=xterm
unset NO_COLOR
folder=$(mktemp -d "$TEST_TMPDIR/XXXXXX")
cp -RL testdata/cli/* "$folder" && cd "$folder" && chmod -R u+w ./* || exit 99
)";

std::string Scratch(const std::string& name) {
  return testing::TempDir() + name;
}

int ExitCodeOf(const std::string& script, const std::string& out,
               const std::string& err) {
  std::ofstream(Scratch("script")) << kPrologue << script;
  const std::string command = "bash '" + Scratch("script") + "' </dev/null >'" +
                              out + "' 2>'" + err + "'";
  const int status = std::system(command.c_str());
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

}  // namespace

std::string FileText(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

Outcome RunShell(const std::string& script) {
  const int exit_code = ExitCodeOf(script, Scratch("out"), Scratch("err"));
  return {exit_code, FileText(Scratch("out")), FileText(Scratch("err"))};
}

std::vector<std::string> LinesPrintedBy(const std::string& script) {
  return absl::StrSplit(RunShell(script).out, '\n', absl::SkipEmpty());
}

std::vector<std::string> CommandNames() {
  return LinesPrintedBy(R"(hlo help | sed -n 's/^  \([a-z]\+\) .*/\1/p')");
}

// The terminal is read afterwards, so the text must fit in its few kilobytes.
Outcome RunShellOnTerminal(const std::string& script) {
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
  if (terminal < 0 || grantpt(terminal) != 0 || unlockpt(terminal) != 0) {
    ADD_FAILURE() << "cannot open a terminal";
    return {};
  }
  const std::string name = ptsname(terminal);
  Outcome outcome = {ExitCodeOf(script, name, name)};
  char bytes[4096];
  for (ssize_t count = 0; (count = read(terminal, bytes, sizeof(bytes))) > 0;) {
    outcome.out.append(bytes, static_cast<size_t>(count));
  }
  close(terminal);
  return outcome;
}

}  // namespace hlo::cli
