// Shardings, meshes and replica groups.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/ir/devices.h"
#include "hlo/ir/internal/metadata_fields.h"
#include "hlo/ir/sharding.h"
#include "hlo/ir/sharding_words.h"
#include "hlo/printer/internal/value_printer.h"

namespace hlo::internal {
namespace {

std::string_view WordOf(Sharding::Kind kind) {
  const auto index = static_cast<size_t>(kind);
  return index < std::size(kShardingKindWords) ? kShardingKindWords[index] : "";
}

bool CoversMesh(const std::vector<AxisRef>& axes, const Mesh& mesh) {
  return !axes.empty() &&
         std::ranges::equal(axes, mesh.axes,
                            [](const AxisRef& ref, const Mesh::Axis& axis) {
                              return ref.name == axis.name && !ref.sub_axis;
                            });
}

}  // namespace

void ValuePrinter::Print(const DeviceList& devices) {
  if (!devices.is_iota()) {
    out_.Join(devices.ids, ",");
    return;
  }
  PrintEach("[", devices.iota_dimensions, ",", "]");
  if (devices.iota_dimensions.size() > 1) {
    PrintEach("T(", devices.iota_permutation, ",", ")");
  }
}

void ValuePrinter::Print(const Mesh& mesh) {
  if (mesh.maximal_device) {
    out_ << "maximal_mesh[device_id=" << *mesh.maximal_device << ']';
    return;
  }
  out_ << "mesh[";
  out_.Join(mesh.axes, ",", [this](const Mesh::Axis& axis) {
    PrintName(axis.name, '\'');
    out_ << '=' << axis.size;
  });
  out_ << ']';
  if (mesh.device_ids) {
    out_ << ", device_ids=(";
    Print(*mesh.device_ids);
    out_ << ')';
  }
}

void ValuePrinter::Print(const AxisRef& axis) {
  PrintName(axis.name, '\'');
  if (axis.sub_axis) {
    out_ << ":(" << axis.sub_axis->pre_size << ')' << axis.sub_axis->size;
  }
}

void ValuePrinter::Print(const ReplicaGroups& groups) {
  if (options_.print_full_replica_group_list) {
    const absl::StatusOr<IntLists> lists = groups.Expand();
    if (lists.ok()) return Print(*lists);
  }
  switch (groups.form) {
    case ReplicaGroups::Form::kList:
      Print(groups.groups);
      break;
    case ReplicaGroups::Form::kIota:
      out_ << '[' << groups.iota_group_count << ',' << groups.iota_group_size
           << "]<=";
      Print(groups.iota_devices);
      break;
    case ReplicaGroups::Form::kMesh:
      Print(groups.mesh);
      PrintEach(" {", groups.axes, ",", "}");
      break;
  }
}

void ValuePrinter::PrintNamed(const NamedSharding& named) {
  Print(named.mesh);
  if (named.mesh.maximal_device) return;
  const std::string_view reduction =
      named.reduction == NamedSharding::Reduction::kSum
          ? ""
          : kReductionWords[static_cast<size_t>(named.reduction)];
  if (named.dimensions.empty() && named.replicated.empty()) {
    if (named.unreduced.empty() && named.manual.empty()) {
      out_ << ", replicated";
      return;
    }
    if (named.unreduced.empty() && CoversMesh(named.manual, named.mesh)) {
      out_ << ", manual";
      return;
    }
    if (named.manual.empty() && CoversMesh(named.unreduced, named.mesh)) {
      out_ << ", unreduced" << (reduction.empty() ? "" : "=") << reduction;
      return;
    }
  }
  out_ << ", [";
  out_.Join(named.dimensions, ", ", [this](const auto& dimension) {
    const std::string_view open = dimension.axes.empty() ? "?}" : ", ?}";
    PrintEach("{", dimension.axes, ", ", dimension.is_open ? open : "}");
  });
  out_ << ']';
  const auto print_axes = [this](std::string_view key, std::string_view prefix,
                                 const std::vector<AxisRef>& axes) {
    if (axes.empty()) return;
    out_ << key << prefix;
    PrintEach("{", axes, ", ", "}");
  };
  print_axes(", replicated=", "", named.replicated);
  print_axes(", unreduced=", reduction, named.unreduced);
  print_axes(", manual=", "", named.manual);
}

void ValuePrinter::PrintTiles(const Sharding& sharding) {
  PrintEach("devices=[", sharding.tile_counts, ",",
            sharding.devices.is_iota() ? "]<=" : "]");
  Print(sharding.devices);
  if (sharding.subgroups == std::vector{Sharding::Kind::kReplicated}) {
    out_ << " last_tile_dim_replicate";
  } else if (!sharding.subgroups.empty()) {
    out_ << " last_tile_dims={";
    out_.Join(sharding.subgroups, ", ",
              [this](Sharding::Kind kind) { out_ << WordOf(kind); });
    out_ << '}';
  }
}

void ValuePrinter::Print(const Metadata& metadata) {
  out_ << '{';
  out_.Join(ToEntries(metadata), " ",
            [this](const MetadataEntry& entry) { PrintField(entry); });
  out_ << '}';
}

void ValuePrinter::PrintShardingMetadata(const Sharding& sharding) {
  if (sharding.metadata.empty() || !options_.print_metadata) return;
  const bool is_named = sharding.kind == Sharding::Kind::kNamed;
  out_ << (is_named ? ", metadata=" : " metadata=");
  if (sharding.metadata.size() == 1 && !is_named) {
    Print(sharding.metadata[0]);
  } else {
    PrintEach("{", sharding.metadata, ", ", "}");
  }
}

void ValuePrinter::PrintSingle(const Sharding& sharding) {
  out_ << '{' << WordOf(sharding.kind);
  if (sharding.kind == Sharding::Kind::kMaximal) {
    out_ << " device=" << sharding.device;
  } else if (sharding.kind == Sharding::Kind::kTiled) {
    PrintTiles(sharding);
  } else if (sharding.kind == Sharding::Kind::kNamed) {
    PrintNamed(sharding.named);
  }
  if (sharding.group) {
    out_ << (sharding.group->is_exact ? " shard_as " : " shard_like ")
         << sharding.group->id;
  }
  PrintShardingMetadata(sharding);
  out_ << '}';
}

void ValuePrinter::Print(const Sharding& sharding) {
  if (sharding.kind != Sharding::Kind::kTuple) return PrintSingle(sharding);
  out_ << '{';
  for (size_t i = 0; i < sharding.elements.size(); ++i) {
    PrintSeparator(i);
    PrintSingle(sharding.elements[i]);
  }
  out_ << '}';
}

void ValuePrinter::PrintRepeated(const Sharding& sharding, int64_t leaf_count) {
  out_ << '{';
  // Even an empty tuple is somewhere.
  for (int64_t i = 0; i < std::max<int64_t>(leaf_count, 1); ++i) {
    PrintSeparator(i);
    PrintSingle(sharding);
  }
  out_ << '}';
}

void ValuePrinter::Print(const ShardingDomain& domain) {
  PrintOptions options = options_;
  options.print_metadata &= !losses_.minor_metadata;
  ValuePrinter printer(options, out_);
  out_ << "{kind=\"sharding\", entry=";
  printer.Print(domain.entry);
  out_ << ", exit=";
  printer.Print(domain.exit);
  out_ << '}';
}

}  // namespace hlo::internal
