// How a value is spread over devices.

#ifndef HLO_IR_SHARDING_H_
#define HLO_IR_SHARDING_H_

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/ir/devices.h"
#include "hlo/ir/metadata.h"
#include "hlo/shape/shape.h"

namespace hlo {

// A sharding over the axes of a mesh, written as
// `mesh['x'=2,'y'=2], [{'x'}, {}], replicated={'y'}`.
struct NamedSharding {
  struct Dimension {
    std::vector<AxisRef> axes;  // Major to minor.
    bool is_open = false;       // `?`: more axes may be added.

    bool operator==(const Dimension&) const = default;
  };

  Mesh mesh;
  std::vector<Dimension> dimensions;  // Empty if nothing is split.
  std::vector<AxisRef> replicated;
  std::vector<AxisRef> unreduced;
  std::vector<AxisRef> manual;

  // How the unreduced axes are to be reduced.
  enum class Reduction : uint8_t { kSum, kMax, kMin };
  Reduction reduction = Reduction::kSum;

  bool operator==(const NamedSharding&) const = default;
};

struct Sharding {
  enum class Kind : uint8_t {
    kReplicated,
    kMaximal,
    kManual,
    kUnreduced,
    kUnknown,
    kTiled,
    kNamed,
    kTuple,
  };

  // A group of values that are sharded alike, written `shard_as 1` or
  // `shard_like 1`.
  struct Group {
    int64_t id = 0;
    bool is_exact = true;  // True for `shard_as`.

    bool operator==(const Group&) const = default;
  };

  Kind kind = Kind::kReplicated;
  int64_t device = 0;  // kMaximal

  // For kTiled, these hold the number of tiles along each dimension of the
  // array and then along each subgroup, and the device of each tile in
  // row-major order. `last_tile_dim_replicate` is one subgroup of kind
  // kReplicated.
  IntList tile_counts;
  DeviceList devices;
  std::vector<Kind> subgroups;

  NamedSharding named;  // kNamed

  // For kTuple, this holds a sharding for each leaf of the shape, however that
  // is nested. Any other kind on a tuple applies to every leaf.
  std::vector<Sharding> elements;

  std::optional<Group> group;
  std::vector<Metadata> metadata;

  // Returns the same sharding with its devices listed, in place of a mesh or an
  // iota. Gives InvalidArgument if it is inconsistent.
  absl::StatusOr<Sharding> Expand() const;
  // Returns the shape that one device holds of a value of `shape`. Uneven tiles
  // round up.
  absl::StatusOr<Shape> ShardShape(const Shape& shape) const;

  bool operator==(const Sharding&) const = default;
};

namespace internal {
// In a sharding's metadata with this `op_type`, Shardy's `op_name` says how an
// unreduced value is reduced. So it is no debug information.
inline constexpr std::string_view kReductionOpType = "sdy::reduction_op";
}  // namespace internal

// The shardings on the two sides of a `domain` instruction.
struct ShardingDomain {
  Sharding entry;
  Sharding exit;

  bool operator==(const ShardingDomain&) const = default;
};

}  // namespace hlo

#endif  // HLO_IR_SHARDING_H_
