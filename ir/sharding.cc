#include "hlo/ir/sharding.h"

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/ir/devices.h"
#include "hlo/ir/internal/device_grid.h"
#include "hlo/shape/internal/checked_int.h"
#include "hlo/shape/internal/errors.h"
#include "hlo/shape/shape.h"

namespace hlo {
namespace {

// A named sharding as a grid of tiles.
struct MeshTiling {
  // Of each dimension, then of the manual, unreduced and replicated subgroups.
  IntList counts;
  internal::GridAxes axes;  // In the same order.
};
constexpr Sharding::Kind kMeshSubgroups[] = {Sharding::Kind::kManual,
                                             Sharding::Kind::kUnreduced,
                                             Sharding::Kind::kReplicated};

absl::StatusOr<MeshTiling> TilingOf(const NamedSharding& named) {
  std::vector<AxisRef> references;
  std::vector<size_t> lengths;
  const auto add = [&](const std::vector<AxisRef>& axes) {
    references.insert(references.end(), axes.begin(), axes.end());
    lengths.push_back(axes.size());
  };
  for (const auto& dimension : named.dimensions) add(dimension.axes);
  add(named.manual);
  add(named.unreduced);
  // Axes that nothing uses replicate, whether or not they are listed so.
  const auto split = internal::SplitMesh(named.mesh, references);
  if (!split.ok()) return split.status();

  MeshTiling tiling = {.axes = split->named};
  absl::Span<const internal::GridAxis> axes = split->named;
  for (const size_t length : lengths) {
    tiling.counts.push_back(internal::PlaceCount(axes.first(length)));
    axes.remove_prefix(length);
  }
  tiling.counts.push_back(internal::PlaceCount(split->rest));
  tiling.axes.insert(tiling.axes.end(), split->rest.begin(), split->rest.end());
  return tiling;
}

absl::Status ExpandNamed(Sharding& sharding) {
  const NamedSharding named = std::exchange(sharding.named, {});
  const absl::StatusOr<MeshTiling> tiling = TilingOf(named);
  if (!tiling.ok()) return tiling.status();
  if (named.mesh.maximal_device) {
    sharding.kind = Sharding::Kind::kMaximal;
    sharding.device = *named.mesh.maximal_device;
    return absl::OkStatus();
  }
  auto next = tiling->counts.begin() + std::ssize(named.dimensions);
  IntList counts(tiling->counts.begin(), next);
  const bool is_split = internal::Product(counts).value() > 1;
  std::vector<Sharding::Kind> subgroups;
  for (const Sharding::Kind kind : kMeshSubgroups) {
    if (const int64_t count = *next++; count > 1) {
      counts.push_back(count);
      subgroups.push_back(kind);
    }
  }
  if (!is_split && subgroups.size() <= 1) {
    sharding.kind =
        subgroups.empty() ? Sharding::Kind::kReplicated : subgroups.front();
    return absl::OkStatus();
  }
  absl::StatusOr<IntList> devices =
      internal::WalkMesh(named.mesh, tiling->axes);
  if (!devices.ok()) return devices.status();
  sharding.kind = Sharding::Kind::kTiled;
  sharding.tile_counts = std::move(counts);
  sharding.subgroups = std::move(subgroups);
  sharding.devices = {.ids = *std::move(devices)};
  return absl::OkStatus();
}

absl::Status CheckTiles(const Sharding& sharding) {
  const int64_t tiles = internal::Product(sharding.tile_counts).value();
  if (tiles >= 1 && sharding.devices.size() == tiles &&
      sharding.subgroups.size() <= sharding.tile_counts.size()) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      internal::Cat("the devices and subgroups do not fit the tiles ",
                    internal::ListText(sharding.tile_counts)));
}

absl::Status NestedTupleError() {
  return absl::InvalidArgumentError(
      "a tuple sharding lists leaves, not other tuples");
}

absl::Status ExpandLeaf(Sharding& sharding) {
  if (sharding.kind == Sharding::Kind::kTuple) return NestedTupleError();
  if (sharding.kind == Sharding::Kind::kNamed) return ExpandNamed(sharding);
  if (sharding.kind != Sharding::Kind::kTiled) return absl::OkStatus();
  if (absl::Status status = CheckTiles(sharding); !status.ok()) return status;
  absl::StatusOr<IntList> devices = sharding.devices.Expand();
  if (!devices.ok()) return devices.status();
  sharding.devices = {.ids = *std::move(devices)};
  return absl::OkStatus();
}

// Into how many tiles each dimension is cut. Empty if none is.
absl::StatusOr<IntList> DimensionCuts(const Sharding& sharding) {
  if (sharding.kind == Sharding::Kind::kTuple) return NestedTupleError();
  IntList cuts;
  if (sharding.kind == Sharding::Kind::kNamed) {
    absl::StatusOr<MeshTiling> tiling = TilingOf(sharding.named);
    if (!tiling.ok()) return tiling.status();
    cuts = std::move(tiling->counts);
    cuts.resize(sharding.named.dimensions.size());
  } else if (sharding.kind == Sharding::Kind::kTiled) {
    if (absl::Status status = CheckTiles(sharding); !status.ok()) return status;
    cuts = sharding.tile_counts;
    cuts.resize(cuts.size() - sharding.subgroups.size());
  }
  return cuts;
}

absl::StatusOr<Shape> ShardOfLeaf(const Sharding& sharding,
                                  const Shape& shape) {
  const absl::StatusOr<IntList> cuts = DimensionCuts(sharding);
  if (!cuts.ok()) return cuts.status();
  const Shape& array = shape.buffer_shape();
  if (cuts->empty() || !array.is_array()) return shape;
  if (std::ssize(*cuts) != array.rank()) {
    return internal::ShapeError(
        shape,
        internal::Cat("the sharding tiles ",
                      internal::Counted(std::ssize(*cuts), "dimension")));
  }
  IntList sizes(array.dimensions().begin(), array.dimensions().end());
  for (size_t i = 0; i < sizes.size(); ++i) {
    if (sizes[i] < 0) continue;  // A part of `?` is `?`.
    sizes[i] = internal::CheckedInt(sizes[i]).CeilDiv((*cuts)[i]).value();
  }
  absl::StatusOr<Shape> shard = MakeArrayShape(
      array.element_type(), sizes, array.layout(), array.dynamic_dimensions());
  return shard.ok() && shape.is_buffer() ? MakeBufferShape(*shard) : shard;
}

// The leaves of a shape, with each empty tuple counted as one.
int64_t LeavesAndEmptyTuples(const Shape& shape) {
  int64_t count = shape.tuple_shapes().empty() ? 1 : 0;
  for (const Shape& element : shape.tuple_shapes()) {
    count += LeavesAndEmptyTuples(element);
  }
  return count;
}

// Hands out the shardings of the leaves of a shape, in order.
struct LeafShardings {
  const Sharding& Next() { return *std::exchange(next, next + step); }

  const Sharding* next;
  int step;  // 0 if one sharding serves them all.
  bool covers_empty_tuples = false;
};

absl::StatusOr<Shape> ShardOfTree(LeafShardings& leaves, const Shape& shape) {
  if (!shape.is_tuple()) return ShardOfLeaf(leaves.Next(), shape);
  if (shape.tuple_shapes().empty() && leaves.covers_empty_tuples) leaves.Next();
  std::vector<Shape> shards;
  for (const Shape& element : shape.tuple_shapes()) {
    absl::StatusOr<Shape> shard = ShardOfTree(leaves, element);
    if (!shard.ok()) return shard;
    shards.push_back(*std::move(shard));
  }
  return MakeTupleShape(std::move(shards));
}

}  // namespace

absl::StatusOr<Sharding> Sharding::Expand() const {
  Sharding expanded = *this;
  const absl::Span<Sharding> leaves = kind == Kind::kTuple
                                          ? absl::MakeSpan(expanded.elements)
                                          : absl::MakeSpan(&expanded, 1);
  int64_t listed = 0;
  for (Sharding& leaf : leaves) {
    if (absl::Status status = ExpandLeaf(leaf); !status.ok()) return status;
    listed += std::ssize(leaf.devices.ids);
    if (listed > kMaxExpandedDevices) {
      return absl::ResourceExhaustedError(internal::Cat(
          "the sharding lists over ", kMaxExpandedDevices, " devices"));
    }
  }
  return expanded;
}

absl::StatusOr<Shape> Sharding::ShardShape(const Shape& shape) const {
  if (shape.depth() > Shape::kMaxDepth ||
      shape.subshape_count() > Shape::kMaxSubshapes) {
    return absl::InvalidArgumentError("the shape has too many parts");
  }
  LeafShardings leaves = {.next = this, .step = 0};
  if (kind == Kind::kTuple) {
    leaves = {.next = elements.data(),
              .step = 1,
              .covers_empty_tuples =
                  std::ssize(elements) == LeavesAndEmptyTuples(shape)};
    if (!leaves.covers_empty_tuples &&
        std::ssize(elements) != shape.leaf_count()) {
      return internal::ShapeError(
          shape,
          internal::Cat("the sharding has ",
                        internal::Counted(std::ssize(elements), "element")));
    }
  }
  return ShardOfTree(leaves, shape);
}

}  // namespace hlo
