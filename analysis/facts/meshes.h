// Finds the mesh of devices that a module speaks of, or reads one from a user.

#ifndef HLO_ANALYSIS_FACTS_MESHES_H_
#define HLO_ANALYSIS_FACTS_MESHES_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/ir/devices.h"
#include "hlo/ir/module.h"

namespace hlo {

// Reads axes such as "data=4,model=8", major to minor, as `jax.make_mesh` takes
// them.
absl::StatusOr<Mesh> ParseMeshAxes(std::string_view text);

namespace internal {

// So many devices are looked at, over all distinct groups. A few bytes of text
// can name any number.
inline constexpr int64_t kMostDevicesListed = int64_t{1} << 22;

// Returns nothing if an axis is not positive, or there are over
// kMostDevicesListed devices.
std::optional<int64_t> DeviceCount(const Mesh& mesh);

// Whether its axes have the user's names, and not ones such as `axis_0` that
// the partitioner made up.
inline bool HasUsersNames(const Mesh& mesh) {
  return !mesh.axes.empty() && !mesh.axes[0].name.starts_with("axis_");
}

// Returns the mesh of the header, of some collective's groups or of a sharding.
std::optional<Mesh> MeshOf(const Module& module,
                           absl::Span<const Instruction> collectives = {});

// Returns the mesh that the text of Shardy's shardings spells out or names.
std::optional<Mesh> MeshOfShardings(std::string_view shardings,
                                    const Module& module);

}  // namespace internal
}  // namespace hlo

#endif  // HLO_ANALYSIS_FACTS_MESHES_H_
