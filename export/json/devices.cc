// The JSON of replica groups and shardings. Compact forms are not expanded.

#include "hlo/ir/devices.h"

#include <cstddef>
#include <string_view>

#include "hlo/export/json/internal/values.h"
#include "hlo/ir/sharding.h"
#include "hlo/ir/sharding_words.h"

namespace hlo::internal {

void JsonValueWriter::Write(const DeviceList& devices) {
  json_.BeginObject();
  if (devices.is_iota()) {
    Field("iota_dimensions", devices.iota_dimensions);
    Field("iota_permutation", devices.iota_permutation);
  } else {
    Field("ids", devices.ids);
  }
  json_.EndObject();
}

void JsonValueWriter::Write(const Mesh::Axis& axis) {
  json_.BeginObject();
  Field("name", axis.name);
  Field("size", axis.size);
  json_.EndObject();
}

void JsonValueWriter::Write(const Mesh& mesh) {
  json_.BeginObject();
  Field("axes", mesh.axes);
  Field("device_ids", mesh.device_ids);
  Field("maximal_device", mesh.maximal_device);
  json_.EndObject();
}

void JsonValueWriter::Write(const AxisRef& axis) {
  json_.BeginObject();
  Field("name", axis.name);
  if (axis.sub_axis) {
    Field("pre_size", axis.sub_axis->pre_size);
    Field("size", axis.sub_axis->size);
  }
  json_.EndObject();
}

void JsonValueWriter::Write(const ReplicaGroups& groups) {
  constexpr std::string_view kForms[] = {"list", "iota", "mesh"};
  json_.BeginObject();
  Field("form", kForms[static_cast<size_t>(groups.form)]);
  Field("group_count", groups.group_count());
  Field("group_size", groups.group_size());
  switch (groups.form) {
    case ReplicaGroups::Form::kList:
      Field("groups", groups.groups);
      break;
    case ReplicaGroups::Form::kIota:
      Field("devices", groups.iota_devices);
      break;
    case ReplicaGroups::Form::kMesh:
      Field("mesh", groups.mesh);
      Field("axes", groups.axes);
      break;
  }
  json_.EndObject();
}

void JsonValueWriter::Write(const NamedSharding::Dimension& dimension) {
  json_.BeginObject();
  Field("axes", dimension.axes);
  Field("is_open", dimension.is_open);
  json_.EndObject();
}

void JsonValueWriter::Write(Sharding::Kind kind) {
  Write(kShardingKindNames[static_cast<size_t>(kind)]);
}

void JsonValueWriter::Write(const Sharding& sharding) {
  json_.BeginObject();
  Field("kind", sharding.kind);
  if (sharding.kind == Sharding::Kind::kMaximal) {
    Field("device", sharding.device);
  } else if (sharding.kind == Sharding::Kind::kTiled) {
    Field("tile_counts", sharding.tile_counts);
    Field("devices", sharding.devices);
    Field("subgroups", sharding.subgroups);
  } else if (sharding.kind == Sharding::Kind::kNamed) {
    const NamedSharding& named = sharding.named;
    Field("mesh", named.mesh);
    Field("dimensions", named.dimensions);
    Field("replicated", named.replicated);
    Field("unreduced", named.unreduced);
    Field("reduction", kReductionWords[static_cast<size_t>(named.reduction)]);
    Field("manual", named.manual);
  } else if (sharding.kind == Sharding::Kind::kTuple) {
    Field("elements", sharding.elements);
  }
  if (const auto& group = sharding.group) {
    Field(group->is_exact ? "shard_as" : "shard_like", group->id);
  }
  if (!sharding.metadata.empty()) Field("metadata", sharding.metadata);
  json_.EndObject();
}

void JsonValueWriter::Write(const ShardingDomain& domain) {
  json_.BeginObject();
  Field("entry", domain.entry);
  Field("exit", domain.exit);
  json_.EndObject();
}

}  // namespace hlo::internal
