#include "hlo/ir/devices.h"

#include <algorithm>
#include <cstdint>
#include <optional>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/base/strings.h"
#include "hlo/ir/internal/device_grid.h"
#include "hlo/shape/internal/checked_int.h"
#include "hlo/shape/permutation.h"

namespace hlo {
namespace {

bool IsTransposition(const DeviceList& list) {
  return list.iota_permutation.size() == list.iota_dimensions.size() &&
         IsPermutation(list.iota_permutation);
}

struct GroupGrid {
  int64_t count;
  int64_t size;
};

// Of the iota and mesh forms.
absl::StatusOr<GroupGrid> GridOf(const ReplicaGroups& groups) {
  if (groups.form == ReplicaGroups::Form::kMesh) {
    const auto split = internal::SplitMesh(groups.mesh, groups.axes);
    if (!split.ok()) return split.status();
    return GroupGrid{internal::PlaceCount(split->rest),
                     internal::PlaceCount(split->named)};
  }
  const GroupGrid grid = {groups.iota_group_count, groups.iota_group_size};
  const internal::CheckedInt total = internal::Product({grid.count, grid.size});
  if (total.value() < 1 || groups.iota_devices.size() != total.value()) {
    return absl::InvalidArgumentError(internal::Cat(
        "the devices do not make ", internal::Counted(grid.count, "group"),
        " of ", grid.size));
  }
  return grid;
}

// Of a consistent iota or mesh form, one group after another.
absl::StatusOr<IntList> DevicesInGroupOrder(const ReplicaGroups& groups) {
  if (groups.form == ReplicaGroups::Form::kIota) {
    return groups.iota_devices.Expand();
  }
  auto [named, axes] = *internal::SplitMesh(groups.mesh, groups.axes);
  axes.insert(axes.end(), named.begin(), named.end());
  return internal::WalkMesh(groups.mesh, axes);
}

}  // namespace

std::optional<int64_t> DeviceList::size() const {
  if (!is_iota()) return static_cast<int64_t>(ids.size());
  const internal::CheckedInt product = internal::Product(iota_dimensions);
  return product.overflowed() ? std::nullopt : std::optional(product.value());
}

absl::StatusOr<IntList> DeviceList::Expand() const {
  if (!is_iota()) return ids;
  const std::optional<int64_t> count = size();
  if (!count || !IsTransposition(*this)) {
    return absl::InvalidArgumentError(
        "an iota of devices needs sizes that are not negative and do not "
        "overflow, and a permutation of them");
  }
  if (*count == 0) return IntList();
  return internal::WalkGrid(internal::AxesOfIota(*this));
}

internal::GridAxes internal::AxesOfIota(const DeviceList& iota) {
  GridAxes axes;
  int64_t stride = *iota.size();
  for (const int64_t dimension : iota.iota_dimensions) {
    stride /= dimension;
    axes.push_back({dimension, stride});
  }
  GridAxes transposed;
  for (const int64_t axis : iota.iota_permutation)
    transposed.push_back(axes[axis]);
  return transposed;
}

absl::StatusOr<IntLists> ReplicaGroups::Expand() const {
  if (form == Form::kList) return groups;
  const absl::StatusOr<GroupGrid> grid = GridOf(*this);
  if (!grid.ok()) return grid.status();
  const absl::StatusOr<IntList> devices = DevicesInGroupOrder(*this);
  if (!devices.ok()) return devices.status();
  IntLists lists;
  lists.reserve(grid->count);
  for (auto next = devices->begin(); next != devices->end();
       next += grid->size) {
    lists.emplace_back(next, next + grid->size);
  }
  return lists;
}

std::optional<int64_t> ReplicaGroups::group_count() const {
  if (form == Form::kList) return static_cast<int64_t>(groups.size());
  const absl::StatusOr<GroupGrid> grid = GridOf(*this);
  return grid.ok() ? std::optional(grid->count) : std::nullopt;
}

std::optional<int64_t> ReplicaGroups::group_size() const {
  if (form != Form::kList) {
    const absl::StatusOr<GroupGrid> grid = GridOf(*this);
    return grid.ok() ? std::optional(grid->size) : std::nullopt;
  }
  const auto differs = [&](const IntList& group) {
    return group.size() != groups.front().size();
  };
  if (groups.empty() || std::ranges::any_of(groups, differs)) {
    return std::nullopt;
  }
  return static_cast<int64_t>(groups.front().size());
}

}  // namespace hlo
