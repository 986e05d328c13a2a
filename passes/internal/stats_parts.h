// The parts of ComputeStats().

#ifndef HLO_PASSES_INTERNAL_STATS_PARTS_H_
#define HLO_PASSES_INTERNAL_STATS_PARTS_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "hlo/ir/module.h"
#include "hlo/passes/internal/amounts.h"
#include "hlo/passes/stats.h"
#include "hlo/shape/internal/checked_int.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

// How a computation is reached, over all paths of calls.
struct CallContext {
  CheckedInt executions = 0;
  // Positions in CallContexts::loops, ascending.
  std::vector<uint32_t> loops;
  std::optional<Instruction> wrapper;
  // Some caller runs it on whole arrays, rather than fused or element by
  // element.
  bool holds_tensors = false;
};

struct CallContexts {
  // By the computation's id.
  std::vector<CallContext> of;
  // Each before those that it encloses.
  std::vector<Stats::Loop> loops;
};

CallContexts TraceCalls(const Module& module);

// Of a `while` or a `scan`.
std::optional<int64_t> TripCount(Instruction loop);

// In the order of their first instructions.
std::vector<Stats::Tensor> CollectTensors(const Module& module,
                                          const CallContexts& contexts);

std::vector<Stats::Collective> CollectCollectives(const Module& module,
                                                  const CallContexts& contexts,
                                                  ByteCounter& bytes);
// The result, without what a `-start` carries beside it.
const Shape& CollectiveResultShape(Instruction collective);

}  // namespace hlo::internal

#endif  // HLO_PASSES_INTERNAL_STATS_PARTS_H_
