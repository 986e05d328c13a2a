#include "hlo/cli/console.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstddef>
#include <cstdlib>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/str_split.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"
#include "hlo/base/utf8.h"
#include "hlo/io/write_file.h"

namespace hlo::cli {
namespace {

using internal::Cat;
using internal::WriteAll;

std::string EscapeLines(std::string_view text) {
  if (text.empty()) return "";
  std::string escaped;
  for (const auto line : absl::StrSplit(internal::ToAbsl(text), '\n')) {
    escaped += internal::EscapeForTerminal(internal::ToStd(line));
    escaped += '\n';
  }
  escaped.pop_back();
  return escaped;
}

std::string_view Environment(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe)
  return value == nullptr ? "" : value;
}

bool IsCapable(bool is_terminal) {
  return is_terminal && Environment("TERM") != "dumb";
}

size_t TerminalWidth() {
  winsize size = {};
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

bool WantsColor(std::string_view choice, bool is_terminal) {
  if (choice != "auto") return choice == "always";
  return IsCapable(is_terminal) && Environment("NO_COLOR").empty();
}

}  // namespace

Console::Console(std::string_view color)
    : out_is_terminal_(isatty(STDOUT_FILENO) != 0),
      error_is_terminal_(isatty(STDERR_FILENO) != 0),
      width_(TerminalWidth()),
      colors_output_(WantsColor(color, out_is_terminal_)),
      colors_errors_(WantsColor(color, error_is_terminal_)) {}

Console Console::Deferred() const {
  Console console = *this;
  console.deferred_ = true;
  return console;
}

void Console::Release(const Console& deferred) {
  WriteError(deferred.held_errors_);
  WriteRendered(deferred.held_out_);
}

void Console::Write(std::string_view text) {
  out_is_terminal_ ? WriteRendered(EscapeLines(text)) : WriteRendered(text);
}

void Console::WriteRendered(std::string_view text) {
  if (text.empty() || write_failed()) return;
  if (deferred_) {
    held_out_ += text;
  } else {
    if (out_is_terminal_) ClearProgress();
    write_error_ = WriteAll(STDOUT_FILENO, text);
  }
}

void Console::WriteError(std::string_view text) {
  if (text.empty()) return;
  if (deferred_) {
    held_errors_ += text;
  } else {
    ClearProgress();
    WriteAll(STDERR_FILENO, text);
  }
}

void Console::Report(const Diagnostics& diagnostics) {
  WriteError(diagnostics.ToString(colors_errors_));
}

ExitCode Console::Fail(ExitCode code, std::string_view message) {
  WriteError(
      Cat(colors_errors_ ? "hlo: \033[1;31merror:\033[0m " : "hlo: error: ",
          internal::EscapeForTerminal(message), "\n"));
  return code;
}

ExitCode Console::Fail(ExitCode code, const absl::Status& error) {
  return Fail(code, internal::ToStd(error.message()));
}

void Console::Note(std::string_view message) {
  WriteError(
      Cat(colors_errors_ ? "hlo: \033[1;36mnote:\033[0m " : "hlo: note: ",
          internal::EscapeForTerminal(message), "\n"));
}

void Console::ShowProgress(std::string_view text) {
  if (!IsCapable(error_is_terminal_)) return;
  WriteAll(STDERR_FILENO, Cat("\r", text, "\033[K"));
  shows_progress_ = true;
}

void Console::ClearProgress() {
  if (shows_progress_) WriteAll(STDERR_FILENO, "\r\033[K");
  shows_progress_ = false;
}

ExitCode Console::Finish(ExitCode code) {
  ClearProgress();
  if (!write_failed()) return code;
  const absl::Status error =
      absl::ErrnoToStatus(write_error_, "cannot write the output");
  return Fail(ExitCode::kTrouble, error);
}

}  // namespace hlo::cli
