#include "hlo/ir/internal/device_grid.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <ranges>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/ir/devices.h"
#include "hlo/shape/internal/checked_int.h"

namespace hlo::internal {
namespace {

// The part of a mesh axis that the reference at `position` names.
struct AxisFactor {
  AxisRef::SubAxis part;
  size_t position;
};

absl::Status AxisError(std::string_view axis, std::string_view problem) {
  return absl::InvalidArgumentError(Cat("axis ", Quoted(axis), " ", problem));
}

absl::StatusOr<int64_t> DeviceCount(const Mesh& mesh) {
  CheckedInt count = 1;
  for (const Mesh::Axis& axis : mesh.axes) {
    if (axis.size < 1) return AxisError(axis.name, "has no devices");
    count = count * axis.size;
  }
  if (count.overflowed()) {
    return absl::InvalidArgumentError("the size of the mesh overflows");
  }
  if (mesh.maximal_device && !mesh.axes.empty()) {
    return absl::InvalidArgumentError("a maximal mesh has no axes");
  }
  if (mesh.device_ids && mesh.device_ids->size() != count.value()) {
    return absl::InvalidArgumentError(
        Cat("the mesh needs ", Counted(count.value(), "device id")));
  }
  return count.value();
}

// `stride` is that of the whole axis.
absl::Status SplitAxis(const Mesh::Axis& axis, int64_t stride,
                       std::vector<AxisFactor>& factors, MeshSplit& split) {
  std::ranges::sort(factors, {}, [](const AxisFactor& factor) {
    return std::pair(factor.part.pre_size, factor.part.size);
  });
  int64_t taken = 1;
  const auto take = [&](int64_t size) {
    taken *= size;
    return GridAxis{size, stride * (axis.size / taken)};
  };
  for (const auto& [part, position] : factors) {
    if (part.pre_size < 1 || part.size < 1 || axis.size % part.pre_size != 0 ||
        axis.size / part.pre_size % part.size != 0) {
      return AxisError(axis.name, "has no such sub-axis");
    }
    if (part.pre_size % taken != 0) {
      return AxisError(axis.name, "is used in parts that overlap");
    }
    split.rest.push_back(take(part.pre_size / taken));
    split.named[position] = take(part.size);
  }
  split.rest.push_back(take(axis.size / taken));
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<MeshSplit> SplitMesh(const Mesh& mesh,
                                    absl::Span<const AxisRef> references) {
  const absl::StatusOr<int64_t> count = DeviceCount(mesh);
  if (!count.ok()) return count.status();
  std::map<std::string_view, size_t> axis_numbers;
  for (const Mesh::Axis& axis : mesh.axes) {
    if (!axis_numbers.emplace(axis.name, axis_numbers.size()).second) {
      return AxisError(axis.name, "is in the mesh twice");
    }
  }
  std::vector<std::vector<AxisFactor>> factors(mesh.axes.size());
  for (size_t i = 0; i < references.size(); ++i) {
    const auto found = axis_numbers.find(references[i].name);
    if (found == axis_numbers.end()) {
      return AxisError(references[i].name, "is not in the mesh");
    }
    const AxisRef::SubAxis whole = {.size = mesh.axes[found->second].size};
    factors[found->second].push_back(
        {references[i].sub_axis.value_or(whole), i});
  }
  MeshSplit split = {.named = GridAxes(references.size())};
  int64_t stride = *count;
  for (size_t i = 0; i < mesh.axes.size(); ++i) {
    stride /= mesh.axes[i].size;
    absl::Status status = SplitAxis(mesh.axes[i], stride, factors[i], split);
    if (!status.ok()) return status;
  }
  return split;
}

int64_t PlaceCount(absl::Span<const GridAxis> axes) {
  int64_t count = 1;
  for (const GridAxis& axis : axes) count *= axis.size;
  return count;
}

absl::StatusOr<IntList> WalkGrid(absl::Span<const GridAxis> axes) {
  const int64_t count = PlaceCount(axes);
  if (count > kMaxExpandedDevices) {
    return absl::ResourceExhaustedError(Cat(
        "cannot list ", count, " devices; the limit is ", kMaxExpandedDevices));
  }
  IntList places(count);
  // Each axis repeats the block that the more minor ones have filled.
  int64_t block = 1;
  for (const GridAxis& axis : std::views::reverse(axes)) {
    for (int64_t i = block; i < block * axis.size; ++i) {
      places[i] = places[i - block] + axis.stride;
    }
    block *= axis.size;
  }
  return places;
}

absl::StatusOr<IntList> WalkMesh(const Mesh& mesh,
                                 absl::Span<const GridAxis> axes) {
  if (mesh.maximal_device) return IntList{*mesh.maximal_device};
  absl::StatusOr<IntList> devices = WalkGrid(axes);
  if (!devices.ok() || !mesh.device_ids) return devices;
  const absl::StatusOr<IntList> ids = mesh.device_ids->Expand();
  if (!ids.ok()) return ids.status();
  for (int64_t& device : *devices) device = (*ids)[device];
  return devices;
}

}  // namespace hlo::internal
