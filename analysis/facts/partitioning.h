// Says whether a module's shapes are those of one device or of all, and how
// many devices run a part of it.

#ifndef HLO_ANALYSIS_FACTS_PARTITIONING_H_
#define HLO_ANALYSIS_FACTS_PARTITIONING_H_

#include <cstdint>
#include <optional>

#include "hlo/ir/devices.h"
#include "hlo/ir/module.h"
#include "hlo/report/amount.h"

namespace hlo::internal {

// Whether it seems that the partitioner has yet to cut the module up, so that
// its shapes are those of all devices together.
bool AwaitsPartitioning(const Module& module);
inline constexpr const char* kUnpartitionedNote =
    "The module seems not to be partitioned yet, so this is for all devices "
    "together.";

// Whether it seems that it has done so. A module may show no sign of either.
bool IsPartitioned(const Module& module);

// Returns how many partitions the header or the shardings of the entry's
// parameters speak of. Protos and old text have only the latter.
std::optional<int64_t> PartitionCount(const Module& module);

// It remembers the devices of the one module that it is asked about.
class ShardCounter {
 public:
  // Returns for how many shards `caller` runs its callee, if that is the body
  // of a `shard_map`, and otherwise 1.
  Amount Of(Instruction caller);

 private:
  struct Devices {
    Mesh mesh;
    std::optional<int64_t> partitions;
  };

  std::optional<Devices> devices_;
};

// Whether it is the end of a `shard_map` whose body has been inlined, so that
// ShardCounter finds no call.
bool EndsInlinedShardMap(Instruction instruction);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_FACTS_PARTITIONING_H_
