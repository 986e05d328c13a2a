// Devices as a grid that can be walked in any order of its axes.

#ifndef HLO_IR_INTERNAL_DEVICE_GRID_H_
#define HLO_IR_INTERNAL_DEVICE_GRID_H_

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/ir/devices.h"

namespace hlo::internal {

// One step along it moves `stride` places in the row-major order of the grid.
struct GridAxis {
  int64_t size;
  int64_t stride;
};
using GridAxes = std::vector<GridAxis>;

// A mesh, cut so that each of some references is one axis.
struct MeshSplit {
  GridAxes named;  // In the order of the references.
  GridAxes rest;   // Major to minor.
};

// InvalidArgument if the mesh is inconsistent, or if the references are not
// separate parts of it. No product of the result's sizes overflows.
absl::StatusOr<MeshSplit> SplitMesh(const Mesh& mesh,
                                    absl::Span<const AxisRef> references);

// Returns the axes that an iota walks, the slowest first. It must be
// consistent, and have a device.
GridAxes AxesOfIota(const DeviceList& iota);

int64_t PlaceCount(absl::Span<const GridAxis> axes);

// The devices of `mesh`, with the last of `axes` varying fastest. The axes are
// those of a MeshSplit, in any order.
absl::StatusOr<IntList> WalkMesh(const Mesh& mesh,
                                 absl::Span<const GridAxis> axes);

// The places of a grid, likewise. PlaceCount(axes) must not overflow.
absl::StatusOr<IntList> WalkGrid(absl::Span<const GridAxis> axes);

}  // namespace hlo::internal

#endif  // HLO_IR_INTERNAL_DEVICE_GRID_H_
