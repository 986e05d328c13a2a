// What fusions, loops and async operations demand of the bodies of their
// callees.

#ifndef HLO_VERIFIER_INTERNAL_CALLEE_CHECKER_H_
#define HLO_VERIFIER_INTERNAL_CALLEE_CHECKER_H_

#include <cstdint>
#include <vector>

#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/module.h"
#include "hlo/verifier/internal/checks.h"

namespace hlo::internal {

class CalleeChecker {
 public:
  explicit CalleeChecker(const Module& module);

  // Says that all of the computation's instructions but its root have users,
  // which spares a fusion of it a look at each.
  void MarkAllUsed(const ComputationRecord& computation) {
    is_all_used_[computation.id] = true;
  }

  Finding CheckFusion(Instruction fusion);
  static Finding CheckAsyncStart(Instruction start);
  // The callees of a fusion, `while` or `conditional` run on its thread.
  Finding CheckThreads(Instruction caller);

 private:
  Finding CheckUsers(Computation fused);
  bool MayGoUnused(Instruction instruction) const;
  bool IsUnderAsync(Computation computation);

  const Module& module_;
  const bool has_threads_;
  // By computation id. The last is empty until it is needed.
  std::vector<bool> is_all_used_;
  std::vector<InstructionRecord*> fusion_of_;
  std::vector<InstructionRecord*> async_starts_;
};

}  // namespace hlo::internal

#endif  // HLO_VERIFIER_INTERNAL_CALLEE_CHECKER_H_
