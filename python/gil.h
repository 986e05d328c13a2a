// Giving up the GIL, in a way that survives a fork and the interpreter's exit.

#ifndef HLO_PYTHON_GIL_H_
#define HLO_PYTHON_GIL_H_

#include <Python.h>

#include <exception>

namespace hlo::python {

[[noreturn]] void SleepUntilExit();

// Runs `call`, which may take the GIL. Once the interpreter is exiting, Python
// before 3.14 ends a daemon thread that asks for the GIL by unwinding its
// stack, which C++ frames do not survive. So the thread stops here instead.
template <typename Function>
auto TakingGil(const Function& call) {
  try {
    return call();
  } catch (...) {
    // That unwinding is no C++ exception.
    if (std::current_exception() != nullptr) throw;
    SleepUntilExit();
  }
}

// Lets other threads run while it lives. A fork waits until none does, so the
// child inherits no lock that is held and no index that is half built.
class WithoutGil {
 public:
  WithoutGil();
  ~WithoutGil();
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;

 private:
  PyThreadState* thread_;
};

// Called once, when the extension is loaded.
void MakeForksWait();

}  // namespace hlo::python

#endif  // HLO_PYTHON_GIL_H_
