// Finds what a module sends between devices: how much, how often, along which
// axes of the mesh, and behind how much work. docs/costs.md has the rules.

#ifndef HLO_ANALYSIS_COLLECTIVES_COLLECTIVES_H_
#define HLO_ANALYSIS_COLLECTIVES_COLLECTIVES_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/analysis/cost/cost.h"
#include "hlo/analysis/facts/meshes.h"
#include "hlo/ir/devices.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/report/quantity.h"
#include "hlo/report/report.h"

namespace hlo {

// Its handles last as long as the module. All bytes are of one device.
struct Communication {
  // What the schedule puts between a start and its done, collectives aside.
  struct Overlap {
    Instruction start;
    Instruction done;
    // This counts those that compute or move something.
    int64_t instructions = 0;
    Cost cost;
  };

  struct Collective {
    Instruction instruction;
    // This is `all-reduce` for an all-reduce-start too.
    Opcode kind;
    // This is the larger of its operands and its result.
    Quantity bytes;
    // So much is sent in one execution, by the ring algorithm.
    Quantity wire_bytes;
    // Of a conditional, only the branch that sends most counts as run. A loop
    // of unknown length counts once.
    Quantity executions;
    // This is the size of the largest group. It is absent for a
    // collective-permute, and for `{}` if nothing says how many devices there
    // are; then the ring has two.
    std::optional<int64_t> group_size;
    // A group's devices differ along these axes, which are in the mesh's order.
    std::vector<std::string> axes;
    // These words name the axes, as in "data, model", or with no mesh the
    // groups, as in "stride 8, group of 4".
    std::string along;
    // There is none unless it is async and the module is scheduled.
    std::optional<Overlap> overlap;
    // So much of `wire_bytes`, at least, is more than that work could cover.
    Quantity exposed_bytes;
    // This is the entry's parameter that it moves, if its data is one.
    std::optional<Instruction> argument;
    // This is the first instruction that computes with its result.
    std::optional<Instruction> consumer;
    // Whether a trip count, a size or the group's size is unknown.
    bool is_lower_bound = false;
  };

  struct Total {
    std::string name;
    int64_t count = 0;
    Quantity executions;
    Quantity wire_bytes;
    bool is_lower_bound = false;
  };

  std::string file;
  std::string module;
  bool is_scheduled = false;
  // Whether it seems that the partitioner has yet to add its collectives.
  bool awaits_partitioning = false;
  // Whether a callee or an instruction that is missing may hold more.
  bool is_incomplete = false;
  std::optional<Mesh> mesh;

  // Each list has the most bytes on the wire first.
  std::vector<Collective> collectives;
  std::vector<Total> by_kind;
  // These are named by `along`, so that each collective is in one.
  std::vector<Total> by_axis;
  Total total;
  // This sums the exposed bytes of all runs. It means little without a
  // schedule.
  Quantity exposed_bytes;

  // These give its report as text and as JSON.
  std::string ToString(RowLimit top = {}) const;
  std::string ToJson(size_t top = 0) const;
};

struct CommunicationOptions {
  // This takes the place of the module's own.
  std::optional<Mesh> mesh;
  // This is asked if the module has lost the names of its axes, for the mesh of
  // an earlier stage.
  std::function<std::optional<Mesh>()> find_earlier_mesh;
};

// Gives InvalidArgument if a mesh is given that does not have the module's
// devices.
absl::StatusOr<Communication> ComputeCommunication(
    const Module& module, const CommunicationOptions& options = {});

// Returns what `hlo collectives` shows, in whose text collectives that are
// alike share a row. docs/costs.md lists the keys of its JSON.
Report ReportOf(const Communication& communication, RowLimit top = {});

// Returns its cells in a table of many modules, which the first one ranks.
Record SummaryOf(const Communication& communication);

}  // namespace hlo

#endif  // HLO_ANALYSIS_COLLECTIVES_COLLECTIVES_H_
