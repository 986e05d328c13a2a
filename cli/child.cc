#include "hlo/cli/child.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstddef>
#include <memory>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"

extern char**
    environ;  // NOLINT(readability-redundant-declaration): not on macOS.

namespace hlo::cli {
namespace {

using Pipe = std::array<int, 2>;

// The handler writes to this, so a signal just before poll() is not missed.
Pipe wake_up = {-1, -1};
volatile std::sig_atomic_t interrupted_by = 0;

// No child inherits it, and reading never waits.
bool OpenPipe(Pipe& ends) {
  if (pipe(ends.data()) != 0) return false;
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
  return true;
}

void OnSignal(int signal) {
  const int error = errno;
  if (signal != SIGCHLD) interrupted_by = signal;
  [[maybe_unused]] const ssize_t ignored = write(wake_up[1], "", 1);
  errno = error;
}

// Returns an errno.
int Spawn(std::vector<std::string>& words, int output, pid_t& id) {
  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null",
                                   O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error =
      posix_spawnp(&id, argv[0], &actions, &attributes, argv.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

}  // namespace

absl::StatusOr<std::unique_ptr<Child>> Child::Start(
    std::vector<std::string> words) {
  Pipe ends;
  if (!OpenPipe(ends)) return absl::ErrnoToStatus(errno, "cannot open a pipe");
  pid_t id = 0;
  const int error = Spawn(words, ends[1], id);
  close(ends[1]);
  if (error == 0) return std::make_unique<Child>(id, ends[0]);
  close(ends[0]);
  return absl::FailedPreconditionError(internal::Cat(
      "cannot run ", internal::Quoted(words[0]), ": ",
      std::generic_category().message(error),
      error == ENOEXEC ? "; a script needs a #! line" : "",
      words[0].find(' ') != std::string::npos
          ? "; there is no shell, so write its words apart or use sh -c"
          : ""));
}

Child::~Child() {
  End();
  if (output_ >= 0) close(output_);
}

// It is not reaped, so its group's id cannot go to another before End().
bool Child::HasExited() const {
  siginfo_t info = {};
  return waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         info.si_pid != 0;
}

// No more than a pipe can hold, so that the caller sees the time pass.
void Child::ReadInto(std::string& text) {
  constexpr int kMostReads = 16;
  std::array<char, size_t{1} << 16> block;
  for (int i = 0; i < kMostReads && output_ >= 0; ++i) {
    const ssize_t count = read(output_, block.data(), block.size());
    if (count < 0) return;
    if (count == 0) close(std::exchange(output_, -1));
    text.append(block.data(), static_cast<size_t>(count));
  }
}

int Child::End() {
  int status = 0;
  if (id_ == 0) return status;
  kill(-id_, SIGKILL);
  kill(id_, SIGKILL);  // It may have left its group.
  while (waitpid(id_, &status, 0) < 0 && errno == EINTR) {
  }
  id_ = 0;
  return status;
}

Signals::Signals() {
  if (OpenPipe(wake_up)) fcntl(wake_up[1], F_SETFL, O_NONBLOCK);
  struct sigaction ours = {};
  ours.sa_handler = OnSignal;
  ours.sa_flags = SA_RESTART;
  for (const int signal :
       {SIGCHLD, SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE}) {
    struct sigaction before = {};
    sigaction(signal, nullptr, &before);
    // As under nohup.
    if (before.sa_handler == SIG_IGN && signal != SIGCHLD) continue;
    sigaction(signal, &ours, nullptr);
    replaced_.emplace_back(signal, before);
  }
}

Signals::~Signals() {
  for (const auto& [signal, before] : replaced_)
    sigaction(signal, &before, nullptr);
  for (int& end : wake_up) close(std::exchange(end, -1));
}

int Signals::interruption() { return interrupted_by; }

void Signals::Wait(absl::Span<const Child* const> children,
                   std::chrono::duration<double> most) {
  std::vector<pollfd> watched = {{.fd = wake_up[0], .events = POLLIN}};
  for (const Child* child : children)
    watched.push_back({.fd = child->output(), .events = POLLIN});
  const double milliseconds = std::min(most.count(), 60.0) * 1000 + 1;
  poll(watched.data(), watched.size(), static_cast<int>(milliseconds));
  for (char byte = 0; read(wake_up[0], &byte, 1) > 0;) {
  }
}

}  // namespace hlo::cli
