// OpSharding and NamedShardingProto.

#include <cstdint>
#include <utility>
#include <vector>

#include "hlo/io/proto/internal/codec.h"
#include "hlo/ir/sharding.h"

namespace hlo::internal::proto {
namespace {

using ShardingKind = Sharding::Kind;

struct ShardingProto {
  enum Number : uint8_t {
    kKind = 1,
    kTileShape = 2,
    kTileCounts = 3,
    kDevices = 4,
    kElements = 5,
    kReplicatesLast = 6,
    kMetadata = 7,
    kSubgroups = 8,
    kIotaDimensions = 9,
    kIotaPermutation = 10,
    kIsGrouped = 11,
    kGroupId = 12,
    kGroupIsLike = 13,
    kNamed = 14,
  };
};

struct NamedProto {
  enum Number : uint8_t {
    kMesh = 2,
    kDimensions = 3,
    kReplicated = 4,
    kUnreduced = 5,
    kMetadata = 6,
    kManual = 7,
  };
  enum Dimension : uint8_t { kAxes = 1, kIsClosed = 2 };
};

void DecodeNamed(const Field& field, Sharding& value) {
  using enum NamedProto::Number;
  Message in(field, "NamedShardingProto");
  value.kind = ShardingKind::kNamed;
  NamedSharding& named = value.named;
  Decode(in[kMesh], named.mesh);
  in[kDimensions].ForEach([&](const Field& one) {
    Message dimension(one, "DimensionSharding");
    named.dimensions.push_back(
        {DecodeAxes(dimension[NamedProto::kAxes], named.mesh),
         dimension[NamedProto::kIsClosed].Int() == 0});
  });
  named.replicated = DecodeAxes(in[kReplicated], named.mesh);
  named.unreduced = DecodeAxes(in[kUnreduced], named.mesh);
  named.manual = DecodeAxes(in[kManual], named.mesh);
  Decode(in[kMetadata], value.metadata);
}

void DecodeDevices(Message& in, Sharding& value) {
  using enum ShardingProto::Number;
  auto ids = Decoded<IntList>(in[kDevices]);
  if (ids.size() == 1) {
    value.kind = ShardingKind::kMaximal;
    value.device = ids[0];
    return in.Ignore({kTileCounts, kReplicatesLast, kSubgroups});
  }
  if (value.kind == ShardingKind::kMaximal)
    in[kDevices].Fail("needs one device");
  value.devices.ids = std::move(ids);
  if (value.devices.ids.empty()) {
    Decode(in[kIotaDimensions], value.devices.iota_dimensions);
    Decode(in[kIotaPermutation], value.devices.iota_permutation);
  }
  Decode(in[kTileCounts], value.tile_counts);
  Decode(in[kSubgroups], value.subgroups);
  if (in[kReplicatesLast].Int() != 0 && value.subgroups.empty()) {
    value.subgroups = {ShardingKind::kReplicated};
  }
}

void DecodeSharding(const Field& field, Sharding& value, bool is_element) {
  using enum ShardingProto::Number;
  Message in(field, "OpSharding");
  in.Ignore({kTileShape});  // It follows from the tiles.
  Decode(in[kKind], value.kind);
  Decode(in[kMetadata], value.metadata);
  if (in[kIsGrouped].Int() != 0) {
    value.group = {in[kGroupId].Int(), in[kGroupIsLike].Int() == 0};
  }
  in.Ignore({kGroupId, kGroupIsLike});
  if (in.Has(kNamed)) {
    DecodeNamed(in[kNamed], value);
  } else if (value.kind == ShardingKind::kTuple) {
    if (is_element)
      field.Fail("is a tuple inside a tuple; a sharding lists the leaves");
    in[kElements].ForEach([&](const Field& one) {
      DecodeSharding(one, value.elements.emplace_back(), /*is_element=*/true);
    });
  } else if (value.kind == ShardingKind::kMaximal ||
             value.kind == ShardingKind::kTiled) {
    DecodeDevices(in, value);
  }
}

void EncodeNamed(Encoder& out, const Sharding& value) {
  using enum NamedProto::Number;
  const NamedSharding& named = value.named;
  if (named.reduction != NamedSharding::Reduction::kSum) {
    out.Refuse("unreduced axes with a reduction other than the sum");
  }
  Encode(out, kMesh, named.mesh);
  for (const NamedSharding::Dimension& dimension : named.dimensions) {
    out.Message(kDimensions, [&] {
      EncodeAxes(out, NamedProto::kAxes, dimension.axes, named.mesh);
      EncodeUnlessBlank(out, NamedProto::kIsClosed, !dimension.is_open);
    });
  }
  EncodeAxes(out, kReplicated, named.replicated, named.mesh);
  EncodeAxes(out, kUnreduced, named.unreduced, named.mesh);
  Encode(out, kMetadata, value.metadata);
  EncodeAxes(out, kManual, named.manual, named.mesh);
}

void EncodeUnnamed(Encoder& out, const Sharding& value) {
  using enum ShardingProto::Number;
  if (value.kind != ShardingKind::kReplicated) Encode(out, kKind, value.kind);
  if (value.kind == ShardingKind::kMaximal) {
    out.Ints(kTileCounts, {1});
    out.Ints(kDevices, {value.device});
  }
  out.Ints(kTileCounts, value.tile_counts);
  out.Ints(kDevices, value.devices.ids);
  Encode(out, kElements, value.elements);
  if (value.subgroups == std::vector{ShardingKind::kReplicated}) {
    out.Int(kReplicatesLast, 1);
  } else {
    Encode(out, kSubgroups, value.subgroups);
  }
  Encode(out, kMetadata, value.metadata);
  out.Ints(kIotaDimensions, value.devices.iota_dimensions);
  out.Ints(kIotaPermutation, value.devices.iota_permutation);
  if (value.group) {
    out.Int(kIsGrouped, 1);
    EncodeUnlessBlank(out, kGroupId, value.group->id);
    EncodeUnlessBlank(out, kGroupIsLike, !value.group->is_exact);
  }
}

}  // namespace

void Decode(const Field& field, Sharding& value) {
  DecodeSharding(field, value, /*is_element=*/false);
}

void Encode(Encoder& out, uint32_t number, const Sharding& value) {
  out.Message(number, [&] {
    if (value.kind != ShardingKind::kNamed) return EncodeUnnamed(out, value);
    out.Message(ShardingProto::kNamed, [&] { EncodeNamed(out, value); });
  });
}

}  // namespace hlo::internal::proto
