// Meshes and replica groups.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "hlo/base/strings.h"
#include "hlo/io/proto/internal/codec.h"
#include "hlo/io/proto/internal/schema.h"
#include "hlo/ir/devices.h"

namespace hlo::internal::proto {
namespace {

struct MeshProto {
  enum Number : uint8_t { kAxes = 1, kDeviceIds = 2, kIota = 3 };
  enum Iota : uint8_t { kDimensions = 1, kPermutation = 2 };
};
struct AxisRefProto {
  enum Number : uint8_t { kIndex = 1, kSubAxis = 2 };
};
struct DeviceListProto {
  enum Number : uint8_t { kGroups = 1, kOldIota = 2 };
};
struct IotaGroupsProto {
  enum Number : uint8_t {
    kCount = 1,
    kSize = 2,
    kDimensions = 3,
    kPermutation = 4
  };
};
struct MeshGroupsProto {
  enum Number : uint8_t { kMesh = 1, kAxes = 2 };
};

void DecodeListedGroups(const Field& field, ReplicaGroups& value) {
  field.ForEach([&](const Field& one) {
    Message group(one, "ReplicaGroup");
    Decode(group[kOnlyField], value.groups.emplace_back());
  });
}

void DecodeIotaGroups(const Field& field, ReplicaGroups& value) {
  using enum IotaGroupsProto::Number;
  Message in(field, "IotaReplicaGroupListProto");
  value.form = ReplicaGroups::Form::kIota;
  Decode(in[kCount], value.iota_group_count);
  Decode(in[kSize], value.iota_group_size);
  Decode(in[kDimensions], value.iota_devices.iota_dimensions);
  Decode(in[kPermutation], value.iota_devices.iota_permutation);
}

void DecodeMeshGroups(const Field& field, ReplicaGroups& value) {
  Message in(field, "MeshAxesReplicaGroupListProto");
  value.form = ReplicaGroups::Form::kMesh;
  Decode(in[MeshGroupsProto::kMesh], value.mesh);
  value.axes = DecodeAxes(in[MeshGroupsProto::kAxes], value.mesh);
}

void EncodeIotaGroups(Encoder& out, const ReplicaGroups& value) {
  using enum IotaGroupsProto::Number;
  out.Int(kCount, value.iota_group_count);
  out.Int(kSize, value.iota_group_size);
  out.Ints(kDimensions, value.iota_devices.iota_dimensions);
  out.Ints(kPermutation, value.iota_devices.iota_permutation);
}

}  // namespace

void Decode(const Field& field, Mesh& value) {
  Message in(field, "MeshProto");
  Decode(in[MeshProto::kAxes], value.axes);
  auto ids = Decoded<IntList>(in[MeshProto::kDeviceIds]);
  if (value.axes.empty() && ids.size() == 1) {
    value.maximal_device = ids[0];
  } else if (!ids.empty()) {
    value.device_ids = {.ids = std::move(ids)};
  } else if (in.Has(MeshProto::kIota)) {
    Message iota(in[MeshProto::kIota], "MeshProto.IotaTransform");
    value.device_ids = {
        .iota_dimensions = Decoded<IntList>(iota[MeshProto::kDimensions]),
        .iota_permutation = Decoded<IntList>(iota[MeshProto::kPermutation])};
  }
}

void Encode(Encoder& out, uint32_t number, const Mesh& value) {
  out.Message(number, [&] {
    Encode(out, MeshProto::kAxes, value.axes);
    if (value.maximal_device)
      out.Ints(MeshProto::kDeviceIds, {*value.maximal_device});
    if (!value.device_ids) return;
    if (!value.device_ids->is_iota())
      return out.Ints(MeshProto::kDeviceIds, value.device_ids->ids);
    out.Message(MeshProto::kIota, [&] {
      out.Ints(MeshProto::kDimensions, value.device_ids->iota_dimensions);
      out.Ints(MeshProto::kPermutation, value.device_ids->iota_permutation);
    });
  });
}

std::vector<AxisRef> DecodeAxes(const Field& field, const Mesh& mesh) {
  std::vector<AxisRef> axes;
  field.ForEach([&](const Field& one) {
    Message in(one, "AxisRefProto");
    const int64_t index = in[AxisRefProto::kIndex].Int();
    if (index < 0 || index >= std::ssize(mesh.axes)) {
      one.decoder().Fail(DiagnosticCode::kUndefinedName,
                         Cat("the mesh has no axis ", index));
    } else if (one.decoder().Expand(mesh.axes[index].name.size())) {
      axes.push_back({mesh.axes[index].name});
      Decode(in[AxisRefProto::kSubAxis], axes.back().sub_axis);
    }
  });
  return axes;
}

void EncodeAxes(Encoder& out, uint32_t number, const std::vector<AxisRef>& axes,
                const Mesh& mesh) {
  for (const AxisRef& axis : axes) {
    out.Message(number, [&] {
      out.Int(AxisRefProto::kIndex,
              std::ranges::find(mesh.axes, axis.name, &Mesh::Axis::name) -
                  mesh.axes.begin());
      Encode(out, AxisRefProto::kSubAxis, axis.sub_axis);
    });
  }
}

void Decode(const Field& field, ReplicaGroups& value) {
  if (field.number() == GroupsField::kOldList)
    return DecodeListedGroups(field, value);
  if (field.number() == GroupsField::kIota)
    return DecodeIotaGroups(field, value);
  if (field.number() == GroupsField::kMesh)
    return DecodeMeshGroups(field, value);
  Message in(field, "CollectiveDeviceListProto");
  if (in.Has(DeviceListProto::kOldIota))
    return DecodeIotaGroups(in[DeviceListProto::kOldIota], value);
  DecodeListedGroups(in[DeviceListProto::kGroups], value);
}

void Encode(Encoder& out, uint32_t /*number*/, const ReplicaGroups& value) {
  switch (value.form) {
    case ReplicaGroups::Form::kList:
      return out.Message(GroupsField::kList, [&] {
        for (const IntList& group : value.groups) {
          out.Message(DeviceListProto::kGroups,
                      [&] { out.Ints(kOnlyField, group); });
        }
      });
    case ReplicaGroups::Form::kIota:
      return out.Message(GroupsField::kIota,
                         [&] { EncodeIotaGroups(out, value); });
    case ReplicaGroups::Form::kMesh:
      return out.Message(GroupsField::kMesh, [&] {
        Encode(out, MeshGroupsProto::kMesh, value.mesh);
        EncodeAxes(out, MeshGroupsProto::kAxes, value.axes, value.mesh);
      });
  }
}

}  // namespace hlo::internal::proto
