// absl::call_once, in a form that ThreadSanitizer can follow.

#ifndef HLO_BASE_INTERNAL_CALL_ONCE_H_
#define HLO_BASE_INTERNAL_CALL_ONCE_H_

#include "absl/base/call_once.h"
#include "absl/base/config.h"

namespace hlo::internal {

template <typename Function>
void CallOnce(absl::once_flag& flag, const Function& function) {
  absl::call_once(flag, function);
#ifdef ABSL_HAVE_THREAD_SANITIZER
  // A thread that had to wait did so inside the installed abseil, which is not
  // instrumented. Asking again reads the flag where the sanitizer sees it.
  absl::call_once(flag, function);
#endif
}

}  // namespace hlo::internal

#endif  // HLO_BASE_INTERNAL_CALL_ONCE_H_
