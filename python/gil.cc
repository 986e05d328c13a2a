#include "hlo/python/gil.h"

#include <nanobind/nanobind.h>
#include <unistd.h>

#include <mutex>
#include <new>
#include <shared_mutex>

namespace hlo::python {
namespace {

struct Gate {
  // The threads that work without the GIL share it, and a fork holds it alone.
  std::shared_mutex inside;
  // A waiting fork holds this, or threads that overlap would keep it out for
  // ever.
  std::mutex turnstile;
};

// It is never destroyed, since daemon threads outlive static objects.
Gate& ForkGate() {
  static auto* const gate = new Gate;
  return *gate;
}

}  // namespace

void SleepUntilExit() {
  while (true) pause();
}

// No thread waits at the gate with the GIL, since one inside may need that.
WithoutGil::WithoutGil() : thread_(PyEval_SaveThread()) {
  {
    const std::lock_guard turn(ForkGate().turnstile);
  }
  ForkGate().inside.lock_shared();
}

WithoutGil::~WithoutGil() {
  ForkGate().inside.unlock_shared();
  TakingGil([this] { PyEval_RestoreThread(thread_); });
}

void MakeForksWait() {
  namespace nb = nanobind;
  const auto close = [] {
    const nb::gil_scoped_release release;
    ForkGate().turnstile.lock();
    ForkGate().inside.lock();
  };
  const auto open = [] {
    ForkGate().inside.unlock();
    ForkGate().turnstile.unlock();
  };
  // The child's thread is not the one that locked the gate, so it gets a new
  // one.
  const auto renew = [] { new (&ForkGate()) Gate; };
  const nb::module_ os = nb::module_::import_("os");
  os.attr("register_at_fork")(
      nb::arg("before") = nb::cpp_function(close),
      nb::arg("after_in_parent") = nb::cpp_function(open),
      nb::arg("after_in_child") = nb::cpp_function(renew));
}

}  // namespace hlo::python
