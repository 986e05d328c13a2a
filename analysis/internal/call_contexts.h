// What a computation's callers say about it: how often it runs, and in what.

#ifndef HLO_ANALYSIS_INTERNAL_CALL_CONTEXTS_H_
#define HLO_ANALYSIS_INTERNAL_CALL_CONTEXTS_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "hlo/ir/module.h"
#include "hlo/shape/internal/checked_int.h"

namespace hlo::internal {

// How often the body of a `while` or a `scan` runs, if that can be told.
std::optional<int64_t> TripCount(Instruction loop);

// How a computation is reached, over all paths of calls.
struct CallContext {
  static constexpr size_t kMaxLoops = 16;

  CheckedInt executions = 0;
  // Positions in CallContexts::loops, ascending: the innermost kMaxLoops.
  std::vector<uint32_t> loops;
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

  // By the computation's id.
  std::vector<CallContext> of;
  // Each before those that it encloses.
  std::vector<Loop> loops;
};

CallContexts TraceCalls(const Module& module);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_INTERNAL_CALL_CONTEXTS_H_
