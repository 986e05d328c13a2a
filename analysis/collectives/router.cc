// Tells the axes of a collective from its devices' places in the mesh, so that
// it does not matter in which form its groups are written.

#include "hlo/analysis/collectives/internal/router.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <numeric>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "hlo/analysis/facts/device_groups.h"
#include "hlo/analysis/facts/meshes.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/analysis/facts/partitioning.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/devices.h"
#include "hlo/ir/enums.h"
#include "hlo/ir/module.h"
#include "hlo/report/quantity.h"

namespace hlo::internal {
namespace {

// A send has its pairs in a frontend attribute, as `{{0,1},{1,2}}`.
std::optional<IntLists> PairsOf(Instruction collective) {
  if (const IntLists* pairs = collective.Get(attr::kSourceTargetPairs))
    return *pairs;
  const std::string_view text =
      FrontendAttribute(collective, "_xla_send_recv_source_target_pairs");
  if (collective.opcode() != Opcode::kSend || text.empty()) return std::nullopt;
  IntLists pairs;
  for (const absl::string_view id : absl::StrSplit(
           ToAbsl(text), absl::ByAnyChar("{}, "), absl::SkipEmpty())) {
    if (pairs.empty() || pairs.back().size() == 2) pairs.emplace_back();
    if (!absl::SimpleAtoi(id, &pairs.back().emplace_back()))
      return std::nullopt;
  }
  return pairs;
}

// Returns "stride 8" if every group's ids are evenly so far apart.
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
      partitions_(DevicesInModule(module)
                      ? HeaderCount(module, attr::kNumPartitions)
                      : PartitionCount(module)),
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
  if (spelling == nullptr) spelling = collective.Get(attr::kFrontendAttributes);
  const auto [entry, is_new] =
      routes_.try_emplace({spelling, GroupModeOf(collective)});
  if (is_new) entry->second = Find(collective);
  return entry->second;
}

// Protos and old text do not say how many there are, but a mesh does.
std::optional<int64_t> Router::PartitionsFor(Instruction collective) const {
  if (partitions_) return partitions_;
  if (GroupModeOf(collective) != GroupMode::kCrossReplicaAndPartition) return 1;
  const ReplicaGroups* groups = collective.Get(attr::kReplicaGroups);
  if (device_count_ == 0 || groups == nullptr) return std::nullopt;
  const Quantity replicas = Quantity(groups->group_count().value_or(1)) *
                            groups->group_size().value_or(1);
  return std::max<int64_t>(
      (device_count_ / std::max<Quantity>(replicas, 1)).ToInt64().value_or(1),
      1);
}

IntLists Router::DevicesOf(Instruction collective, int64_t partitions) {
  const GroupMode mode = GroupModeOf(collective);
  const bool names_replicas = mode == GroupMode::kCrossReplica ||
                              mode == GroupMode::kCrossReplicaAndPartition;
  const int64_t scale = names_replicas ? partitions : 1;
  const int64_t copies =
      mode == GroupMode::kCrossReplicaAndPartition ? partitions : 1;
  const auto can_afford = [&](Quantity devices) {
    if (devices > budget_) return false;
    budget_ -= *devices.ToInt64();
    return true;
  };
  IntLists groups;
  if (std::optional<IntLists> pairs = PairsOf(collective)) {
    groups = *std::move(pairs);
  } else if (const ReplicaGroups* written =
                 collective.Get(attr::kReplicaGroups)) {
    if (!can_afford(Quantity(written->group_count().value_or(0)) *
                    written->group_size().value_or(0))) {
      return {};
    }
    groups = written->Expand().value_or(IntLists());
    if (written->form == ReplicaGroups::Form::kList && groups.empty()) {
      // Everyone. With no count in the header, that is the mesh.
      const int64_t count = DevicesInGroup(collective, module_, partitions)
                                .value_or(device_count_) /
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
  route.along = absl::StrJoin(route.axes, ", ");
  if (route.group_size.value_or(span) < span)
    route.along =
        Cat("part of ", route.along, ", group of ", *route.group_size);
}

Route Router::Find(Instruction collective) {
  const std::optional<int64_t> partitions = PartitionsFor(collective);
  Route route = {.group_size = DevicesInGroup(collective, module_,
                                              partitions.value_or(1))};
  if (!partitions) {
    route.least_group_size = std::max<int64_t>(route.group_size.value_or(0), 2);
    route.group_size = std::nullopt;
    route.along = "all partitions";
    return route;
  }
  IntLists groups = DevicesOf(collective, *partitions);
  if (const std::optional<IntLists> pairs = PairsOf(collective)) {
    route.stays_on_devices =
        std::ranges::all_of(*pairs, [](const IntList& pair) {
          return pair.empty() || pair.front() == pair.back();
        });
  } else if (!route.group_size) {
    for (const IntList& group : groups) {
      if (std::ssize(group) > route.group_size.value_or(0))
        route.group_size = std::ssize(group);
    }
  }
  if (device_count_ > 0) NameAxes(groups, route);
  if (!route.along.empty()) return route;
  // Groups of different sizes cross different links, whatever their stride.
  route.along = StrideText(std::move(groups));
  if (route.group_size > 1)
    Append(&route.along, route.along.empty() ? "" : ", ", "group of ",
           *route.group_size);
  return route;
}

}  // namespace hlo::internal
