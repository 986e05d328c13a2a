// An iota or a mesh walks the axes of a grid, and two walks are the same just
// if their axes are, once neighbours are merged. So those axes are the
// canonical form, also of a list that happens to be such a walk.

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <optional>
#include <utility>

#include "absl/status/statusor.h"
#include "hlo/analysis/facts/device_groups.h"
#include "hlo/ir/internal/device_grid.h"
#include "hlo/shape/permutation.h"

namespace hlo::internal {
namespace {

// The first number of a canonical form says what follows.
enum : int64_t { kAxes, kIds, kOddIota };

IntList FormOfAxes(const GridAxes& axes) {
  IntList form = {kAxes};
  for (const auto [size, stride] : axes) {
    if (size == 1) continue;
    if (form.size() == 1 || form.back() != size * stride)
      form.insert(form.end(), {1, 0});
    form[form.size() - 2] *= size;
    form.back() = stride;
  }
  return form;
}

// Takes the longest even run as the fastest axis, and so on outward.
IntList FormOfIds(IntList ids) {
  const int64_t count = std::ssize(ids);
  GridAxes axes;
  int64_t step = 1;
  while (step < count && ids[step] > 0 && ids[step] < count) {
    int64_t size = 2;
    while (size * step < count && ids[size * step] == size * ids[step]) ++size;
    axes.insert(axes.begin(), {size, ids[step]});
    step *= size;
  }
  if (step == count && WalkGrid(axes).value_or(IntList()) == ids)
    return FormOfAxes(axes);
  ids.insert(ids.begin(), kIds);
  return ids;
}

bool IsSoundIota(const DeviceList& list) {
  return list.is_iota() && list.size() > 0 &&
         list.iota_permutation.size() == list.iota_dimensions.size() &&
         IsPermutation(list.iota_permutation);
}

// Returns the walk over devices that `walk` makes over their places in `iota`,
// unless one of its axes cuts unevenly across those of the iota.
std::optional<GridAxes> Through(const DeviceList& iota, const GridAxes& walk) {
  const GridAxes devices = AxesOfIota(iota);
  GridAxes result;
  for (const auto [size, stride] : walk) {
    int64_t low = PlaceCount(devices);
    for (const GridAxis& axis : devices) {
      const int64_t high = std::exchange(low, low / axis.size);
      const int64_t from = std::max(low, stride);
      const int64_t to = std::min(high, size * stride);
      if (from >= to) continue;
      if (to % from + from % low + from % stride + high % to +
              size * stride % to !=
          0)
        return std::nullopt;
      result.push_back({to / from, axis.stride * (from / low)});
    }
  }
  return result;
}

std::optional<IntList> FormOfMesh(const ReplicaGroups& groups) {
  constexpr int64_t kMostExpanded = int64_t{1} << 16;
  auto [named, walk] = *SplitMesh(groups.mesh, groups.axes);
  walk.insert(walk.end(), named.begin(), named.end());
  const std::optional<DeviceList>& ids = groups.mesh.device_ids;
  if (!ids && !groups.mesh.maximal_device) return FormOfAxes(walk);
  if (ids && IsSoundIota(*ids) && ids->size() == PlaceCount(walk)) {
    if (const auto axes = Through(*ids, walk)) return FormOfAxes(*axes);
    if (PlaceCount(walk) > kMostExpanded) return std::nullopt;
  }
  absl::StatusOr<IntList> listed = WalkMesh(groups.mesh, walk);
  return listed.ok() ? std::optional(FormOfIds(*std::move(listed)))
                     : std::nullopt;
}

}  // namespace

IntList CanonicalDevices(const DeviceList& devices) {
  if (IsSoundIota(devices)) return FormOfAxes(AxesOfIota(devices));
  if (!devices.is_iota()) return FormOfIds(devices.ids);
  IntList form = {kOddIota};
  for (const IntList* part :
       {&devices.iota_dimensions, &devices.iota_permutation})
    form.insert(form.end(), part->begin(), part->end());
  return form;
}

std::optional<IntList> CanonicalDevices(const ReplicaGroups& groups) {
  const std::optional<int64_t> size = groups.group_size();
  std::optional<IntList> form;
  if (groups.form == ReplicaGroups::Form::kList) {
    IntList ids;
    for (const IntList& group : groups.groups) {
      if (size.value_or(0) == 0) ids.push_back(std::ssize(group));
      ids.insert(ids.end(), group.begin(), group.end());
    }
    form = FormOfIds(std::move(ids));
  } else if (size) {
    form = groups.form == ReplicaGroups::Form::kIota
               ? CanonicalDevices(groups.iota_devices)
               : FormOfMesh(groups);
  }
  if (form) form->push_back(size.value_or(0));
  return form;
}

}  // namespace hlo::internal
