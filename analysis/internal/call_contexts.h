// What a computation's callers say about it: how often it runs, and in what.

#ifndef HLO_ANALYSIS_INTERNAL_CALL_CONTEXTS_H_
#define HLO_ANALYSIS_INTERNAL_CALL_CONTEXTS_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "hlo/analysis/quantity.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

// How often the body of a `while` or a `scan` runs, if that can be told.
std::optional<int64_t> TripCount(Instruction loop);

// How often something runs. A loop of unknown length counts as one trip, and
// every branch as taken.
struct Runs {
  // Absent if it is not known, or exceeds 2^63-1.
  std::optional<int64_t> Exactly() const {
    return is_known ? least.ToInt64() : std::nullopt;
  }

  Quantity least;
  bool is_known = true;
};

// Each callee, and how often one execution of `caller` runs it: a body for each
// trip, a reducer for each element. One that only a backend runs counts once.
void ForEachCall(Instruction caller,
                 absl::FunctionRef<void(Computation, Runs)> visit);

// How a computation is reached, over all paths of calls.
struct CallContext {
  static constexpr size_t kMaxLoops = 16;

  Runs executions;
  // Positions in CallContexts::loops, ascending: the innermost kMaxLoops.
  std::vector<uint32_t> loops;
  // The outermost fusion or async-start that it runs in.
  std::optional<Instruction> wrapper;
  // Some caller runs it on whole arrays, rather than fused or element by
  // element.
  bool holds_tensors = false;
};

struct CallContexts {
  struct Loop {
    Instruction instruction;
    std::optional<int64_t> trip_count;
  };

  struct Call {
    Instruction caller;
    Computation callee;
    Runs runs;
  };

  // By the computation's id.
  std::vector<CallContext> of;
  // Each before those that it encloses.
  std::vector<Loop> loops;
  // Those to a computation come before those from it, so a walk along them can
  // hand anything else down.
  std::vector<Call> calls;
};

CallContexts TraceCalls(const Module& module);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_INTERNAL_CALL_CONTEXTS_H_
