// Counts what a module is made of: operations, memory, communication, source
// lines.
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
#include "hlo/report/report.h"
#include "hlo/shape/shape.h"

namespace hlo {

struct StatsOptions {
  // So many tensors and source lines are listed, or all for 0.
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
    Instruction first;  // This is the first in the text that makes one.
    int64_t count = 0;
    // These are the size of one, without and with the padding that tiles add.
    int64_t bytes = 0;
    int64_t allocated_bytes = 0;
  };

  // A `while` or a `scan`.
  struct Loop {
    Instruction instruction;
    // This comes from `known_trip_count`, or from a counter that steps between
    // constants.
    std::optional<int64_t> trip_count;
  };

  // A collective that runs, with the figures that ComputeCommunication() gives
  // it. One with a `-start` and a `-done` counts once.
  struct Collective {
    static constexpr size_t kMaxLoops = 16;

    Instruction instruction;
    // This is the outermost async-start or fusion that it runs in.
    std::optional<Instruction> wrapper;
    // One device holds so much: the larger of its data and its result.
    std::optional<int64_t> bytes;
    // This counts the devices in the largest group. It is absent for a
    // collective-permute, and for `{}` if nothing says how many there are.
    std::optional<int64_t> group_size;
    // These are the innermost kMaxLoops on any path of calls, outermost first.
    std::vector<Loop> loops;
    // This is for one run of the module, over all paths and every branch.
    std::optional<int64_t> executions;
  };

  // A line of the program, and how many instructions are blamed on it.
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
  // These two are the entry's.
  std::optional<int64_t> parameter_bytes;
  std::optional<int64_t> output_bytes;
  std::optional<int64_t> constant_bytes;
  // Tiles add so much, over all tensors.
  std::optional<int64_t> padding_bytes;

  // Each list has its largest first.
  std::vector<Count> opcodes;
  std::vector<Count> custom_call_targets;
  std::vector<Tensor> largest_tensors;
  std::vector<Tensor> most_padded_tensors;
  std::vector<SourceLine> source_lines;
  // These are in the order of the text.
  std::vector<Loop> loops;
  std::vector<Collective> collectives;

  // These give its report as text and as JSON.
  std::string ToString() const;
  std::string ToJson() const;
};

Stats ComputeStats(const Module& module, const StatsOptions& options = {});

// Returns what `hlo stats` shows, in whose text collectives that are alike
// share a row. docs/cli.md lists the keys of its JSON.
// Unless `top` is 0, it cuts the tables that StatsOptions does not.
Report ReportOf(const Stats& stats, size_t top = 0);

}  // namespace hlo

#endif  // HLO_ANALYSIS_STATS_STATS_H_
