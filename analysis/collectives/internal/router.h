// Finds the groups that a collective has, and the axes that it runs along.

#ifndef HLO_ANALYSIS_COLLECTIVES_INTERNAL_ROUTER_H_
#define HLO_ANALYSIS_COLLECTIVES_INTERNAL_ROUTER_H_

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/types/span.h"
#include "hlo/analysis/facts/meshes.h"
#include "hlo/ir/devices.h"
#include "hlo/ir/enums.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

// The way that a collective's data takes through the devices.
struct Route {
  std::optional<int64_t> group_size;
  // Where the size is not known, a group has at least so many.
  int64_t least_group_size = 2;
  // Whether it has pairs, and each of them is a device and itself.
  bool stays_on_devices = false;
  std::vector<std::string> axes;
  std::string along;
  // This is a device that the mesh lacks.
  std::optional<int64_t> stray_device;
};

// Works out each distinct spelling of groups once.
class Router {
 public:
  Router(const Module& module, const std::optional<Mesh>& mesh);

  // The result is good until the next call.
  const Route& RouteOf(Instruction collective);

 private:
  struct Axis {
    const std::string* name;
    int64_t size;
    int64_t stride;
  };

  Route Find(Instruction collective);
  std::optional<int64_t> PartitionsFor(Instruction collective) const;
  // Returns its groups or pairs, by the devices' global ids, or none if they
  // cannot be listed.
  IntLists DevicesOf(Instruction collective, int64_t partitions);
  void NameAxes(const IntLists& groups, Route& route) const;

  const Module& module_;
  std::optional<int64_t> partitions_;
  // These are the axes that are longer than 1.
  std::vector<Axis> axes_;
  // This counts the mesh's devices, and is 0 without one.
  int64_t device_count_ = 0;
  // This has each device's place in the mesh, unless that is its id.
  absl::flat_hash_map<int64_t, int64_t> places_;
  int64_t budget_ = kMostDevicesListed;
  absl::flat_hash_map<std::pair<const void*, GroupMode>, Route> routes_;
};

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_COLLECTIVES_INTERNAL_ROUTER_H_
