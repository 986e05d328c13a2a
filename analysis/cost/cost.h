// Counts what one run of a module computes and moves, through fusions, calls
// and loops. docs/costs.md has the rules. Time is linear in the module: a
// callee that many share is counted once.

#ifndef HLO_ANALYSIS_COST_COST_H_
#define HLO_ANALYSIS_COST_COST_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hlo/analysis/facts/grouping.h"   // IWYU pragma: export
#include "hlo/analysis/matrix/products.h"  // IWYU pragma: export
#include "hlo/analysis/stack_profile.h"    // IWYU pragma: export
#include "hlo/ir/module.h"
#include "hlo/report/quantity.h"  // IWYU pragma: export
#include "hlo/report/report.h"

namespace hlo {

struct Cost {
  Quantity flops;
  // This is the part of `flops` that is in matrix products.
  Quantity matrix_flops;
  Quantity transcendentals;
  Quantity bytes_accessed;
  // Whether something in it could not be counted, or exceeds Quantity::Max().
  bool is_lower_bound = false;

  Cost& operator+=(const Cost& other);
  bool operator==(const Cost&) const = default;

  // Returns words such as "1.50 M FLOPs (1.05 M in matrix products), 8.0 KiB
  // accessed".
  std::string ToString() const;
  std::string ToJson() const;
};

// Returns the cost of one execution with all that it calls, in time linear in
// that.
Cost ComputeCost(Instruction instruction);
Cost ComputeCost(Computation computation);

enum class CostMetric : uint8_t {
  kFlops,
  kMatrixFlops,
  kTranscendentals,
  kBytesAccessed,
};

// A name is spelt as the command's flag takes it, such as "matrix-flops".
std::optional<CostMetric> CostMetricFromName(std::string_view name);

struct CostOptions {
  // The default is source lines if the module has any, else op_names if it has
  // any, else opcodes.
  std::optional<CostGrouping> by;
  // The groups are ranked by this.
  CostMetric metric = CostMetric::kFlops;
  // These are the device's rates, in FLOPs and bytes a second. There is a
  // roofline if both are positive.
  double peak_flops = 0;
  double bandwidth = 0;
};

// Its handles last as long as the module.
struct ModuleCost {
  // What an instruction adds to the total, over all its executions. That of a
  // fusion is its bytes, that of a loop nothing, and a reduce's has its
  // reducer.
  struct Part {
    Instruction instruction;
    // This one's metadata says where `instruction` came from, which may have
    // none.
    Instruction described_by;
    // This takes every branch, and a loop of unknown length once.
    Quantity executions;
    Cost cost;
  };

  struct Group {
    // A source is `FILE:LINE`. The name is empty for what has no source or no
    // op_name.
    std::string name;
    // This is the costliest in the group.
    Instruction instruction;
    Cost cost;
  };

  // Products that are alike and have one source.
  struct Products {
    MatrixProduct product;
    Instruction first;
    Quantity count;
  };

  // A reason why the total is a lower bound.
  struct Gap {
    enum class Kind : uint8_t {
      kTripCount,      // The loop counts as one trip.
      kOperation,      // Only its bytes count.
      kUnknownSize,    // A `?` counts as 1, and the array as no bytes.
      kMissingCallee,  // The module lacks what it runs, so only its bytes
                       // count.
      kMissingText,    // Instructions of the text could not be read.
      kShardCount,     // The body of a `shard_map` counts for one device.
    };

    Kind kind;
    // This is the loop's name, the custom call's target or the opcode.
    std::string name;
    Instruction first;
    Quantity executions;
  };

  // The least time, if each kernel is as fast as the device's arithmetic or its
  // memory allows, and they run one after another.
  struct Roofline {
    struct Kernel {
      Instruction instruction;
      // This covers all its executions, and what is fused into it.
      Cost cost;
      double seconds = 0;
      bool is_memory_bound = false;
    };

    double seconds = 0;
    double memory_bound_seconds = 0;
    std::vector<Kernel> kernels;  // The slowest come first.
  };

  std::string file;
  std::string module;
  Cost total;
  // Whether it seems that the partitioner has yet to run, so that the figures
  // are of all devices together.
  bool awaits_partitioning = false;

  // These sentences name each way of counting that bears on the total and may
  // surprise, such as that of complex products.
  std::vector<std::string> conventions;

  // These are in the order of the text, without those that add nothing.
  std::vector<Part> parts;
  CostGrouping by = CostGrouping::kOpcode;
  CostMetric metric = CostMetric::kFlops;
  // Each list has its largest first.
  std::vector<Group> groups;
  std::vector<Products> products;
  std::vector<Gap> gaps;
  std::optional<Roofline> roofline;

  // These give its report as text and as JSON.
  std::string ToString(RowLimit top = {}) const;
  std::string ToJson(size_t top = 0) const;
};

ModuleCost ComputeCost(const Module& module, const CostOptions& options = {});

// Returns what `hlo cost` shows. docs/costs.md lists the keys of its JSON.
Report ReportOf(const ModuleCost& cost, RowLimit top = {});

// Returns its cells in a table of many modules, which the first one ranks.
Record SummaryOf(const ModuleCost& cost);

// Sums the parts of `cost`, which is of `module`, by stack and for each
// CostMetric.
StackProfile ProfileOf(const Module& module, const ModuleCost& cost,
                       std::optional<StackKind> stacks = std::nullopt);

}  // namespace hlo

#endif  // HLO_ANALYSIS_COST_COST_H_
