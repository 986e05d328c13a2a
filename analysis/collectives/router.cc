// Tells the axes of a collective from its devices' places in the mesh, so that
// it does not matter in which form its groups are written.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <numeric>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_join.h"
#include "hlo/analysis/collectives/internal/mesh.h"
#include "hlo/analysis/facts/device_groups.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/devices.h"
#include "hlo/ir/enums.h"
#include "hlo/ir/module.h"
#include "hlo/report/quantity.h"

namespace hlo::internal {
namespace {

// For want of a mesh: "stride 8" if every group's ids are evenly so far apart.
std::string StrideText(IntLists groups) {
  std::optional<int64_t> stride;
  for (IntList& group : groups) {
    std::ranges::sort(group);
    for (size_t i = 1; i < group.size(); ++i) {
      if (stride && stride != group[i] - group[i - 1]) return "";
      stride = group[i] - group[i - 1];
    }
  }
  return stride ? Cat("stride ", *stride) : "";
}

}  // namespace

Router::Router(const Module& module, const std::optional<Mesh>& mesh)
    : module_(module),
      partitions_(HeaderCount(module, attr::kNumPartitions)),
      device_count_(mesh ? DeviceCount(*mesh).value_or(0) : 0) {
  if (!mesh || device_count_ == 0) return;
  int64_t stride = device_count_;
  for (const auto& [name, size] : mesh->axes) {
    stride /= size;
    if (size > 1) axes_.push_back({&name, size, stride});
  }
  if (!mesh->device_ids || mesh->device_ids->size() != device_count_) return;
  int64_t place = 0;
  for (const int64_t id : mesh->device_ids->Expand().value_or(IntList())) {
    places_[id] = place++;
  }
}

const Route& Router::RouteOf(Instruction collective) {
  const void* spelling = collective.Get(attr::kReplicaGroups);
  if (spelling == nullptr) spelling = collective.Get(attr::kSourceTargetPairs);
  const auto [entry, is_new] =
      routes_.try_emplace({spelling, GroupModeOf(collective)});
  if (is_new) entry->second = Find(collective);
  return entry->second;
}

IntLists Router::DevicesOf(Instruction collective) {
  const GroupMode mode = GroupModeOf(collective);
  const bool names_replicas = mode == GroupMode::kCrossReplica ||
                              mode == GroupMode::kCrossReplicaAndPartition;
  const int64_t scale = names_replicas ? partitions_ : 1;
  const int64_t copies =
      mode == GroupMode::kCrossReplicaAndPartition ? partitions_ : 1;
  const auto can_afford = [&](Quantity devices) {
    if (devices > budget_) return false;
    budget_ -= *devices.ToInt64();
    return true;
  };
  IntLists groups;
  if (const IntLists* pairs = collective.Get(attr::kSourceTargetPairs)) {
    groups = *pairs;
  } else if (const ReplicaGroups* written =
                 collective.Get(attr::kReplicaGroups)) {
    if (!can_afford(Quantity(written->group_count().value_or(0)) *
                    written->group_size().value_or(0))) {
      return {};
    }
    groups = written->Expand().value_or(IntLists());
    if (written->form == ReplicaGroups::Form::kList && groups.empty()) {
      // Everyone. With no count in the header, that is the mesh.
      const int64_t count =
          DevicesInGroup(collective, module_).value_or(device_count_) /
          std::max<int64_t>(copies, 1);
      if (!can_afford(count)) return {};
      IntList& everyone = groups.emplace_back(count);
      std::iota(everyone.begin(), everyone.end(), 0);
    }
  }
  for (IntList& group : groups) {
    IntList devices;
    for (const int64_t id : group) {
      const auto first = (Quantity(id) * scale + copies).ToInt64();
      if (id < 0 || !first || (copies > 1 && !can_afford(copies))) return {};
      for (int64_t i = 0; i < copies; ++i)
        devices.push_back(*first - copies + i);
    }
    group = std::move(devices);
  }
  return groups;
}

void Router::NameAxes(const IntLists& groups, Route& route) const {
  std::vector<bool> is_crossed(axes_.size());
  for (const IntList& group : groups) {
    std::optional<int64_t> first_place;
    for (const int64_t device : group) {
      const auto listed = places_.find(device);
      if (places_.empty() ? device >= device_count_ : listed == places_.end()) {
        route.stray_device = device;
        return;
      }
      const int64_t place = places_.empty() ? device : listed->second;
      if (!first_place) first_place = place;
      for (size_t i = 0; i < axes_.size(); ++i) {
        const auto [name, size, stride] = axes_[i];
        if (place / stride % size != *first_place / stride % size)
          is_crossed[i] = true;
      }
    }
  }
  int64_t span = 1;
  for (size_t i = 0; i < axes_.size(); ++i) {
    if (!is_crossed[i]) continue;
    route.axes.push_back(*axes_[i].name);
    span *= axes_[i].size;
  }
  route.along = Cat(route.group_size.value_or(span) < span ? "part of " : "",
                    absl::StrJoin(route.axes, ", "));
}

Route Router::Find(Instruction collective) {
  Route route = {.group_size = DevicesInGroup(collective, module_)};
  IntLists groups = DevicesOf(collective);
  if (!route.group_size && !collective.Has(attr::kSourceTargetPairs)) {
    for (const IntList& group : groups) {
      if (std::ssize(group) > route.group_size.value_or(0))
        route.group_size = std::ssize(group);
    }
  }
  if (device_count_ > 0) NameAxes(groups, route);
  if (route.along.empty()) route.along = StrideText(std::move(groups));
  return route;
}

}  // namespace hlo::internal
