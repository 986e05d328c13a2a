#include "hlo/parser/internal/device_order.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/ir/devices.h"
#include "hlo/ir/sharding.h"

namespace hlo::internal {
namespace {

using Kind = Sharding::Kind;

// An iota that cannot be reordered as an iota is listed, up to this size.
constexpr int64_t kMaxListedDevices = int64_t{1} << 16;

// An iota is a nest of loops, outermost first, each of which adds its stride to
// the device id `size` times.
struct Loop {
  int64_t size;
  int64_t stride;
};
using Loops = std::vector<Loop>;

IntList Identity(size_t size) {
  IntList identity(size);
  std::iota(identity.begin(), identity.end(), 0);
  return identity;
}

bool IsSoundIota(const DeviceList& devices) {
  IntList sorted = devices.iota_permutation;
  std::ranges::sort(sorted);
  return devices.size().value_or(0) > 0 && sorted == Identity(sorted.size());
}

Loops ToLoops(const DeviceList& iota) {
  const IntList& sizes = iota.iota_dimensions;
  IntList strides(sizes.size());
  std::exclusive_scan(sizes.rbegin(), sizes.rend(), strides.rbegin(),
                      int64_t{1}, std::multiplies<>());
  Loops loops;
  for (const int64_t i : iota.iota_permutation) {
    loops.push_back({sizes[i], strides[i]});
  }
  return loops;
}

DeviceList ToIota(const Loops& loops) {
  Loops merged;
  for (const Loop loop : loops) {
    if (loop.size == 1) continue;
    if (!merged.empty() && merged.back().stride == loop.size * loop.stride) {
      merged.back() = {merged.back().size * loop.size, loop.stride};
    } else {
      merged.push_back(loop);
    }
  }
  if (merged.empty()) merged.push_back({1, 1});
  DeviceList iota = {.iota_dimensions = IntList(merged.size())};
  for (const Loop loop : merged) {
    const int64_t position = std::ranges::count_if(
        merged, [&](Loop other) { return other.stride > loop.stride; });
    iota.iota_dimensions[position] = loop.size;
    iota.iota_permutation.push_back(position);
  }
  return iota;
}

// The loops that make up each of `sizes`, if they can be cut so.
std::optional<std::vector<Loops>> CutLoops(Loops loops, const IntList& sizes) {
  std::vector<Loops> parts;
  auto loop = loops.begin();
  for (int64_t size : sizes) {
    Loops& part = parts.emplace_back();
    while (size > 1) {
      const int64_t taken = std::min(size, loop->size);
      if (size % taken != 0 || loop->size % taken != 0) return std::nullopt;
      loop->size /= taken;
      part.push_back({taken, loop->stride * loop->size});
      size /= taken;
      if (loop->size == 1) ++loop;
    }
  }
  return parts;
}

bool ListDevices(DeviceList& devices) {
  if (!devices.is_iota()) return true;
  if (*devices.size() > kMaxListedDevices) return false;
  devices = {.ids = *devices.Expand()};
  return true;
}

// Sees `devices` as an array of `sizes`. False if the result is too large.
bool Transpose(DeviceList& devices, const IntList& sizes,
               const IntList& order) {
  if (std::ranges::is_sorted(order)) return true;
  if (devices.is_iota()) {
    if (const auto parts = CutLoops(ToLoops(devices), sizes)) {
      Loops loops;
      for (const int64_t i : order) {
        loops.insert(loops.end(), (*parts)[i].begin(), (*parts)[i].end());
      }
      devices = ToIota(loops);
      return true;
    }
  }
  if (!ListDevices(devices)) return false;
  absl::StatusOr<IntList> ids =
      DeviceList{.iota_dimensions = sizes, .iota_permutation = order}.Expand();
  if (!ids.ok()) return false;
  for (int64_t& id : *ids) id = devices.ids[id];
  devices.ids = *std::move(ids);
  return true;
}

void SortWithinGroups(DeviceList& devices, int64_t group_size) {
  if (devices.is_iota()) {
    const IntList sizes = {*devices.size() / group_size, group_size};
    if (auto parts = CutLoops(ToLoops(devices), sizes)) {
      Loops& loops = parts->front();
      Loops& group = parts->back();
      std::ranges::sort(group, std::greater<>(), &Loop::stride);
      loops.insert(loops.end(), group.begin(), group.end());
      devices = ToIota(loops);
      return;
    }
  }
  if (!ListDevices(devices)) return;
  for (auto group = devices.ids.begin(); group != devices.ids.end();
       group += group_size) {
    std::sort(group, group + group_size);
  }
}

bool IsConsistent(const Sharding& sharding) {
  const DeviceList tiles = {.iota_dimensions = sharding.tile_counts};
  return sharding.subgroups.size() <= sharding.tile_counts.size() &&
         tiles.size().value_or(0) > 0 &&
         tiles.size() == sharding.devices.size() &&
         (!sharding.devices.is_iota() || IsSoundIota(sharding.devices));
}

// Leaves at most one subgroup of each kind, none of size 1.
void MergeSubgroups(Sharding& sharding, int64_t data_tiles) {
  const size_t data_rank =
      sharding.tile_counts.size() - sharding.subgroups.size();
  IntList sizes = {data_tiles};
  sizes.insert(sizes.end(), sharding.tile_counts.begin() + data_rank,
               sharding.tile_counts.end());
  IntList order = {0};
  IntList counts(sharding.tile_counts.begin(),
                 sharding.tile_counts.begin() + data_rank);
  std::vector<Kind> kinds;
  for (const Kind kind :
       {Kind::kMaximal, Kind::kManual, Kind::kUnreduced, Kind::kReplicated}) {
    int64_t merged = 1;
    for (size_t i = 1; i < sizes.size(); ++i) {
      if (sharding.subgroups[i - 1] != kind) continue;
      order.push_back(static_cast<int64_t>(i));
      merged *= sizes[i];
    }
    if (merged == 1) continue;
    counts.push_back(merged);
    kinds.push_back(kind);
  }
  if (!Transpose(sharding.devices, sizes, order)) return;
  sharding.tile_counts = std::move(counts);
  sharding.subgroups = std::move(kinds);
}

}  // namespace

void SimplifyIota(DeviceList& devices) {
  if (IsSoundIota(devices)) devices = ToIota(ToLoops(devices));
}

void SimplifySubgroups(Sharding& sharding) {
  if (sharding.subgroups.empty() || !IsConsistent(sharding)) return;
  const int64_t data_tiles =
      std::reduce(sharding.tile_counts.begin(),
                  sharding.tile_counts.end() - std::ssize(sharding.subgroups),
                  int64_t{1}, std::multiplies<>());
  const auto is_one_group = [&] {
    return data_tiles == 1 && sharding.subgroups.size() == 1 &&
           sharding.subgroups[0] != Kind::kMaximal;
  };
  if (!is_one_group()) MergeSubgroups(sharding, data_tiles);
  if (is_one_group()) {
    sharding = {.kind = sharding.subgroups[0],
                .group = sharding.group,
                .metadata = std::move(sharding.metadata)};
  } else if (!sharding.subgroups.empty() &&
             sharding.subgroups.back() == Kind::kReplicated) {
    SortWithinGroups(sharding.devices, sharding.tile_counts.back());
  }
}

}  // namespace hlo::internal
