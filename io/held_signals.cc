#include "hlo/io/internal/held_signals.h"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <mutex>

namespace hlo::internal {
namespace {

constexpr int kHeldSignals[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM,
                                SIGPIPE, SIGXCPU, SIGXFSZ};

std::mutex holders_mutex;
int holders = 0;
std::atomic<int> waiting_signal = 0;

// At the limit on a file's size the write fails, which says all that is needed.
void Hold(int signal) {
  if (signal != SIGXFSZ) waiting_signal = signal;
}

void ReplaceHandlers(void (*from)(int), void (*to)(int)) {
  for (const int signal : kHeldSignals) {
    struct sigaction action = {};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler != from) continue;
    action.sa_handler = to;
    action.sa_flags = SA_RESTART;
    sigaction(signal, &action, nullptr);
  }
}

}  // namespace

HeldSignals::HeldSignals() {
  const std::scoped_lock lock(holders_mutex);
  if (holders++ == 0) ReplaceHandlers(SIG_DFL, Hold);
}

HeldSignals::~HeldSignals() {
  const std::scoped_lock lock(holders_mutex);
  if (--holders > 0) return;
  ReplaceHandlers(Hold, SIG_DFL);
  if (const int signal = waiting_signal.exchange(0)) kill(getpid(), signal);
}

bool HeldSignals::is_interrupted() const { return waiting_signal != 0; }

}  // namespace hlo::internal
