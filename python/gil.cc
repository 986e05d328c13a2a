#include "hlo/python/gil.h"

#include <nanobind/nanobind.h>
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

// No thread waits at the gate with the GIL, since one inside may need that.
WithoutGil::WithoutGil() : thread_(PyEval_SaveThread()) {
  ForkGate().lock_shared();
}

WithoutGil::~WithoutGil() {
  ForkGate().unlock_shared();
  TakingGil([this] { PyEval_RestoreThread(thread_); });
}

void MakeForksWait() {
  namespace nb = nanobind;
  const auto close = [] {
    const nb::gil_scoped_release release;
    ForkGate().lock();
  };
  const auto open = [] { ForkGate().unlock(); };
  // The child's thread is not the one that locked the gate, so it gets a new
  // one.
  const auto renew = [] { new (&ForkGate()) std::shared_mutex; };
  const nb::module_ os = nb::module_::import_("os");
  os.attr("register_at_fork")(
      nb::arg("before") = nb::cpp_function(close),
      nb::arg("after_in_parent") = nb::cpp_function(open),
      nb::arg("after_in_child") = nb::cpp_function(renew));
}

}  // namespace hlo::python
