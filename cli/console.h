// Where a command's output, diagnostics and exit code go.

#ifndef HLO_CLI_CONSOLE_H_
#define HLO_CLI_CONSOLE_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "hlo/base/diagnostic.h"

namespace hlo::cli {

// Of several, the highest counts.
enum class ExitCode : uint8_t {
  kSuccess = 0,
  // The input is bad, or the answer is no.
  kFailure = 1,
  // Wrong usage, an unreadable file or a failed write.
  kTrouble = 2,
};

// Standard output and standard error, unbuffered.
class Console {
 public:
  // `color` is "auto", "always" or "never".
  explicit Console(std::string_view color = "auto");

  // A console that holds what is written to it until Release(), so that work
  // done on several threads can be shown in order.
  Console Deferred() const;
  void Release(const Console& deferred);
  bool is_deferred() const { return deferred_; }

  // To standard output. A terminal gets control characters escaped.
  void Write(std::string_view text);
  // For text that is escaped already, and may be coloured if colors_output().
  void WriteRendered(std::string_view text);
  bool colors_output() const { return colors_output_; }

  void Report(const Diagnostics& diagnostics);
  // Writes `hlo: error: MESSAGE`, and returns `code`.
  ExitCode Fail(ExitCode code, std::string_view message);
  ExitCode Fail(ExitCode code, const absl::Status& error);
  // Says, on standard error, what a result leaves out.
  void Note(std::string_view message);
  // To standard error, as it is.
  void WriteError(std::string_view text);

  // A line on a terminal that the next write replaces. Elsewhere, nothing.
  void ShowProgress(std::string_view text);

  bool write_failed() const { return write_error_ != 0; }
  // `code`, unless a write failed, which this reports.
  ExitCode Finish(ExitCode code);

 private:
  void ClearProgress();

  bool out_is_terminal_;
  bool error_is_terminal_;
  bool colors_output_;
  bool colors_errors_;
  bool shows_progress_ = false;
  int write_error_ = 0;

  bool deferred_ = false;
  std::string held_out_;
  std::string held_errors_;
};

}  // namespace hlo::cli

#endif  // HLO_CLI_CONSOLE_H_
