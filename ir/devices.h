// Lists, meshes and groups of devices. Each keeps the form in which it was
// written, so a few bytes that describe 2^40 devices stay a few bytes.

#ifndef HLO_IR_DEVICES_H_
#define HLO_IR_DEVICES_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace hlo {

using IntList = std::vector<int64_t>;
using IntLists = std::vector<IntList>;

// Expanding more devices than this gives ResourceExhausted.
inline constexpr int64_t kMaxExpandedDevices = int64_t{1} << 24;

// A sequence of device ids: either listed, or `[4,2]T(1,0)`, which counts from
// 0, reshapes, transposes and flattens.
struct DeviceList {
  IntList ids;
  IntList iota_dimensions;
  IntList iota_permutation;  // As long as `iota_dimensions`.

  bool is_iota() const { return !iota_dimensions.empty(); }
  // Returns the number of devices, or nothing if a dimension is negative or the
  // product overflows.
  std::optional<int64_t> size() const;
  absl::StatusOr<IntList> Expand() const;

  bool operator==(const DeviceList&) const = default;
};

// Devices along named axes, written `mesh['x'=2,'y'=4]` or
// `maximal_mesh[device_id=3]`.
struct Mesh {
  struct Axis {
    std::string name;
    int64_t size = 1;

    bool operator==(const Axis&) const = default;
  };

  std::vector<Axis> axes;
  std::optional<DeviceList> device_ids;   // If absent, they are 0, 1, 2...
  std::optional<int64_t> maximal_device;  // If set, there are no axes.

  bool operator==(const Mesh&) const = default;
};

// An axis of a mesh, `'x'`, or a factor of one, `'x':(2)4`.
struct AxisRef {
  struct SubAxis {
    int64_t pre_size = 1;  // The product of the more major factors.
    int64_t size = 1;

    bool operator==(const SubAxis&) const = default;
  };

  std::string name;
  std::optional<SubAxis> sub_axis;

  bool operator==(const AxisRef&) const = default;
};

// The groups of devices within which a collective exchanges data.
struct ReplicaGroups {
  enum class Form : uint8_t {
    kList,  // `{{0,1},{2,3}}`. No groups at all means one group of everyone.
    kIota,  // `[2,2]<=[4]`
    kMesh,  // `mesh['x'=2,'y'=2] {'y'}`: devices that differ only along `axes`.
  };

  Form form = Form::kList;
  IntLists groups;  // kList

  int64_t iota_group_count = 0;  // kIota
  int64_t iota_group_size = 0;
  DeviceList iota_devices;

  Mesh mesh;  // kMesh
  std::vector<AxisRef> axes;

  // Returns the groups as lists, from any form, or InvalidArgument if the form
  // is inconsistent.
  absl::StatusOr<IntLists> Expand() const;
  // These count without expanding. Both are absent if the form is inconsistent,
  // and the size is also absent if there are no groups or their sizes differ.
  std::optional<int64_t> group_count() const;
  std::optional<int64_t> group_size() const;

  bool operator==(const ReplicaGroups&) const = default;
};

}  // namespace hlo

#endif  // HLO_IR_DEVICES_H_
