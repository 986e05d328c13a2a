// Shardings, against the shapes that they cut and the module's partitions.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "hlo/base/strings.h"
#include "hlo/ir/internal/device_grid.h"
#include "hlo/shape/internal/checked_int.h"
#include "hlo/verifier/internal/checks.h"

namespace hlo::internal {
namespace {

using Kind = Sharding::Kind;

template <typename... Values>
Fault BadSharding(std::string_view text, const Values&... values) {
  return FaultAt(DiagnosticCode::kInvalidSharding, Part::Of(attr::kSharding),
                 text, values...);
}

Finding CheckDevice(int64_t device, int64_t partitions) {
  if (device < 0) return BadSharding("device {} is negative", device);
  if (partitions == 1 || device < partitions) return std::nullopt;
  return BadSharding("there is no device {}: the module has {}", device,
                     Count(partitions, "partition"));
}

Finding CheckListedDevices(const IntList& ids, int64_t partitions) {
  absl::flat_hash_set<int64_t> seen(ids.size());
  for (const int64_t id : ids) {
    if (Finding finding = CheckDevice(id, partitions)) return finding;
    if (!seen.insert(id).second) {
      return BadSharding("device {} is listed twice", id);
    }
  }
  return std::nullopt;
}

// Tiles that cut no dimension, with one kind of subgroup, are another way to
// write `{replicated}` or `{manual}`. This gives that kind.
std::optional<Kind> CollapsedKind(const Sharding& tiled) {
  if (tiled.subgroups.empty()) return std::nullopt;
  const size_t rank = tiled.tile_counts.size() - tiled.subgroups.size();
  std::optional<Kind> only;
  for (size_t i = 0; i < tiled.tile_counts.size(); ++i) {
    if (tiled.tile_counts[i] == 1) continue;
    if (i < rank) return std::nullopt;
    const Kind kind = tiled.subgroups[i - rank];
    if (only.value_or(kind) != kind) return std::nullopt;
    only = kind;
  }
  return only.value_or(Kind::kReplicated);
}

// What is left to check against each array: the number of dimensions that the
// sharding cuts, if it cuts any.
using CutRank = std::optional<int64_t>;

Finding CheckDeviceCount(int64_t count, int64_t partitions) {
  if (partitions == 1 || count == partitions) return std::nullopt;
  return BadSharding("the module has {}, but the sharding has {}",
                     Count(partitions, "partition"), Count(count, "device"));
}

Finding CheckTiled(const Sharding& sharding, int64_t partitions,
                   CutRank& rank) {
  const IntList& counts = sharding.tile_counts;
  const DeviceList& devices = sharding.devices;
  const int64_t tiles = Product(counts).value();
  if (tiles < 1 || sharding.subgroups.size() > counts.size()) {
    return BadSharding("{} is not a grid of tiles with {}", counts,
                       Count(sharding.subgroups.size(), "subgroup"));
  }
  if (!devices.size() || !HasValidOrder(devices)) {
    return BadSharding(
        "{} and T{} are not the sizes and order of a grid of devices",
        devices.iota_dimensions, devices.iota_permutation);
  }
  if (*devices.size() != tiles) {
    return BadSharding("the sharding has {} but {}", Count(tiles, "tile"),
                       Count(*devices.size(), "device"));
  }
  if (CollapsedKind(sharding)) return std::nullopt;
  if (tiles == 1) {
    return BadSharding("one tile cuts nothing; write {replicated} instead");
  }
  rank = std::ssize(counts) - std::ssize(sharding.subgroups);
  if (Finding finding = CheckListedDevices(devices.ids, partitions)) {
    return finding;
  }
  return CheckDeviceCount(tiles, partitions);
}

Finding CheckNamed(const NamedSharding& named, int64_t partitions,
                   CutRank& rank) {
  if (named.mesh.maximal_device) {
    return CheckDevice(*named.mesh.maximal_device, partitions);
  }
  std::vector<AxisRef> axes;
  const auto add = [&](const std::vector<AxisRef>& more) {
    axes.insert(axes.end(), more.begin(), more.end());
  };
  for (const auto& dimension : named.dimensions) add(dimension.axes);
  // Another way to write `{replicated}`, `{unreduced}` or `{manual}`.
  const size_t uncut = named.unreduced.size() + named.manual.size();
  const bool is_collapsed =
      axes.empty() &&
      (uncut == 0 || std::max(named.unreduced.size(), named.manual.size()) ==
                         named.mesh.axes.size());
  for (const auto* more :
       {&named.replicated, &named.unreduced, &named.manual}) {
    add(*more);
  }
  const auto split = SplitMesh(named.mesh, axes);
  if (!split.ok()) return BadSharding("{}", ToStd(split.status().message()));
  if (is_collapsed) return std::nullopt;
  if (!named.dimensions.empty()) rank = std::ssize(named.dimensions);
  return CheckDeviceCount(PlaceCount(split->named) * PlaceCount(split->rest),
                          partitions);
}

Finding CheckLeafSharding(const Sharding& sharding, int64_t partitions,
                          CutRank& rank) {
  switch (sharding.kind) {
    case Kind::kMaximal:
      return CheckDevice(sharding.device, partitions);
    case Kind::kTiled:
      return CheckTiled(sharding, partitions, rank);
    case Kind::kNamed:
      return CheckNamed(sharding.named, partitions, rank);
    case Kind::kTuple:
      return BadSharding("a tuple's sharding lists its arrays without nesting");
    default:
      return std::nullopt;
  }
}

// Checks shardings against the leaves of a shape.
class LeafChecker {
 public:
  explicit LeafChecker(int64_t partitions) : partitions_(partitions) {}

  // One sharding for all of `shape`.
  Finding CheckAll(const Sharding& sharding, const Shape& shape) {
    if (shape.is_token() || shape.leaf_count() == 0) return std::nullopt;
    CutRank rank;
    if (Finding finding = CheckLeafSharding(sharding, partitions_, rank)) {
      return finding;
    }
    return rank ? CheckRanks(*rank, shape) : std::nullopt;
  }

  // Takes a sharding from `next` for each leaf.
  Finding CheckEach(const Sharding*& next, const Shape& shape) {
    if (!shape.is_tuple()) return CheckAll(*next++, shape);
    for (const Shape& element : shape.tuple_shapes()) {
      if (element.leaf_count() == 0) continue;
      if (Finding finding = CheckEach(next, element)) return finding;
    }
    return std::nullopt;
  }

 private:
  Finding CheckRanks(int64_t rank, const Shape& shape) {
    if (shape.is_tuple()) {
      if (!seen_.insert(shape.identity()).second) return std::nullopt;
      for (const Shape& element : shape.tuple_shapes()) {
        if (Finding finding = CheckRanks(rank, element)) return finding;
      }
      return std::nullopt;
    }
    if (shape.is_token() || shape.buffer_shape().rank() == rank) {
      return std::nullopt;
    }
    return BadSharding("the sharding tiles {}, but {} has {}",
                       Count(rank, "dimension"), shape,
                       shape.buffer_shape().rank());
  }

  int64_t partitions_;
  absl::flat_hash_set<const void*> seen_;  // Tuples that share their elements.
};

// A leaf's sharding in one spelling for each meaning.
struct Placement {
  Kind kind = Kind::kReplicated;
  IntList tile_counts;
  std::vector<Kind> subgroups;
  IntList devices;

  bool operator==(const Placement&) const = default;
};

int64_t DeviceCountOf(const Sharding& leaf) {
  if (leaf.kind != Kind::kNamed) return leaf.devices.size().value_or(-1);
  CheckedInt count = 1;
  for (const Mesh::Axis& axis : leaf.named.mesh.axes) count = count * axis.size;
  return count.value();
}

// Absent if the sharding is inconsistent or has too many devices to list.
std::optional<Placement> PlacementOf(const Sharding& leaf) {
  constexpr int64_t kMostListed = 1 << 16;
  if (DeviceCountOf(leaf) > kMostListed) return std::nullopt;
  const auto listed = leaf.Expand();
  if (!listed.ok()) return std::nullopt;
  if (listed->kind != Kind::kTiled) {
    return Placement{.kind = listed->kind, .devices = {listed->device}};
  }
  if (const auto kind = CollapsedKind(*listed)) {
    return Placement{.kind = *kind, .devices = {0}};
  }
  const IntList& counts = listed->tile_counts;
  const size_t rank = counts.size() - listed->subgroups.size();
  Placement placement = {.kind = Kind::kTiled, .devices = listed->devices.ids};
  for (size_t i = 0; i < counts.size(); ++i) {
    if (i >= rank && counts[i] == 1) continue;
    placement.tile_counts.push_back(counts[i]);
    if (i >= rank) placement.subgroups.push_back(listed->subgroups[i - rank]);
  }
  // Devices that hold the same tile may come in any order.
  if (!placement.subgroups.empty() &&
      placement.subgroups.back() == Kind::kReplicated) {
    const int64_t copies = placement.tile_counts.back();
    for (auto group = placement.devices.begin();
         group != placement.devices.end(); group += copies) {
      std::sort(group, group + copies);
    }
  }
  return placement;
}

bool ShardingsDiffer(const Sharding& a, const Sharding& b) {
  if (&a == &b || a == b) return false;
  if (a.kind != Kind::kTuple && b.kind != Kind::kTuple) {
    const auto first = PlacementOf(a);
    const auto second = PlacementOf(b);
    return first && second && *first != *second;
  }
  if (a.kind != Kind::kTuple) return ShardingsDiffer(b, a);
  if (b.kind == Kind::kTuple && a.elements.size() != b.elements.size()) {
    return false;  // One of them does not suit its shape.
  }
  for (size_t i = 0; i < a.elements.size(); ++i) {
    const Sharding& other = b.kind == Kind::kTuple ? b.elements[i] : b;
    if (ShardingsDiffer(a.elements[i], other)) return true;
  }
  return false;
}

}  // namespace

Finding CheckSharding(const Sharding& sharding, const Shape& shape,
                      DeviceCounts devices) {
  LeafChecker checker(devices.partitions);
  if (sharding.kind != Kind::kTuple) return checker.CheckAll(sharding, shape);
  if (shape.is_token()) return std::nullopt;
  if (!shape.is_tuple()) {
    return BadSharding("the sharding is for a tuple, but the shape is {}",
                       shape);
  }
  const int64_t count = std::ssize(sharding.elements);
  if (shape.leaf_count() == 0 && count <= 1) return std::nullopt;
  if (count != shape.leaf_count()) {
    return BadSharding("{} needs {}, but has {}", shape,
                       Count(shape.leaf_count(), "sharding"), count);
  }
  const Sharding* next = sharding.elements.data();
  return checker.CheckEach(next, shape);
}

Finding CheckShardingsAgree(Instruction instruction) {
  std::vector<Instruction> values = {instruction};
  if (instruction.opcode() == Opcode::kWhile) {
    const Computation body = *instruction.Get(attr::kBody);
    values.insert(values.end(),
                  {body.root(), body.parameters()[0],
                   instruction.Get(attr::kCondition)->parameters()[0]});
  } else {
    for (const Computation branch : instruction.callees()) {
      values.push_back(branch.root());
    }
  }
  std::erase_if(values, [](Instruction value) {
    return value.Get(attr::kSharding) == nullptr;
  });
  for (const Instruction value : values) {
    if (ShardingsDiffer(*values.front().Get(attr::kSharding),
                        *value.Get(attr::kSharding))) {
      return WithNoteAt(
          value, BadSharding("{} and {} both hold the value of this {}, but "
                             "their shardings differ",
                             values.front(), value, instruction.opcode()));
    }
  }
  return std::nullopt;
}

}  // namespace hlo::internal
