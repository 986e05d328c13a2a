// The walks over a module's calls: how often a computation runs, and in what.
// A loop of unknown length counts as at least one trip, and every branch as
// taken.

#ifndef HLO_ANALYSIS_FACTS_CALLS_H_
#define HLO_ANALYSIS_FACTS_CALLS_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "hlo/ir/module.h"
#include "hlo/report/amount.h"

namespace hlo::internal {

// Whether it is a fusion or an async operation, which is one with its callee.
bool WrapsCallee(Instruction caller);

// Visits each callee, and how often one execution of `caller` runs it: a body
// for each trip, a reducer for each element. One that only a backend runs
// counts once.
void ForEachCall(Instruction caller,
                 absl::FunctionRef<void(Computation, Amount runs)> visit);

// Returns the operands that its callee at `position` takes as parameters. Each
// branch takes one, and none if the caller has too few.
absl::Span<const Instruction> ArgumentsOf(Instruction caller, size_t position);

// Visits `top` and all that it reaches, each after its callees. It passes over
// what `is_done`, which must hold of a computation once it has been visited.
void ForEachCalleeFirst(Computation top,
                        absl::FunctionRef<bool(Computation)> is_done,
                        absl::FunctionRef<void(Computation)> visit);

// Returns whether anything calls each computation, by its id.
std::vector<bool> FindCalled(const Module& module);

// How a computation is reached, over all paths of calls.
struct CallContext {
  static constexpr size_t kMaxLoops = 16;

  Amount executions;
  // These are ascending positions in CallContexts::loops, of the innermost
  // kMaxLoops around it.
  std::vector<uint32_t> loops;
  // This is the outermost fusion or async-start that it runs in.
  std::optional<Instruction> wrapper;
  // Whether some caller runs it on whole arrays, rather than fused or element
  // by element.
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
    Amount runs;
  };

  const CallContext& Around(Instruction instruction) const {
    return of[instruction.parent().id()];
  }

  // Returns, by id, the computations that some call marks. `marks` is told
  // whether the caller's own computation is marked.
  std::vector<bool> HandDown(
      absl::FunctionRef<bool(Instruction caller, bool is_marked)> marks) const;

  // This is indexed by the computation's id.
  std::vector<CallContext> of;
  // Each loop comes before those that it encloses.
  std::vector<Loop> loops;
  // The calls to a computation come before those from it, so a walk along them
  // can hand anything else down.
  std::vector<Call> calls;
};

CallContexts TraceCalls(const Module& module);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_FACTS_CALLS_H_
