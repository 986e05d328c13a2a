// What a module is made of: operations, memory, communication, source lines.
//
// Counts are of the text: an instruction in a loop or a shared computation
// counts once. An amount is absent if it is not known, as for a shape with a
// `?`, or exceeds 2^63-1. Time is linear in the module.

#ifndef HLO_ANALYSIS_STATS_STATS_H_
#define HLO_ANALYSIS_STATS_STATS_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "hlo/ir/module.h"
#include "hlo/shape/shape.h"

namespace hlo {

struct StatsOptions {
  // How many tensors and source lines are listed; 0 for all.
  size_t top = 10;
};

// Its handles last as long as the module.
struct Stats {
  struct Count {
    std::string name;
    int64_t count = 0;
  };

  // The arrays of one shape that take memory of their own. Those inside a
  // fusion do not, nor those that a tuple, a loop or the like only hands on.
  struct Tensor {
    Shape shape;
    Instruction first;  // The first in the text that makes one.
    int64_t count = 0;
    // Of each, without and with the padding that tiles add.
    int64_t bytes = 0;
    int64_t allocated_bytes = 0;
  };

  // A `while` or a `scan`.
  struct Loop {
    Instruction instruction;
    // From `known_trip_count`, or from a counter that steps between constants.
    std::optional<int64_t> trip_count;
  };

  // One with a `-start` and a `-done` counts once.
  struct Collective {
    static constexpr size_t kMaxLoops = 16;

    Instruction instruction;
    // The outermost async-start or fusion that it runs in.
    std::optional<Instruction> wrapper;
    // What one device holds: the result, or the operands of a reduce-scatter.
    std::optional<int64_t> bytes;
    // Devices in a group. Absent for a collective-permute, for uneven groups,
    // and for `{}` if the header does not say how many devices there are.
    std::optional<int64_t> group_size;
    // On any path of calls, outermost first: the innermost kMaxLoops.
    std::vector<Loop> loops;
    // In one run of the module, over all paths, taking every branch.
    std::optional<int64_t> executions;
  };

  // The innermost frame of some instructions.
  struct SourceLine {
    std::string file;
    int32_t line = 0;
    std::string function;
    int64_t count = 0;
  };

  std::string file;
  std::string module;
  int64_t instructions = 0;
  int64_t computations = 0;
  // Of the entry.
  std::optional<int64_t> parameter_bytes;
  std::optional<int64_t> output_bytes;
  std::optional<int64_t> constant_bytes;
  // What tiles add, over all tensors.
  std::optional<int64_t> padding_bytes;

  // Each has its largest first.
  std::vector<Count> opcodes;
  std::vector<Count> custom_call_targets;
  std::vector<Tensor> largest_tensors;
  std::vector<Tensor> most_padded_tensors;
  std::vector<SourceLine> source_lines;
  // In the order of the text.
  std::vector<Loop> loops;
  std::vector<Collective> collectives;

  // Tables for a person, in which collectives that are alike share a row.
  std::string ToString() const;
  // One JSON object on one line; docs/cli.md lists its keys.
  std::string ToJson() const;
};

Stats ComputeStats(const Module& module, const StatsOptions& options = {});

}  // namespace hlo

#endif  // HLO_ANALYSIS_STATS_STATS_H_
