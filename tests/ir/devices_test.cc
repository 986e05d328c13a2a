#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/hlo.h"

namespace hlo {
namespace {

TEST(ReplicaGroups, ExpandsEveryForm) {
  const struct {
    std::string_view text;
    IntLists groups;
  } cases[] = {
      {"{{0,2},{1,3}}", {{0, 2}, {1, 3}}},
      {"[2,3]<=[6]", {{0, 1, 2}, {3, 4, 5}}},
      {"[2,3]<=[3,2]T(1,0)", {{0, 2, 4}, {1, 3, 5}}},
      {"[2,4]<=[2,2,2]T(2,0,1)", {{0, 2, 4, 6}, {1, 3, 5, 7}}},
      {"mesh['x'=2,'y'=3] {'y'}", {{0, 1, 2}, {3, 4, 5}}},
      {"mesh['x'=2,'y'=3] {'x'}", {{0, 3}, {1, 4}, {2, 5}}},
      {"mesh['x'=2,'y'=2,'z'=2] {'z','x'}", {{0, 4, 1, 5}, {2, 6, 3, 7}}},
      {"mesh['x'=8] {'x':(2)2}", {{0, 2}, {1, 3}, {4, 6}, {5, 7}}},
      {"mesh['x'=8] {'x':(1)2,'x':(4)2}", {{0, 1, 4, 5}, {2, 3, 6, 7}}},
      {"mesh['x'=2,'y'=2], device_ids=(3,1,0,2) {'y'}", {{3, 1}, {0, 2}}},
      {"mesh['x'=2,'y'=2], device_ids=([2,2]T(1,0)) {'y'}", {{0, 2}, {1, 3}}},
      {"maximal_mesh[device_id=3] {}", {{3}}},
  };
  for (const auto& [text, expected] : cases) {
    SCOPED_TRACE(text);
    const ReplicaGroups groups = ParseReplicaGroups(text).value();
    EXPECT_EQ(groups.Expand().value(), expected);
    EXPECT_EQ(groups.group_count(), expected.size());
    EXPECT_EQ(groups.group_size(), expected[0].size());
  }
}

TEST(ReplicaGroups, HasNoSizeIfEmptyOrUneven) {
  EXPECT_EQ(ReplicaGroups().group_count(), 0);
  EXPECT_EQ(ReplicaGroups().group_size(), std::nullopt);
  EXPECT_EQ((ReplicaGroups{.groups = {{0}, {1, 2}}}).group_size(),
            std::nullopt);
}

TEST(ReplicaGroups, CountsWhatIsTooLargeToList) {
  const ReplicaGroups groups =
      ParseReplicaGroups("[1048576,1048576]<=[1099511627776]").value();
  EXPECT_EQ(groups.group_size(), 1 << 20);
  EXPECT_TRUE(absl::IsResourceExhausted(groups.Expand().status()));
}

TEST(ReplicaGroups, RefusesWhatIsInconsistent) {
  const auto iota = [](int64_t count, int64_t size, DeviceList devices) {
    return ReplicaGroups{.form = ReplicaGroups::Form::kIota,
                         .iota_group_count = count,
                         .iota_group_size = size,
                         .iota_devices = std::move(devices)};
  };
  const auto over = [](Mesh mesh, std::vector<AxisRef> axes) {
    return ReplicaGroups{.form = ReplicaGroups::Form::kMesh,
                         .mesh = std::move(mesh),
                         .axes = std::move(axes)};
  };
  using Sub = AxisRef::SubAxis;
  const Mesh eight = {.axes = {{"x", 8}}};
  constexpr int64_t kHuge = int64_t{1} << 40;
  for (const ReplicaGroups& groups : {
           iota(2, 3, {{}, {4}, {0}}),
           iota(-2, -2, {{}, {4}, {0}}),
           iota(2, 2, {{}, {2, 2}, {0, 0}}),
           iota(kHuge, kHuge, {{}, {kHuge, kHuge}, {0, 1}}),
           over(eight, {{"y"}}),
           over(eight, {{"x"}, {"x"}}),
           over(eight, {{"x", Sub{1, 3}}}),
           over(eight, {{"x", Sub{0, 2}}}),
           over(eight, {{"x", Sub{1, 4}}, {"x", Sub{2, 4}}}),
           over({.axes = {{"x", 0}}}, {}),
           over({.axes = {{"x", 2}, {"x", 2}}}, {}),
           over({.axes = {{"x", kHuge}, {"y", kHuge}}}, {}),
           over({.axes = {{"x", 2}}, .device_ids = DeviceList{{0}}}, {}),
       }) {
    EXPECT_TRUE(absl::IsInvalidArgument(groups.Expand().status()));
  }
}

TEST(Sharding, ExpandsEveryForm) {
  const std::string_view cases[][2] = {
      {"{replicated}", "{replicated}"},
      {"{devices=[2,2]<=[2,2]T(1,0)}", "{devices=[2,2]0,2,1,3}"},
      {"{{devices=[2]<=[2]}, {manual}}", "{{devices=[2]0,1}, {manual}}"},
      {"{mesh['x'=2,'y'=2], [{'y'}, {'x'}]}", "{devices=[2,2]0,2,1,3}"},
      {"{mesh['x'=2,'y'=2], [{'y'}, {}]}",
       "{devices=[2,1,2]0,2,1,3 last_tile_dim_replicate}"},
      {"{mesh['x'=4], [{'x':(2)2}, {'x':(1)2}]}", "{devices=[2,2]0,2,1,3}"},
      {"{mesh['x'=2,'y'=2], device_ids=(3,2,1,0), [{'x','y'}]}",
       "{devices=[4]3,2,1,0}"},
      {"{mesh['x'=2,'y'=2], [{'y'}], manual={'x'}}",
       "{devices=[2,2]0,2,1,3 last_tile_dims={manual}}"},
      {"{mesh['x'=2], [{}, {}]}", "{replicated}"},
      {"{mesh['x'=2], manual}", "{manual}"},
      {"{mesh['x'=2], unreduced}", "{unreduced}"},
      {"{maximal_mesh[device_id=5]}", "{maximal device=5}"},
  };
  for (const auto& [text, expanded] : cases) {
    EXPECT_EQ(PrintValue(ParseSharding(text).value().Expand().value()),
              expanded);
  }
}

TEST(Sharding, GivesTheShapeOfAShard) {
  const std::string_view cases[][3] = {
      {"{replicated}", "f32[8,6]", "f32[8,6]{1,0}"},
      {"{devices=[2,4]<=[8]}", "f32[8,6]{0,1}", "f32[4,2]{0,1}"},
      {"{devices=[2,1,4]<=[8] last_tile_dim_replicate}", "f32[8,6]",
       "f32[4,6]{1,0}"},
      {"{devices=[2,2]<=[4]}", "f32[<=8,?]", "f32[<=4,?]{1,0}"},
      {"{devices=[1048576,1048576]<=[1099511627776]}", "f32[8,6]",
       "f32[1,1]{1,0}"},
      {"{mesh['x'=2,'y'=4], [{'x','y':(1)2}, {}]}", "f32[8,6]",
       "f32[2,6]{1,0}"},
      {"{devices=[2]0,1}", "(f32[8], token[])", "(f32[4]{0}, token[])"},
      {"{{devices=[2]0,1}, {replicated}}", "((f32[8]), f32[8])",
       "((f32[4]{0}), f32[8]{0})"},
      {"{{replicated}, {devices=[2]0,1}}", "((), f32[8])", "((), f32[4]{0})"},
      {"{devices=[2]0,1}", "f32[8,6]", "error"},
      {"{{replicated}, {replicated}}", "(f32[8])", "error"},
  };
  for (const auto& [sharding, shape, expected] : cases) {
    const absl::StatusOr<Shape> shard =
        ParseSharding(sharding).value().ShardShape(ParseShape(shape).value());
    EXPECT_EQ(shard.ok() ? shard->ToString() : "error", expected) << sharding;
  }
}

TEST(Sharding, RefusesTilesThatTheDevicesDoNotFill) {
  for (const IntList& counts : IntLists{{3}, {0}, {-1, -2}}) {
    const Sharding sharding = {.kind = Sharding::Kind::kTiled,
                               .tile_counts = counts,
                               .devices = {.ids = {0, 1}}};
    EXPECT_FALSE(sharding.Expand().ok());
    EXPECT_FALSE(sharding.ShardShape(ParseShape("f32[8]").value()).ok());
  }
}

}  // namespace
}  // namespace hlo
