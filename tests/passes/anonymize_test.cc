#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/hlo.h"
#include "hlo/testing/matchers.h"
#include "hlo/tests/support/files.h"

namespace hlo {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr AnonymizeOptions kRemoveEverything = {true, true, true, true};

// Each `secret` must go, and each `private` when it is asked to.
constexpr std::string_view kConfidential = R"(
HloModule secret_model, num_partitions=4, frontend_attributes={xla.sdy.meshes={mesh = #sdy.mesh<["secret_axis"=4]>}}

FileNames
1 "secret.py"
FunctionNames
1 "secret_function"
FileLocations
1 {file_name_id=1 function_name_id=1 line=3}
StackFrames
1 {file_location_id=1 parent_frame_id=1}

secret_sum { secret_a = f32[] parameter(0) add.3 = f32[] parameter(1) secret_c = add(secret_a, add.3) }
secret.xla.sdy.manual_computation_body.7 { ROOT secret_d = f32[4] parameter(0) }
// A secret comment.
ENTRY secret_main {
  secret_x = f32[4] parameter(0), metadata={op_name="secret" stack_frame_id=1},
    sharding={mesh['secret_axis'=4], [{'secret_axis'}], metadata={op_name="secret"}}
  secret_w = f32[4] constant({7, 7, 7, 7}), origin={{"secret_old"}}, statistics={visualizing_index=0,secret=1}
  secret_rate = f32[] constant(0.125)
  secret_one = f32[] constant(1)
  secret_r = f32[4] all-reduce(secret_x), channel_id=1, use_global_device_ids=true,
    replica_groups=mesh['secret_axis'=4] {'secret_axis'}, to_apply=secret_sum
  secret_s = f32[4] custom-call(secret_r), custom_call_target="Sharding",
    frontend_attributes={xla.sdy.sharding="#sdy.sharding_per_value<[<@mesh, [{\"secret_axis\"}]>]>"}
  secret_t = ((f32[4]), f32[4], s32[]) negate-start(secret_s)
  secret_u = f32[4] negate-done(secret_t)
  secret_v = f32[4] call(secret_u), to_apply=secret.xla.sdy.manual_computation_body.7,
    is_composite=true, frontend_attributes={composite.name="private.op"}
  ROOT secret_k = f32[4] custom-call(secret_v, secret_w, secret_rate, secret_one),
    custom_call_target="private_kernel", backend_config="private_config"
})";

std::vector<std::string> LeftoverLines(const Anonymization& result) {
  std::vector<std::string> lines;
  for (const auto& [kind, text, uses] : result.leftovers)
    lines.push_back(
        absl::StrCat(std::string(KindName(kind)), " ", uses, " ", text));
  return lines;
}

TEST(AnonymizeTest, LeavesOnlyWhatCompilesAndListsThat) {
  const Anonymization result =
      Anonymize(ParseModule(kConfidential).value()).value();
  const std::string text = Print(result.module);
  EXPECT_THAT(text, Not(HasSubstr("secret")));
  EXPECT_THAT(text, HasSubstr("[{'axis_1'}]"));
  EXPECT_THAT(text, HasSubstr("%xla.sdy.manual_computation_body.2 "));
  EXPECT_THAT(text, HasSubstr(" negate-start("));
  EXPECT_EQ(result.module.source().text(), "");
  EXPECT_THAT(
      LeftoverLines(result),
      ElementsAre(
          "backend-config 1 private_config",
          "frontend-attribute 1 composite.name=private.op",
          R"(frontend-attribute 1 xla.sdy.meshes={mesh = #sdy.mesh<["axis_1"=4]>})",
          R"(frontend-attribute 1 xla.sdy.sharding=#sdy.sharding_per_value<[<@mesh, [{"axis_1"}]>]>)",
          "custom-call-target 1 Sharding",
          "custom-call-target 1 private_kernel",
          "constant 1 f32[4]{0} {7, 7, 7, 7}", "constant 1 f32[] 0.125"));
}

TEST(AnonymizeTest, RemovesTheRestOnRequest) {
  const Anonymization result =
      Anonymize(ParseModule(kConfidential).value(), kRemoveEverything).value();
  EXPECT_THAT(Print(result.module),
              Not(testing::ContainsRegex("secret|private|0\\.125|7, 7")));
  EXPECT_THAT(LeftoverLines(result),
              ElementsAre("custom-call-target 1 Sharding"));
  EXPECT_THAT(result.module, IsValidHlo());
}

TEST(AnonymizeTest, EachNewNameLeadsBackToTheOld) {
  const Module module = ParseModule(kConfidential).value();
  const Anonymization result = Anonymize(module).value();
  const Module reread = ParseModule(Print(result.module)).value();
  size_t instructions = 0;
  for (const auto& [kind, before, after, computation] : result.names) {
    if (kind != NameChange::Kind::kInstruction) continue;
    ++instructions;
    EXPECT_EQ(
        reread.FindInstruction(after).value().opcode(),
        module.FindComputation(computation)->FindInstruction(before)->opcode());
  }
  EXPECT_EQ(instructions, 14);
}

TEST(AnonymizeTest, KeepsTheGraphOfEveryInput) {
  for (const std::string& path :
       test::ListFiles("testdata/round_trip", ".hlo")) {
    SCOPED_TRACE(path);
    for (const Module& module : Parse(Source::FromFile(path).value()).modules) {
      const Module once = Anonymize(module).value().module;
      EXPECT_EQ(once.instruction_count(), module.instruction_count());
      EXPECT_EQ(Print(Anonymize(once).value().module), Print(once));
      EXPECT_EQ(Anonymize(module, kRemoveEverything).status(),
                absl::OkStatus());
    }
  }
}

}  // namespace
}  // namespace hlo
