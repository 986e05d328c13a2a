#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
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

// Each `secret` must go, and each `private` unless it is to be kept.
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

std::vector<std::string> RemovalLines(const Anonymization& result) {
  std::vector<std::string> lines;
  for (const auto& [kind, places] : result.removals)
    lines.push_back(absl::StrCat(std::string(KindName(kind)), " ",
                                 absl::StrJoin(places, " ")));
  return lines;
}

// The attributes that are left of a root with `operation`, which may use `x`.
std::string LeftOf(const std::string& operation,
                   const AnonymizeOptions& options = {}) {
  const Module module =
      ParseModule("e { x = f32[] parameter(0) y = f32[] " + operation + " }")
          .value();
  const std::string text =
      Print(Anonymize(module, options).value().module.entry().root());
  return text.substr(std::min(text.find("), "), text.size() - 3) + 3);
}

std::string Call(const std::string& target, const std::string& config) {
  return "custom-call(x), custom_call_target=\"" + target +
         "\", backend_config=" + config;
}

TEST(AnonymizeTest, LeavesWhatIsXlasAndSaysWhatWent) {
  const Anonymization result =
      Anonymize(ParseModule(kConfidential).value()).value();
  EXPECT_THAT(Print(result.module),
              Not(testing::ContainsRegex("secret|private")));
  EXPECT_THAT(result.module, IsValidHlo());
  EXPECT_THAT(
      RemovalLines(result),
      ElementsAre("backend-config custom-call.16", "frontend-attribute call.15",
                  "custom-call-target custom-call.16"));
}

TEST(AnonymizeTest, XlasOwnConfigsStayByteForByte) {
  for (
      const auto& [target, config] :
      std::vector<std::pair<std::string, std::string>>{
          {"__cublas$lt$matmul",
           R"({"gemm_backend_config": {"beta":1.0,"alpha_real":2.5e-07,"epilogue":"BIAS_GELU","precision_config":{"algorithm":"ALG_DOT_TF32_TF32_F32"}}})"},
          {"__cudnn$convForward", "{conv_result_scale:1}"},
          {"lapack_dpotrf_ffi", "{uplo = 76 : ui8}"},
          {"Sharding", "\"unspecified_dims=[1,2]\""},
          {"Eigh", "\"1,1,100,1e-6\""},
          {"cusolver_getrf", R"("\000\000\000\000@\001\000\000")"},
      }) {
    EXPECT_EQ("custom-call(x), " + LeftOf(Call(target, config)),
              Call(target, config));
  }
}

TEST(AnonymizeTest, OnlyTheUsersEntriesGoFromAConfig) {
  EXPECT_EQ(
      LeftOf(
          R"(abs(x), backend_config={"who":"me, \"n\":1","sizes":["1","two"],"flag_configs":[{"mine":[1],"value":2}]})"),
      R"(backend_config={"flag_configs":[{"value":2}]})");
  EXPECT_THAT(
      LeftOf(Call(
          "mosaic_gpu_v2",
          R"("{map = affine_map<(a, b) -> (a)>, num_warps = 4 : i32, module = \"ML\\EF\"}")")),
      testing::EndsWith("backend_config={num_warps = 4 : i32}"));
  EXPECT_EQ(LeftOf(R"(abs(x), backend_config="{0.5, 0.25}")"), "");
}

TEST(AnonymizeTest, NumbersGoIfTheyAreDataOrText) {
  const std::string many = "[1,2,3,4,5,6,7,8,9,10,11]";
  EXPECT_EQ(LeftOf(R"(abs(x), backend_config={"name":"10.1.0.7","id":"41-11",)"
                   R"("n":1e-6,"value":)" +
                   many + R"(,"replica_ids":)" + many + "}"),
            R"(backend_config={"n":1e-6,"replica_ids":)" + many + "}");
  EXPECT_EQ(LeftOf(Call("lapack_sgetrf", R"("S\000E\000")")),
            "custom_call_target=\"lapack_sgetrf\"");
  EXPECT_EQ(
      LeftOf(
          R"(abs(x), frontend_attributes={composite.name="kernel.scale",composite.attributes={scale = 7.5 : f32},xla.sdy.sharding_rule="#sdy.op_sharding_rule<([i])->([i]) tony>"})"),
      R"(frontend_attributes={composite.name="user.text_1"})");
}

TEST(AnonymizeTest, EqualLabelsStayEqual) {
  EXPECT_EQ(
      LeftOf(
          R"(abs(x), frontend_attributes={_scheduling_group_id="mlp",_xla_compute_type="host",collective_group_key="mlp",team="a"})"),
      R"(frontend_attributes={_scheduling_group_id="user.text_1",_xla_compute_type="host",collective_group_key="user.text_1"})");
}

TEST(AnonymizeTest, KeepsEachKindApartFromTheOthers) {
  const std::string kernel = Call("tpu_custom_call", R"({"body":"QUJD"})");
  using enum ContentKind;
  EXPECT_THAT(LeftOf(kernel, {.keep = {kKernel}}), HasSubstr("QUJD"));
  EXPECT_THAT(LeftOf(kernel, {.keep = {kBackendConfig, kCustomCallTarget}}),
              Not(HasSubstr("QUJD")));
  EXPECT_THAT(
      LeftOf(kernel, {.remove_backend_configs = true, .keep = {kKernel}}),
      Not(HasSubstr("backend_config")));
  EXPECT_EQ(LeftOf(Call("mine", "\"k\""), {.keep = {kCustomCallTarget}}),
            "custom_call_target=\"mine\"");
  EXPECT_EQ(LeftOf("abs(x), mine=1", {.keep = {kOtherText}}), "mine=1");
}

TEST(AnonymizeTest, AnArrayOfOverTenElementsGoes) {
  const Module module = ParseModule(R"(e {
    c = (s8[10], s8[11]) constant(({1,2,3,4,5,6,7,8,9,10}, {1,2,3,4,5,6,7,8,9,10,11})) })")
                            .value();
  EXPECT_THAT(Print(Anonymize(module).value().module),
              HasSubstr("{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, {...}"));
  EXPECT_THAT(
      Print(
          Anonymize(module, {.keep = {ContentKind::kConstant}}).value().module),
      HasSubstr("10, 11}"));
}

TEST(AnonymizeTest, KeepsWhatOldAndNewSyntaxMeans) {
  EXPECT_EQ(
      LeftOf(
          R"(abs(x), sharding={unreduced metadata={op_type="sdy::reduction_op" op_name="max" source_file="f.py"}})"),
      R"(sharding={unreduced metadata={op_type="sdy::reduction_op" op_name="max"}})");
  EXPECT_EQ(LeftOf("dot(x, x, x), sparsity=L.1@2:4_R.0@2:4"),
            "sparsity=L.1@2:4_R.0@2:4");
  EXPECT_EQ(LeftOf("abs(x), after={x, 5}"), "user.text_1={%parameter.1}");
}

TEST(AnonymizeTest, ListsWhatIsKept) {
  AnonymizeOptions everything;
  for (const ContentKind kind : AllContentKinds()) everything.keep.insert(kind);
  const Anonymization result =
      Anonymize(ParseModule(kConfidential).value(), everything).value();
  EXPECT_THAT(result.removals, testing::IsEmpty());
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
          R"(frontend-attribute 1 xla.sdy.meshes={mesh_1 = #sdy.mesh<["axis_1"=4]>})",
          R"(frontend-attribute 1 xla.sdy.sharding=#sdy.sharding_per_value<[<@mesh_1, [{"axis_1"}]>]>)",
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
