// Meshes, and the lists of their axes in shardings and replica groups. XLA
// wants one spelling for each meaning, and aborts on any other.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/ir/devices.h"
#include "hlo/ir/internal/device_grid.h"
#include "hlo/ir/sharding.h"
#include "hlo/shape/permutation.h"
#include "hlo/verifier/internal/checks.h"

namespace hlo::internal {
namespace {

using Problem = std::optional<std::string>;

Problem ProblemWithDevices(const Mesh& mesh) {
  if (!mesh.device_ids || mesh.device_ids->is_iota()) return std::nullopt;
  const IntList& ids = mesh.device_ids->ids;
  if (!IsPermutation(ids)) {
    return Say("device_ids must hold each number from 0 to {} once",
               ids.size() - 1);
  }
  if (!IsIdentityPermutation(ids)) return std::nullopt;
  return "device_ids that count up from 0 must be left out";
}

// `all` holds every axis that one sharding or one set of groups names.
Problem ProblemWithAxes(const Mesh& mesh, absl::Span<const AxisRef> all) {
  if (const auto split = SplitMesh(mesh, all); !split.ok()) {
    return std::string(split.status().message());
  }
  absl::flat_hash_set<std::string> whole;
  for (const AxisRef& axis : all) {
    if (!axis.sub_axis) {
      if (whole.insert(axis.name).second) continue;
      return Say("axis {} is used twice", Quoted(axis.name));
    }
    const int64_t size = mesh.axes[AxisNumber(mesh, axis)].size;
    if (axis.sub_axis->size == 1 || axis.sub_axis->size == size) {
      return Say("a sub-axis of {} must be more than 1 and less than all {}",
                 Quoted(axis.name), size);
    }
  }
  return ProblemWithDevices(mesh);
}

Problem ProblemWithNeighbors(absl::Span<const AxisRef> axes) {
  for (size_t i = 1; i < axes.size(); ++i) {
    const auto& major = axes[i - 1].sub_axis;
    const auto& minor = axes[i].sub_axis;
    if (major && minor && axes[i - 1].name == axes[i].name &&
        major->pre_size * major->size == minor->pre_size) {
      return Say("the adjacent sub-axes of {} must be written as one",
                 Quoted(axes[i].name));
    }
  }
  return std::nullopt;
}

Problem ProblemWithSet(const Mesh& mesh, std::string_view key,
                       absl::Span<const AxisRef> axes) {
  const auto place = [&](const AxisRef& axis) {
    return std::pair(AxisNumber(mesh, axis),
                     axis.sub_axis ? axis.sub_axis->pre_size : 1);
  };
  if (std::ranges::is_sorted(axes, {}, place)) {
    return ProblemWithNeighbors(axes);
  }
  return Say("the {} axes must be listed in the order of the mesh", key);
}

}  // namespace

size_t AxisNumber(const Mesh& mesh, const AxisRef& axis) {
  return std::ranges::find(mesh.axes, axis.name, &Mesh::Axis::name) -
         mesh.axes.begin();
}

Problem ProblemWithMesh(const ReplicaGroups& groups) {
  if (groups.form != ReplicaGroups::Form::kMesh) return std::nullopt;
  const Problem problem = ProblemWithAxes(groups.mesh, groups.axes);
  return problem ? problem : ProblemWithNeighbors(groups.axes);
}

Problem ProblemWithMesh(const Sharding& sharding) {
  for (const Sharding& element : sharding.elements) {
    if (Problem problem = ProblemWithMesh(element)) return problem;
  }
  if (sharding.kind != Sharding::Kind::kNamed) return std::nullopt;
  const NamedSharding& named = sharding.named;
  const std::pair<std::string_view, absl::Span<const AxisRef>> sets[] = {
      {"replicated", named.replicated},
      {"unreduced", named.unreduced},
      {"manual", named.manual}};
  std::vector<AxisRef> all;
  for (const auto& [axes, is_open] : named.dimensions) {
    all.insert(all.end(), axes.begin(), axes.end());
  }
  for (const auto& [key, axes] : sets) {
    all.insert(all.end(), axes.begin(), axes.end());
  }
  Problem problem = ProblemWithAxes(named.mesh, all);
  for (const auto& [axes, is_open] : named.dimensions) {
    if (!problem) problem = ProblemWithNeighbors(axes);
  }
  for (const auto& [key, axes] : sets) {
    if (!problem) problem = ProblemWithSet(named.mesh, key, axes);
  }
  return problem;
}

}  // namespace hlo::internal
