// The values that become the result of a loop or a conditional must be sharded
// alike, however each sharding is spelled.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "hlo/ir/devices.h"
#include "hlo/ir/sharding.h"
#include "hlo/shape/internal/checked_int.h"
#include "hlo/verifier/internal/checks.h"

namespace hlo::internal {
namespace {

// A leaf's sharding in one spelling for each meaning.
struct Placement {
  Sharding::Kind kind = Sharding::Kind::kReplicated;
  IntList tile_counts;
  std::vector<Sharding::Kind> subgroups;
  IntList devices;

  bool operator==(const Placement&) const = default;
};

int64_t DeviceCountOf(const Sharding& leaf) {
  if (leaf.kind != Sharding::Kind::kNamed)
    return leaf.devices.size().value_or(-1);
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
  if (listed->kind != Sharding::Kind::kTiled) {
    return Placement{.kind = listed->kind, .devices = {listed->device}};
  }
  if (const auto kind = CollapsedKind(*listed)) {
    return Placement{.kind = *kind, .devices = {0}};
  }
  const IntList& counts = listed->tile_counts;
  const size_t rank = counts.size() - listed->subgroups.size();
  Placement placement = {.kind = Sharding::Kind::kTiled,
                         .devices = listed->devices.ids};
  for (size_t i = 0; i < counts.size(); ++i) {
    if (i >= rank && counts[i] == 1) continue;
    placement.tile_counts.push_back(counts[i]);
    if (i >= rank) placement.subgroups.push_back(listed->subgroups[i - rank]);
  }
  // Devices that hold the same tile may come in any order.
  if (!placement.subgroups.empty() &&
      placement.subgroups.back() == Sharding::Kind::kReplicated) {
    const int64_t copies = placement.tile_counts.back();
    for (auto group = placement.devices.begin();
         group != placement.devices.end(); group += copies) {
      std::sort(group, group + copies);
    }
  }
  return placement;
}

// Two shardings over meshes agree only if they cut equal meshes along the same
// axes, whatever those are called.
bool UseMeshesAlike(const NamedSharding& a, const NamedSharding& b) {
  const auto same_axis = [&](const AxisRef& x, const AxisRef& y) {
    return AxisNumber(a.mesh, x) == AxisNumber(b.mesh, y) &&
           x.sub_axis == y.sub_axis;
  };
  const auto same_dimension = [&](const auto& x, const auto& y) {
    return x.is_open == y.is_open &&
           std::ranges::equal(x.axes, y.axes, same_axis);
  };
  const auto ids = [](const Mesh& mesh) {
    return mesh.device_ids ? mesh.device_ids->Expand().value_or(IntList())
                           : IntList();
  };
  return std::ranges::equal(a.mesh.axes, b.mesh.axes, {}, &Mesh::Axis::size,
                            &Mesh::Axis::size) &&
         ids(a.mesh) == ids(b.mesh) &&
         std::ranges::equal(a.dimensions, b.dimensions, same_dimension) &&
         std::ranges::equal(a.unreduced, b.unreduced, same_axis) &&
         std::ranges::equal(a.manual, b.manual, same_axis);
}

bool LeavesDiffer(const Sharding& a, const Sharding& b) {
  if (a.group != b.group) return true;
  const auto first = PlacementOf(a);
  const auto second = PlacementOf(b);
  if (!first || !second) return false;
  if (*first != *second) return true;
  return a.kind == Sharding::Kind::kNamed && b.kind == a.kind &&
         first->kind != Sharding::Kind::kReplicated &&
         !UseMeshesAlike(a.named, b.named);
}

bool ShardingsDiffer(const Sharding& a, const Sharding& b) {
  if (&a == &b || a == b) return false;
  if (a.kind != Sharding::Kind::kTuple && b.kind != Sharding::Kind::kTuple) {
    return LeavesDiffer(a, b);
  }
  if (a.kind != Sharding::Kind::kTuple) return ShardingsDiffer(b, a);
  if (b.kind == Sharding::Kind::kTuple &&
      a.elements.size() != b.elements.size()) {
    return false;  // One of them does not suit its shape.
  }
  for (size_t i = 0; i < a.elements.size(); ++i) {
    const Sharding& other =
        b.kind == Sharding::Kind::kTuple ? b.elements[i] : b;
    if (ShardingsDiffer(a.elements[i], other)) return true;
  }
  return false;
}

}  // namespace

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
          value,
          FaultAt(DiagnosticCode::kInvalidSharding, Part::Of(attr::kSharding),
                  "{} and {} both hold the value of this {}, but "
                  "their shardings differ",
                  values.front(), value, instruction.opcode()));
    }
  }
  return std::nullopt;
}

}  // namespace hlo::internal
