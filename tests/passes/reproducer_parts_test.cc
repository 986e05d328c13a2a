// Cutting at named values, distinct fusions, and a module for one device.

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/hlo.h"
#include "hlo/testing/matchers.h"
#include "hlo/tests/support/files.h"
#include "hlo/tests/support/module_text.h"

namespace hlo {
namespace {

TEST(ExtractFromTest, StopsAtTheInputsAndNumbersThemFirst) {
  const Module module =
      ParseModule(
          test::ModuleWith("a = abs(x) b = sine(a) c = cosine(x) "
                           "d = add(c, b) other = negate(x) e = tanh(d)"))
          .value();
  const auto named = [&](std::string_view name) {
    return *module.FindInstruction(name);
  };
  const Instruction tanh = *module.entry().FindInstruction("e");
  const Instruction abs = *module.entry().FindInstruction("a");
  const Module part = ExtractFrom({abs}, tanh).value();
  EXPECT_EQ(part.entry().signature().ToStringWithoutLayout(),
            "(a: f32[4], x: f32[4]) -> f32[4]");
  EXPECT_THAT(
      part,
      MatchesHlo("tanh(add(cosine(parameter(...)), sine(parameter(...))))"));
  EXPECT_THAT(
      std::string(ExtractFrom({named("other")}, tanh).status().message()),
      testing::StartsWith("'other' is not an operand of 'e'"));
  EXPECT_FALSE(ExtractFrom({tanh}, tanh).ok());
  EXPECT_FALSE(ExtractFrom({named("g")}, tanh).ok());
}

TEST(DistinctFusionsTest, CountsKernelsWhateverTheirNamesAndOperands) {
  const Module module = ParseModule(R"(
    inner { a = f32[] parameter(0) b = abs(a) }
    outer { c = f32[] parameter(0) d = f32[] fusion(c), kind=kLoop, calls=inner }
    n1 { e = f32[] parameter(0) f = negate(e) }
    n2 { g = f32[] parameter(0) h = negate(g), metadata={op_name="h"} }
    n3 { i = f32[] parameter(0) j = negate(i) }
    ENTRY m { x = f32[] parameter(0)
      nested = f32[] fusion(x), kind=kLoop, calls=outer
      one = f32[] fusion(x), kind=kLoop, calls=n1
      two = f32[] fusion(one), kind=kLoop, calls=n2, control-predecessors={nested}
      tuned = f32[] fusion(two), kind=kLoop, calls=n3, backend_config="fast" })")
                            .value();
  std::string listed;
  for (const auto& [fusion, count] : DistinctFusions(module))
    listed += std::string(fusion.name()) + "=" + std::to_string(count) + " ";
  EXPECT_EQ(listed, "one=2 nested=1 tuned=1 ");
}

TEST(SingleDeviceTest, GivesEachCollectiveAStandIn) {
  const auto local = [](std::string_view body) {
    return ForSingleDevice(ParseModule(test::ModuleWith(body)).value()).value();
  };
  EXPECT_THAT(local("y = f32[4] all-reduce(x), to_apply=sum"),
              MatchesHlo("f32[4] copy(parameter(...))"));
  EXPECT_THAT(
      local("y = f32[2048] all-gather(x), dimensions={0}"),
      MatchesHlo("f32[2048] reshape(f32[512,4] broadcast(parameter(...)))"));
  EXPECT_THAT(
      local("s = ((f32[4]), f32[1]) reduce-scatter-start(x), "
            "dimensions={0}, to_apply=sum\n y = f32[1] reduce-scatter-done(s)"),
      MatchesHlo("f32[1] slice(parameter(...))"));
  EXPECT_THAT(
      local("s = (f32[4], f32[4]) all-reduce-start(x, x), to_apply=sum\n"
            "y = (f32[4], f32[4]) all-reduce-done(s)"),
      MatchesHlo("tuple(copy(parameter(...)), copy(parameter(...)))"));
  EXPECT_THAT(
      local(
          R"(y = f32[4] custom-call(x), custom_call_target="Sharding", sharding={replicated})"),
      MatchesHlo("parameter(...)"));
  EXPECT_THAT(local("y = u32[] partition-id()"),
              MatchesHlo("u32[] constant(...)"));
}

TEST(SingleDeviceTest, LeavesNoSecondDeviceInAnyInput) {
  int collectives = 0;
  for (const std::string& path :
       test::ListFiles("testdata/round_trip", ".hlo")) {
    SCOPED_TRACE(path);
    for (const Module& module : Parse(Source::FromFile(path).value()).modules) {
      const auto count_in = [](const Module& m) {
        const auto is_shared = [](std::string_view name) {
          const auto opcode = OpcodeFromName(name);
          return opcode && IsCollective(*opcode);
        };
        return static_cast<int>(
            FindInstructions(m, {.opcode = is_shared}).size());
      };
      if (!Verify(module).ok()) continue;
      const absl::StatusOr<Module> local = ForSingleDevice(module);
      ASSERT_EQ(local.status(), absl::OkStatus());
      collectives += count_in(module);
      EXPECT_EQ(count_in(*local), 0);
      EXPECT_EQ(local->entry().signature(), module.entry().signature());
      EXPECT_THAT(Print(*local),
                  testing::Not(testing::ContainsRegex(
                      " sharding=|num_partitions|replica_count")));
    }
  }
  EXPECT_GT(collectives, 10);
}

}  // namespace
}  // namespace hlo
