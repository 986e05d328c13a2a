#include "hlo/analysis/collectives/collectives.h"

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/base/strings.h"
#include "hlo/ir/module.h"
#include "hlo/parser/parser.h"

namespace hlo::collectives_test {
namespace {

using internal::Cat;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr std::string_view kEight = ", num_partitions=8";

struct Sent {
  // The entry has `x`, of 1024 bytes, and then `body`.
  explicit Sent(std::string_view body, std::string_view header = kEight,
                std::string_view mesh = "")
      : module(ParseModule(Cat("HloModule m", header, R"(
          sum { a = f32[] parameter(0) b = f32[] parameter(1) c = add(a, b) }
          test { p = f32[256] parameter(0) t = pred[] constant(true) }
          body { p = f32[256] parameter(0)
                 q = f32[256] all-reduce(p), replica_groups={{0,1}}, to_apply=sum }
          ENTRY e { x = f32[256] parameter(0) )",
                               body, "\n}"))
                   .value()),
        result(ComputeCommunication(
            module, mesh.empty()
                        ? CommunicationOptions()
                        : CommunicationOptions{ParseMeshAxes(mesh).value()})) {}

  const Communication::Collective& first() const {
    return result.value().collectives.at(0);
  }

  Module module;
  absl::StatusOr<Communication> result;
};

std::string Reduction(std::string_view groups) {
  return Cat(
      "r = f32[256] all-reduce(x), channel_id=1, use_global_device_ids=true, "
      "to_apply=sum, replica_groups=",
      groups);
}

TEST(Collectives, CountsBytesOnTheWire) {
  const struct {
    const char* text;
    int64_t wire_bytes;
  } cases[] = {
      {"f32[256] all-reduce(x), to_apply=sum, replica_groups={{0,1,2,3}}",
       1536},
      {"f32[256] all-reduce(x), to_apply=sum, replica_groups={{0},{1}}", 0},
      {"f32[256] all-reduce(x), to_apply=sum, replica_groups={{0},{1,2}}",
       1024},
      {"f32[256] all-reduce(x), to_apply=sum, channel_id=1, "
       "replica_groups={{0}}",
       1792},
      {"f32[1024] all-gather(x), dimensions={0}, replica_groups={{0,1,2,3}}",
       3072},
      {"(f32[256], f32[1024]) all-gather-start(x), dimensions={0}, "
       "replica_groups={{0,1,2,3}}",
       3072},
      {"f32[64] reduce-scatter(x), dimensions={0}, to_apply=sum, "
       "replica_groups={{0,1,2,3}}",
       768},
      {"f32[256] all-to-all(x), dimensions={0}, channel_id=1, "
       "replica_groups={}",
       896},
      {"f32[256] collective-permute(x), source_target_pairs={{0,1}}", 1024},
  };
  for (const auto& [text, wire_bytes] : cases) {
    const Sent sent(Cat("r = ", text));
    EXPECT_EQ(sent.first().wire_bytes, wire_bytes) << text;
    EXPECT_FALSE(sent.first().is_lower_bound) << text;
  }
}

TEST(Collectives, MultipliesByTripsAndMarksWhatIsUnknown) {
  constexpr std::string_view kLoop = "r = while(x), condition=test, body=body";
  const Sent known(
      Cat(kLoop, R"(, backend_config={"known_trip_count":{"n":"7"}})"));
  EXPECT_EQ(known.result->total.wire_bytes, 7 * 1024);
  EXPECT_FALSE(known.result->total.is_lower_bound);
  EXPECT_THAT(Sent(kLoop).result->ToString(), HasSubstr("at least 1.0 KiB"));
  EXPECT_TRUE(Sent(Reduction("{}"), "").first().is_lower_bound);
  EXPECT_EQ(Sent(Reduction("{}"), "", "a=4").first().wire_bytes, 1536);
}

TEST(Collectives, NamesTheAxesOfGroupsInAnyForm) {
  const struct {
    const char* groups;
    const char* along;
  } cases[] = {
      {"{{0,1,2,3},{4,5,6,7}}", "model"},
      {"[2,4]<=[8]", "model"},
      {"[4,2]<=[2,4]T(1,0)", "data"},
      {"[4,2]<=[8]", "part of model, group of 2"},
      {"mesh['axis_0'=2,'axis_1'=1,'axis_2'=4] {'axis_0'}", "data"},
      {"{}", "data, model"},
  };
  for (const auto& [groups, along] : cases) {
    EXPECT_EQ(
        Sent(Reduction(groups), kEight, "data=2,one=1,model=4").first().along,
        along);
  }
  EXPECT_THAT(Sent("r = f32[256] collective-permute(x), channel_id=1, "
                   "source_target_pairs={{0,4},{5,1}}",
                   kEight, "data=2,model=4")
                  .first()
                  .axes,
              ElementsAre("data"));
  EXPECT_EQ(Sent(Reduction("[4,2]<=[2,4]T(1,0)")).first().along,
            "stride 4, group of 2");
}

TEST(Collectives, FindsTheModulesOwnMesh) {
  EXPECT_EQ(Sent(Reduction("mesh['x'=2,'y'=4] {'y'}")).first().along, "y");
  EXPECT_EQ(Sent(Cat(Reduction("[2,4]<=[8]"),
                     ", sharding={mesh['p'=2,'q'=4], replicated}"))
                .first()
                .along,
            "q");
  EXPECT_EQ(
      Sent(Reduction("{{0,1},{2,3}}"),
           R"(, frontend_attributes={xla.sdy.meshes={empty = #sdy.mesh<[]>, )"
           R"(mesh = #sdy.mesh<["a"=2, "b"=2], device_ids=[0, 2, 1, 3]>}})")
          .first()
          .along,
      "a");
}

TEST(Collectives, RefusesAMeshThatDoesNotFit) {
  const auto message = [](const Sent& sent) {
    return std::string(sent.result.status().message());
  };
  EXPECT_EQ(message(Sent(Reduction("{}"), kEight, "a=4")),
            "the mesh has 4 devices, but the module runs on 8");
  EXPECT_EQ(message(Sent(Reduction("[1,8]<=[8]"), "", "a=4")),
            "the mesh has no device 4, which 'r' uses");
  for (const char* text : {"", "a", "a=0", "a=2,a=2", "=2", "a=2,"}) {
    EXPECT_FALSE(ParseMeshAxes(text).ok()) << text;
  }
}

TEST(Collectives, MeasuresTheWorkBetweenStartAndDone) {
  const Sent sent(R"(
      before = f32[256] negate(x)
      a = f32[256] all-reduce-start(x), to_apply=sum, replica_groups={{0,1}}
      work = f32[256] add(x, x)
      b = ((f32[256]), f32[256]) all-to-all-start(x), dimensions={0}, replica_groups={{0,1}}
      t = tuple(work)
      a_done = f32[256] all-reduce-done(a)
      b_done = f32[256] all-to-all-done(b)
      after = f32[256] negate(x))",
                  ", is_scheduled=true");
  const auto hidden = sent.first().overlap.value();
  EXPECT_EQ(hidden.done.name(), "a_done");
  EXPECT_EQ(hidden.instructions, 1);
  EXPECT_EQ(hidden.cost.flops, 256);
  const auto exposed = sent.result->collectives.at(1).overlap.value();
  EXPECT_EQ(exposed.start.name(), "b");
  EXPECT_EQ(exposed.instructions, 0);
  EXPECT_THAT(sent.result->ToString(),
              HasSubstr("at least 768 B has no work to hide behind"));
}

}  // namespace
}  // namespace hlo::collectives_test
