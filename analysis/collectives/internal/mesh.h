// Finding a module's mesh, and the axes that a collective runs along.

#ifndef HLO_ANALYSIS_COLLECTIVES_INTERNAL_MESH_H_
#define HLO_ANALYSIS_COLLECTIVES_INTERNAL_MESH_H_

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/types/span.h"
#include "hlo/ir/devices.h"
#include "hlo/ir/enums.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

// How many devices are looked at, over all distinct groups. A few bytes of text
// can name any number.
inline constexpr int64_t kMostDevicesListed = int64_t{1} << 22;

// Absent if an axis is not positive, or there are over kMostDevicesListed.
std::optional<int64_t> DeviceCount(const Mesh& mesh);

// That of the header, of a sharding or of some replica groups.
std::optional<Mesh> MeshOf(const Module& module,
                           absl::Span<const Instruction> collectives);

// The way that a collective's data takes through the devices.
struct Route {
  std::optional<int64_t> group_size;
  std::vector<std::string> axes;
  std::string along;
  // A device that the mesh lacks.
  std::optional<int64_t> stray_device;
};

// Works out each distinct spelling of groups once.
class Router {
 public:
  Router(const Module& module, const std::optional<Mesh>& mesh);

  // Good until the next call.
  const Route& RouteOf(Instruction collective);

 private:
  struct Axis {
    const std::string* name;
    int64_t size;
    int64_t stride;
  };

  Route Find(Instruction collective);
  // Its groups or pairs, by the devices' global ids. Empty if they cannot be
  // listed.
  IntLists DevicesOf(Instruction collective);
  void NameAxes(const IntLists& groups, Route& route) const;

  const Module& module_;
  int64_t partitions_;
  // Those longer than 1.
  std::vector<Axis> axes_;
  // Of the mesh; 0 without one.
  int64_t device_count_ = 0;
  // Each device's place in the mesh, unless that is its id.
  absl::flat_hash_map<int64_t, int64_t> places_;
  int64_t budget_ = kMostDevicesListed;
  absl::flat_hash_map<std::pair<const void*, GroupMode>, Route> routes_;
};

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_COLLECTIVES_INTERNAL_MESH_H_
