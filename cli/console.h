// Where a command's output, diagnostics and exit code go.

#ifndef HLO_CLI_CONSOLE_H_
#define HLO_CLI_CONSOLE_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "hlo/base/diagnostic.h"
#include "hlo/report/report.h"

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

  // Returns a console that holds what is written to it until Release(), so that
  // work done on several threads can be shown in order.
  Console Deferred() const;
  void Release(const Console& deferred);
  bool is_deferred() const { return deferred_; }

  // Writes to standard output. A terminal gets control characters escaped.
  void Write(std::string_view text);
  // Writes text that is escaped already, and may be coloured if
  // colors_output().
  void WriteRendered(std::string_view text);
  // Writes a report as text, to fit the terminal if there is one.
  void Write(const hlo::Report& report) {
    WriteRendered(report.ToString(width_));
  }
  bool colors_output() const { return colors_output_; }

  void Report(const Diagnostics& diagnostics);
  // Writes `hlo: error: MESSAGE`, and returns `code`.
  ExitCode Fail(ExitCode code, std::string_view message);
  ExitCode Fail(ExitCode code, const absl::Status& error);
  // Says, on standard error, what a result leaves out.
  void Note(std::string_view message);
  // Writes to standard error, as it is.
  void WriteError(std::string_view text);

  // Shows a line that the next write replaces, but only on a terminal.
  void ShowProgress(std::string_view text);

  bool write_failed() const { return write_error_ != 0; }
  // Returns `code`, unless a write failed, which this reports.
  ExitCode Finish(ExitCode code);

 private:
  void ClearProgress();

  bool out_is_terminal_;
  bool error_is_terminal_;
  size_t width_;  // It is 0 unless standard output is a terminal.
  bool colors_output_;
  bool colors_errors_;
  bool shows_progress_ = false;
  int write_error_ = 0;

  bool deferred_ = false;
  std::string held_out_;
  std::string held_errors_;
};

// Writes a line of JSON for each.
template <typename Rows>
void WriteJsonLines(const Rows& rows, Console& console) {
  std::string text;
  for (const auto& row : rows) text += row.ToJson() + "\n";
  console.Write(text);
}

}  // namespace hlo::cli

#endif  // HLO_CLI_CONSOLE_H_
