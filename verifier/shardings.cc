// Shardings, against the shapes that they cut and the module's partitions.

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
  const auto count = [&](const std::vector<AxisRef>& axes) {
    return PlaceCount(SplitMesh(named.mesh, axes)->named);
  };
  const int64_t devices = PlaceCount(SplitMesh(named.mesh, {})->rest);
  std::vector<AxisRef> cutting;
  for (const auto& [axes, is_open] : named.dimensions) {
    cutting.insert(cutting.end(), axes.begin(), axes.end());
  }
  // Another way to write `{replicated}`, `{unreduced}` or `{manual}`.
  const bool is_collapsed =
      named.unreduced.empty() && named.manual.empty()
          ? count(cutting) == 1
          : count(named.unreduced) == devices || count(named.manual) == devices;
  if (is_collapsed) return std::nullopt;
  rank = std::ssize(named.dimensions);
  return CheckDeviceCount(devices, partitions);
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
    if (shape.leaf_count() == 0) return std::nullopt;
    CutRank rank;
    if (Finding finding = CheckLeafSharding(sharding, partitions_, rank)) {
      return finding;
    }
    if (!rank) return std::nullopt;
    Finding finding = CheckRanks(*rank, shape);
    const NamedSharding& named = sharding.named;
    if (finding && *rank == 0 && !named.unreduced.empty() &&
        named.manual.empty()) {
      return AsWarning(FaultAt(DiagnosticCode::kNewSyntax,
                               Part::Of(attr::kSharding),
                               "until August 2026, a sharding with some "
                               "unreduced axes lists every dimension"));
    }
    return finding;
  }

  // Takes a sharding from `next` for each leaf.
  Finding CheckEach(const Sharding*& next, const Shape& shape) {
    if (!shape.is_tuple()) return CheckAll(*next++, shape);
    Finding warning;
    for (const Shape& element : shape.tuple_shapes()) {
      if (element.leaf_count() == 0) continue;
      Finding finding = CheckEach(next, element);
      if (IsError(finding)) return finding;
      if (finding) warning = finding;
    }
    return warning;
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
    if (!shape.buffer_shape().is_array())
      return BadSharding("{} cannot be tiled", shape);
    if (shape.buffer_shape().rank() == rank) return std::nullopt;
    return BadSharding("the sharding tiles {}, but {} has {}",
                       Count(rank, "dimension"), shape,
                       shape.buffer_shape().rank());
  }

  int64_t partitions_;
  absl::flat_hash_set<const void*> seen_;  // Tuples that share their elements.
};

}  // namespace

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

Finding CheckSharding(const Sharding& sharding, const Shape& shape,
                      DeviceCounts devices) {
  if (const auto problem = ProblemWithMesh(sharding))
    return BadSharding("{}", *problem);
  if (shape.is_token()) return std::nullopt;
  LeafChecker checker(devices.partitions);
  if (sharding.kind != Kind::kTuple) return checker.CheckAll(sharding, shape);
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

}  // namespace hlo::internal
