// Other programs, run with no shell, and the signals that concern them.

#ifndef HLO_CLI_CHILD_H_
#define HLO_CLI_CHILD_H_

#include <sys/types.h>

#include <chrono>
#include <csignal>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"

namespace hlo::cli {

// A program in a process group of its own. It reads nothing, and both of its
// streams come to us.
class Child {
 public:
  static absl::StatusOr<std::unique_ptr<Child>> Start(
      std::vector<std::string> words);

  Child(pid_t id, int output) : id_(id), output_(output) {}
  Child(const Child&) = delete;
  ~Child();

  // Neither waits.
  bool HasExited() const;
  void ReadInto(std::string& text);
  // Kills what is left of its group, and returns its status as wait() gives it.
  int End();

  // To poll. Negative once there can be no more.
  int output() const { return output_; }

 private:
  pid_t id_;
  int output_;
};

// While one lives, Ctrl-C and its like are recorded and do not end the process.
// There may be only one.
class Signals {
 public:
  Signals();
  Signals(const Signals&) = delete;
  ~Signals();

  // The signal that asked us to stop, or 0.
  static int interruption();
  // Returns early if one of them prints or exits, or at an interruption.
  static void Wait(absl::Span<const Child* const> children,
                   std::chrono::duration<double> most);

 private:
  std::vector<std::pair<int, struct sigaction>> replaced_;
};

}  // namespace hlo::cli

#endif  // HLO_CLI_CHILD_H_
