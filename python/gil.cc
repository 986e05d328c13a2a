#include "hlo/python/gil.h"

#include <pthread.h>
#include <unistd.h>

#include <new>
#include <shared_mutex>

namespace hlo::python {
namespace {

// Shared by the threads that work without the GIL, and held alone by a fork. It
// is never destroyed, since daemon threads outlive static objects.
std::shared_mutex& ForkGate() {
  static auto* const gate = new std::shared_mutex;
  return *gate;
}

}  // namespace

void SleepUntilExit() {
  while (true) pause();
}

WithoutGil::WithoutGil() {
  ForkGate().lock_shared();
  thread_ = PyEval_SaveThread();
}

// The thread that forks holds the GIL, so the gate is left first.
WithoutGil::~WithoutGil() {
  ForkGate().unlock_shared();
  TakingGil([this] { PyEval_RestoreThread(thread_); });
}

// The child's thread is not the one that locked the gate, so it gets a new one.
void MakeForksWait() {
  pthread_atfork([] { ForkGate().lock(); }, [] { ForkGate().unlock(); },
                 [] { new (&ForkGate()) std::shared_mutex; });
}

}  // namespace hlo::python
