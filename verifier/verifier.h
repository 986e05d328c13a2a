// Checks whether a module makes sense. docs/verifier.md lists the checks.
//
// Time and memory are linear in the module, and a 512 KB stack is enough. Any
// number of threads may verify, also the same module.

#ifndef HLO_VERIFIER_VERIFIER_H_
#define HLO_VERIFIER_VERIFIER_H_

#include <cstddef>

#include "hlo/base/diagnostic.h"
#include "hlo/ir/module.h"

namespace hlo {

// The defaults accept what XLA's HloVerifier accepts before layout assignment.
struct VerifyOptions {
  // If this is true, values that are passed on untouched must keep their
  // layouts, and a bitcast its size.
  bool layout_sensitive = false;
  // If this is true, an instruction may mix floating-point types:
  // `f32[] add(bf16[], f16[])`.
  bool allow_mixed_precision = true;
  // At most this many errors are reported, and a last one with the code
  // kTooManyErrors stands for the rest. 0 means no limit.
  size_t max_errors = 20;
  // This many threads verify the module, as in ParseOptions.
  size_t jobs = 1;
};

// Returns every independent error, in the order of the text. A warning is for a
// fault that XLA lets pass.
Diagnostics Verify(const Module& module, const VerifyOptions& options = {});

}  // namespace hlo

#endif  // HLO_VERIFIER_VERIFIER_H_
