// What one run of a module computes and moves, through fusions, calls and
// loops. docs/costs.md has the rules. Time is linear in the module: a callee
// that many share is counted once.

#ifndef HLO_ANALYSIS_COST_COST_H_
#define HLO_ANALYSIS_COST_COST_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hlo/analysis/matrix/products.h"  // IWYU pragma: export
#include "hlo/analysis/quantity.h"         // IWYU pragma: export
#include "hlo/analysis/stack_profile.h"    // IWYU pragma: export
#include "hlo/ir/module.h"

namespace hlo {

struct Cost {
  Quantity flops;
  // The part of `flops` that is in matrix products.
  Quantity matrix_flops;
  Quantity transcendentals;
  Quantity bytes_accessed;
  // Something in it could not be counted, or exceeds Quantity::Max().
  bool is_lower_bound = false;

  Cost& operator+=(const Cost& other);
  bool operator==(const Cost&) const = default;

  // "1.50 M FLOPs (1.05 M in matrix products), 8.0 KiB accessed".
  std::string ToString() const;
  std::string ToJson() const;
};

// Of one execution, with all that it calls, in time linear in that.
Cost ComputeCost(Instruction instruction);
Cost ComputeCost(Computation computation);

enum class CostMetric : uint8_t {
  kFlops,
  kMatrixFlops,
  kTranscendentals,
  kBytesAccessed,
};

// The first three look inside fusions, so that FLOPs go to what was fused and
// bytes to the fusion. The last two take a fusion whole.
enum class CostGrouping : uint8_t {
  kOpcode,
  kSource,
  kOpName,
  kComputation,
  kInstruction,
};

// "matrix-flops" and "op-name", as the command's flags spell them.
std::optional<CostMetric> CostMetricFromName(std::string_view name);
std::optional<CostGrouping> CostGroupingFromName(std::string_view name);

struct CostOptions {
  // By default source lines if the module has any, else op_names if it has
  // any, else opcodes.
  std::optional<CostGrouping> by;
  // What ranks the groups.
  CostMetric metric = CostMetric::kFlops;
  // Of the device, in FLOPs and bytes a second. There is a roofline if both are
  // positive.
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
    // Its metadata speaks for `instruction`, which may have none.
    Instruction described_by;
    // Taking every branch, and a loop of unknown length once.
    Quantity executions;
    Cost cost;
  };

  struct Group {
    // A source is `FILE:LINE`. Empty for what has no source or no op_name.
    std::string name;
    // The costliest in it.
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
      kTripCount,    // The loop counts as one trip.
      kOperation,    // Only its bytes count.
      kUnknownSize,  // A `?` counts as 1, and the array as no bytes.
    };

    Kind kind;
    // The loop's name, the custom call's target or the opcode.
    std::string name;
    Instruction first;
    Quantity executions;
  };

  // The least time, if each kernel is as fast as the device's arithmetic or its
  // memory allows, and they run one after another.
  struct Roofline {
    struct Kernel {
      Instruction instruction;
      // Over all its executions, with what is fused into it.
      Cost cost;
      double seconds = 0;
      bool is_memory_bound = false;
    };

    double seconds = 0;
    double memory_bound_seconds = 0;
    std::vector<Kernel> kernels;  // Slowest first.
  };

  std::string file;
  std::string module;
  Cost total;
  // It seems that the partitioner has yet to run, so that the figures are of
  // all devices together.
  bool awaits_partitioning = false;

  // In the order of the text, without those that add nothing.
  std::vector<Part> parts;
  CostGrouping by = CostGrouping::kOpcode;
  CostMetric metric = CostMetric::kFlops;
  // Each has its largest first.
  std::vector<Group> groups;
  std::vector<Products> products;
  std::vector<Gap> gaps;
  std::optional<Roofline> roofline;

  // Each list is cut to `top` rows, unless that is 0.
  std::string ToString(size_t top = 10) const;
  // One JSON object on one line; docs/costs.md lists its keys.
  std::string ToJson(size_t top = 0) const;
};

ModuleCost ComputeCost(const Module& module, const CostOptions& options = {});

// The parts of `cost`, which is of `module`, with a value for each CostMetric.
StackProfile ProfileOf(const Module& module, const ModuleCost& cost,
                       std::optional<StackKind> stacks = std::nullopt);

}  // namespace hlo

#endif  // HLO_ANALYSIS_COST_COST_H_
