// Estimates the memory that a module needs, from the lifetimes of its
// buffers, and sets what XLA allocated beside that. docs/costs.md has the rules
// and says how close it comes to XLA.

#ifndef HLO_ANALYSIS_MEMORY_MEMORY_H_
#define HLO_ANALYSIS_MEMORY_MEMORY_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/analysis/memory/assignment.h"
#include "hlo/analysis/stack_profile.h"  // IWYU pragma: export
#include "hlo/ir/module.h"
#include "hlo/report/report.h"
#include "hlo/shape/shape.h"
#include "hlo/shape/shape_index.h"

namespace hlo {

// Which buffers a report lists.
struct MemoryView {
  // One that the module lacks stands for main memory.
  int64_t space = 0;
  // The default is that space's peak.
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

    // This one computes it, in a loop or a callee if need be.
    Instruction instruction;
    Shape shape;
    Kind kind = Kind::kTemporary;
    int64_t space = 0;
    // This includes the padding that tiles add.
    int64_t bytes = 0;
    int64_t padding_bytes = 0;
    size_t first_step = 0;
    size_t last_step = 0;
  };

  // As in XLA's own report, the peak is arguments + outputs - aliased +
  // temporaries: the last is what the peak exceeds the others by.
  struct Space {
    // Returns that sum in words, as "64.0 MiB = arguments 16.0 MiB + ...".
    std::string ToString() const;

    // This is the `S(n)` of a layout.
    int64_t id = 0;
    int64_t peak_bytes = 0;
    int64_t argument_bytes = 0;
    int64_t output_bytes = 0;
    int64_t aliased_bytes = 0;
    int64_t temporary_bytes = 0;
    size_t peak_step = 0;
    // There is one for each step.
    std::vector<int64_t> live_bytes;

    // This is what XLA allocated, constants aside, if its assignment is known.
    std::optional<int64_t> allocated_bytes;
    // So much of that is for arguments and outputs.
    int64_t allocated_interface_bytes = 0;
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
  // Without a schedule, the order is a guess and the estimate is rough.
  bool is_scheduled = false;
  // Whether it seems that the partitioner has yet to run, so that the figures
  // are of all devices together.
  bool awaits_partitioning = false;
  // Whether some array has no known size, and so counts as none.
  bool has_unknown_sizes = false;
  // Whether a callee or an instruction is missing, and so takes no memory.
  bool is_incomplete = false;
  // Whether the buffer assignment that was given cannot be this module's, and
  // so was left out.
  bool has_unfit_assignment = false;
  // Constants are kept with the program, and are in no other figure.
  int64_t constant_bytes = 0;

  // This has the instruction at each step. A callee's steps come before its
  // caller's, and only once: at the call where main memory is fullest.
  std::vector<Instruction> schedule;
  std::vector<Buffer> buffers;
  // Main memory is always the first, and the others follow by id.
  std::vector<Space> spaces;
  // The largest come first. The saving is what all of them together would take
  // off main memory's peak.
  std::vector<Donation> donations;
  int64_t donation_saving_bytes = 0;

  // Returns the estimate for main memory, which is a bound if something takes
  // no memory in it.
  Amount peak() const {
    return {spaces[0].peak_bytes, has_unknown_sizes || is_incomplete};
  }
  // Returns null for a space that has no array.
  const Space* FindSpace(int64_t id) const;
  // Returns the step at which it runs. A fused instruction has none of its own.
  std::optional<size_t> StepOf(Instruction instruction) const;
  // Gives NotFound if there is no such space, or the instruction has no step.
  absl::StatusOr<MemoryView> ViewOf(int64_t space,
                                    std::optional<Instruction> at) const;
  // Returns the largest first. Their bytes add up to the space's
  // live_bytes[step].
  std::vector<Buffer> LiveAt(size_t step, int64_t space = 0) const;

  // These give its report as text and as JSON.
  std::string ToString(RowLimit top = {}, const MemoryView& view = {}) const;
  std::string ToJson(size_t top = 0, const MemoryView& view = {}) const;
};

// Which arguments MemoryUse::donations may have.
enum class Donors : uint8_t {
  kAny,
  // These are the ones of which an output is a newer version, so that the
  // caller is likely done with them.
  kUpdated,
};

// Gives ResourceExhausted if the module has more than kMaxSpaces memory spaces,
// if its buffers together exceed 2^63-1 bytes, or if its instructions make and
// use more arrays than 2^22 and 64 for each.
// With XLA's `assignment` for the module, the result also has what it
// allocated.
absl::StatusOr<MemoryUse> ComputeMemory(
    const Module& module,
    const std::optional<BufferAssignment>& assignment = std::nullopt,
    Donors donors = Donors::kAny);

// Returns what `hlo memory` shows. docs/costs.md lists the keys of its JSON.
Report ReportOf(const MemoryUse& memory, RowLimit top = {},
                const MemoryView& view = {});

// Returns its cells in a table of many modules. The first is the best figure
// that there is, which ranks it, and the last says what that rests on.
Record SummaryOf(const MemoryUse& memory);

// Returns `buffers` in the groups that share a row of a report: those that
// differ only in name and lifetime, as a model's layers do.
std::vector<std::vector<const MemoryUse::Buffer*>> GroupBuffers(
    const std::vector<MemoryUse::Buffer>& buffers);

// Returns "argument", "temporary" and so on.
const char* KindName(MemoryUse::Buffer::Kind kind);

// Sums the buffers in `view` by stack. `memory` is of `module`.
StackProfile ProfileOf(const Module& module, const MemoryUse& memory,
                       std::optional<StackKind> stacks = std::nullopt,
                       const MemoryView& view = {});

}  // namespace hlo

#endif  // HLO_ANALYSIS_MEMORY_MEMORY_H_
