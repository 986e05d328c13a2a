// An estimate of the memory that a module needs, from the lifetimes of its
// buffers. docs/costs.md has the rules and says how close it comes to XLA.

#ifndef HLO_ANALYSIS_MEMORY_MEMORY_H_
#define HLO_ANALYSIS_MEMORY_MEMORY_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/analysis/stack_profile.h"  // IWYU pragma: export
#include "hlo/ir/module.h"
#include "hlo/shape/shape.h"
#include "hlo/shape/shape_index.h"

namespace hlo {

// Which buffers a report lists.
struct MemoryView {
  // One that the module lacks stands for main memory.
  int64_t space = 0;
  // By default that space's peak.
  std::optional<size_t> step;
};

// Its handles last as long as the module.
struct MemoryUse {
  static constexpr size_t kMaxSpaces = 16;

  // An array in memory, from one step to another, both included. One that a
  // loop carries, or that is updated in place, is a run of such buffers.
  struct Buffer {
    enum class Kind : uint8_t {
      kArgument,
      kDonated,  // An argument whose memory goes to an output.
      kOutput,
      kTemporary,
      // All that a callee holds at its peak, where the schedule does not list
      // the callee's steps. Its shape is `()`.
      kCallee,
    };

    // The one that computes it, in a loop or a callee if need be.
    Instruction instruction;
    Shape shape;
    Kind kind = Kind::kTemporary;
    int64_t space = 0;
    // With the padding that tiles add.
    int64_t bytes = 0;
    int64_t padding_bytes = 0;
    size_t first_step = 0;
    size_t last_step = 0;
  };

  // As in XLA's own report, the peak is arguments + outputs - aliased +
  // temporaries: the last is what the peak exceeds the others by.
  struct Space {
    // The `S(n)` of a layout.
    int64_t id = 0;
    int64_t peak_bytes = 0;
    int64_t argument_bytes = 0;
    int64_t output_bytes = 0;
    int64_t aliased_bytes = 0;
    int64_t temporary_bytes = 0;
    size_t peak_step = 0;
    // At each step.
    std::vector<int64_t> live_bytes;
  };

  // An argument in main memory that is not donated, and has an output's shape.
  struct Donation {
    Instruction parameter;
    ShapeIndex index;
    Shape shape;
    int64_t bytes = 0;
  };

  std::string file;
  std::string module;
  // If not, the order is a guess and the estimate is rough.
  bool is_scheduled = false;
  // It seems that the partitioner has yet to run, so that the figures are of
  // all devices together.
  bool awaits_partitioning = false;
  // Some array has no known size, and counts as none.
  bool has_unknown_sizes = false;
  // They are kept with the program, and are in no other figure.
  int64_t constant_bytes = 0;

  // The instruction at each step. A callee's steps come before its caller's,
  // and only once: at the call where main memory is fullest.
  std::vector<Instruction> schedule;
  std::vector<Buffer> buffers;
  // Main memory, which is always there, and then the others by id.
  std::vector<Space> spaces;
  // Largest first, and what they together would take off main memory's peak.
  std::vector<Donation> donations;
  int64_t donation_saving_bytes = 0;

  // Null if no array is in it.
  const Space* FindSpace(int64_t id) const;
  // Of a fused instruction there is none.
  std::optional<size_t> StepOf(Instruction instruction) const;
  // NotFound if there is no such space, or the instruction has no step.
  absl::StatusOr<MemoryView> ViewOf(int64_t space,
                                    std::optional<Instruction> at) const;
  // Largest first. Their bytes add up to the space's live_bytes[step].
  std::vector<Buffer> LiveAt(size_t step, int64_t space = 0) const;

  // Each list is cut to `top` rows, unless that is 0.
  std::string ToString(size_t top = 10, const MemoryView& view = {}) const;
  // One JSON object on one line; docs/costs.md lists its keys.
  std::string ToJson(size_t top = 0, const MemoryView& view = {}) const;
};

// ResourceExhausted if the module has more than kMaxSpaces memory spaces, if
// its buffers together exceed 2^63-1 bytes, or if its instructions make and use
// more arrays than 2^22 and 64 for each.
absl::StatusOr<MemoryUse> ComputeMemory(const Module& module);

// The buffers in `view`. `memory` is of `module`.
StackProfile ProfileOf(const Module& module, const MemoryUse& memory,
                       std::optional<StackKind> stacks = std::nullopt,
                       const MemoryView& view = {});

}  // namespace hlo

#endif  // HLO_ANALYSIS_MEMORY_MEMORY_H_
