// The buffers of one computation, in its own time. A caller needs no more of a
// callee than its plan, so each computation is planned once.
//
// Buffers are never merged. Where two values share memory, the later takes over
// from the earlier, provided that the earlier dies there; if it does not, XLA
// would have to copy it, and both count.

#ifndef HLO_ANALYSIS_MEMORY_INTERNAL_PLAN_H_
#define HLO_ANALYSIS_MEMORY_INTERNAL_PLAN_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "hlo/analysis/memory/internal/arrays.h"
#include "hlo/analysis/memory/memory.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

using BufferId = uint32_t;
using StepId = uint32_t;

struct PlannedBuffer {
  const Array* array;
  Instruction origin;
  StepId born = 0;
  // This is a step beyond the last if it outlives the computation.
  StepId last_used = 0;
  // A fusion reads it then, other than element by element.
  StepId last_read_across = 0;
  MemoryUse::Buffer::Kind kind = MemoryUse::Buffer::Kind::kTemporary;
  // A constant is not counted, nor a parameter that the caller goes on holding.
  bool is_counted = true;
};

struct Plan;

// A call takes a step for each callee, and then one of its own.
struct Step {
  Instruction instruction;
  Plan* callee = nullptr;
};

// A buffer whose memory another may use at one step, if it dies by `deadline`.
struct Offer {
  enum class Kind : uint8_t {
    kElementwise,  // To one of `taker_count` buffers, from `taker`.
    kInPlace,      // The same, and the instruction can work no other way.
    kToCallee,  // To the step's callee, if that counts its parameter `taker`.
  };

  Kind kind;
  BufferId buffer;
  StepId step;
  StepId deadline;
  BufferId taker = 0;
  uint32_t taker_count = 0;
};

// A buffer counts from `first` to `last`.
struct Stretch {
  BufferId buffer;
  StepId first;
  StepId last;
};

// Says that a buffer gets its values from another, of this plan or a callee's.
struct Flow {
  enum class Kind : uint8_t { kSamePlace, kToHost, kToDevice };

  Kind kind;
  const Plan* source_plan;
  BufferId source;
  BufferId target;
};

struct Plan {
  bool is_loop_body = false;
  std::vector<Step> steps;
  // The leaves of the parameters come first, in order.
  std::vector<PlannedBuffer> buffers;
  // Where each parameter's leaves begin, and then where they all end.
  std::vector<BufferId> parameter_starts;
  // There is one for each leaf of the root.
  std::vector<BufferId> results;
  std::vector<Offer> offers;  // They are in the order of the steps.
  // These are noted only in a module that offloads to the host.
  std::vector<Flow> flows;

  // Settle() works these out.
  std::vector<Stretch> stretches;
  // There is one for each space, and it counts all callees.
  std::vector<int64_t> peaks;
  // These are the bytes in main memory at each step, without that step's
  // callee.
  std::vector<int64_t> levels;

  StepId end() const { return static_cast<StepId>(steps.size()); }
  bool IsParameter(BufferId id) const { return id < parameter_starts.back(); }
  int64_t PeakIn(size_t space) const {
    return space < peaks.size() ? peaks[space] : 0;
  }
};

// Decides which offers are taken.
void Settle(size_t space_count, Plan& plan);

// Lets a callee own the arguments that die in each call of it, so that it
// may free or overwrite them. Callees come first in `plans`.
void HandOverDyingArguments(const std::vector<Plan*>& plans);

// How a fusion may reuse the memory of its operands.
struct FusedReuse {
  // For each output, the parameter that it updates in place.
  std::vector<std::optional<size_t>> updated;
  // For each parameter: each element is read only to make the same element.
  std::vector<bool> is_elementwise;
};
// `is_read_across` is working memory, with a place for each instruction's id.
FusedReuse ReuseIn(Computation fused, std::vector<bool>& is_read_across);

// Whether its result may be written over an operand, element by element.
bool MayOverwriteOperands(Instruction instruction);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_MEMORY_INTERNAL_PLAN_H_
