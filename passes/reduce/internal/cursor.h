// The order in which changes are tried.
//
// A round goes through the steps. Each cuts its list of changes into runs and
// tries one run at a time, and each round has twice as many runs as the last.
// So every step makes its large changes before any makes small ones. The search
// ends with a round of single changes of which none was kept.

#ifndef HLO_PASSES_REDUCE_INTERNAL_CURSOR_H_
#define HLO_PASSES_REDUCE_INTERNAL_CURSOR_H_

#include <cstddef>
#include <memory>
#include <vector>

#include "hlo/ir/module.h"
#include "hlo/passes/reduce/internal/step.h"

namespace hlo::internal::reduce {

// Cheap to copy, so a search can look ahead and come back.
class Cursor {
 public:
  explicit Cursor(const Module& module);

  bool is_done() const { return is_done_; }
  const Step& step() const;
  Changes run() const;

  // Each moves to the next run. `module` is the best so far, which after Keep()
  // is what the present run made.
  void Pass(const Module& module);
  void Keep(const Module& module);

 private:
  void BeginSweep(const Module& module);
  void List(const Module& module);
  void Settle(const Module& module);
  void EndRound(const Module& module);

  size_t step_ = 0;
  size_t parts_ = 1;
  std::shared_ptr<const std::vector<Change>> changes_;
  size_t next_ = 0;
  size_t run_length_ = 1;
  size_t listed_at_first_ = 0;  // In this sweep.
  // How many instructions there were when `parts_` was last 1.
  size_t coarse_size_ = 0;
  bool needs_another_round_ = false;
  bool is_done_ = false;
};

}  // namespace hlo::internal::reduce

#endif  // HLO_PASSES_REDUCE_INTERNAL_CURSOR_H_
