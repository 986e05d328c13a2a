#include <cstddef>
#include <string>
#include <utility>

#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/hlo.h"
#include "hlo/io/proto/proto.h"
#include "hlo/tests/io/wire_text.h"
#include "hlo/tests/support/files.h"
#include "hlo/tests/support/module_text.h"

namespace hlo::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

Module Parsed(const std::string& text) {
  return std::move(ReadBytes(text).modules.at(0));
}

// The reader is held to XLA's own protos, so it can judge ours.
TEST(ProtoWritingTest, WritesWhatXlaDoes) {
  for (const std::string& answer :
       ListFiles("testdata/round_trip/answers", ".txt")) {
    if (!answer.ends_with(".pb.txt")) continue;
    const size_t slash = answer.rfind('/');
    const std::string name =
        answer.substr(slash, answer.find('.', slash) - slash);
    const ProtoResult proto =
        ToProto(Parsed(ReadFile("testdata/round_trip" + name + ".hlo")));
    ASSERT_TRUE(proto.ok()) << proto.diagnostics.ToString();
    // XLA's parser forgets this callee, which the proto does hold.
    EXPECT_EQ(
        absl::StrReplaceAll(Print(Parsed(proto.bytes), PrintOptions::Full()),
                            {{", called_computations={%halve}", ""}}),
        ReadFile(answer));
  }
}

TEST(ProtoWritingTest, LosesNothing) {
  for (const char* body : {
           "y = f32[2,3]{0,1} constant({{1,2,3},{4,-0,nan}})",
           "y = (s4[2], (pred[], c64[]), u64[]) constant(({-8,7}, (true, "
           "(1,2)), 18446744073709551615))",
           "y = (f32[<=4]{0:T(2)(2,1)L(8)S(1)}, token[], ()) custom-call(), "
           "custom_call_target=\"\", window={}, operand_layout_constraints={}",
           "y = f32[4] custom-call(x), custom_call_target=\"t\", "
           "dim_labels=b?f_i?o->b?f, literal=s32[] 3",
           "y = f32[4] negate(x), backend_config=\"\\377\", "
           "metadata={op_name=\"\\303\\251\" metadata_payload=\"\" "
           "profile_type={1,2}}",
           "y = f32[4] negate(x), frontend_attributes={a=\"\",b={\"c\":1}}, "
           "statistics={visualizing_index=1,a=0.5}",
           "y = (f32[4], (), f32[4]) parameter(1), origin={({\"a\" {1}}, (), "
           "{})}",
           "y = f32[4] domain(x), domain={kind=\"sharding\", entry={maximal "
           "device=0}, exit={manual}}",
           "y = (f32[4], f32[4], u32[]) copy-start(x), "
           "cross_program_prefetch_index=0",
           "y = f32[4] reshape(x), inferred_dimension=0, "
           "control-predecessors={x}",
           "y = (f32[2], s32[2]) topk(x), k=2, largest=false",
           "y = f32[4] exponential(x), "
           "result_accuracy={tolerance={atol=0,rtol=0,ulps=0}}",
       }) {
    const Module module = Parsed(ModuleWith(body));
    const ProtoResult proto = ToProto(module);
    EXPECT_EQ(proto.diagnostics.ToString(), "");
    EXPECT_EQ(Outcome(proto.bytes), Print(module));
  }
}

TEST(ProtoWritingTest, KeepsTheHeader) {
  const Module module = Parsed(
      R"(HloModule m, is_scheduled=true, input_output_alias={ {}: (0, {}, must-alias) },
      buffer_donor={ (1, {}) }, frontend_attributes={a="b"}, origin_recovery_table={
        {"a" {1}} : {"b"}, "HloModule r ENTRY e { p = f32[] parameter(0) }"
        {"c"} : {"d"}
      }
      ENTRY e { b = f32[] parameter(1) a = f32[] parameter(0) c = f32[] add(a, b) })");
  EXPECT_EQ(Outcome(ToProto(module).bytes), Print(module));
}

TEST(ProtoWritingTest, RefusesByName) {
  const std::pair<const char*, const char*> cases[] = {
      {"y = f32[4] frob(x)", "the unknown opcode 'frob'"},
      {"y = f32[4] sort(x), dimensions={0}", "an old form of 'sort'"},
      {"y = f32[4] negate(x), knob=1", "the unknown attribute 'knob'"},
      {"y = f32[4] fusion(x), kind=kNew, calls=same",
       "the unknown value 'kNew' of 'kind'"},
      {"y = f32[4] negate(x), metadata={who=1}",
       "the unknown field 'who=1', in metadata"},
      {"y = f32[4] negate(x), metadata={op_name=\"\\377\"}",
       "which is not UTF-8"},
      {"y = f32[40] constant({...})", "a value that is left out, {...}"},
      {"y = s1[1] constant({0})", "a value of s1[1]"},
      {"y = f32[4,4]{1,0:T(*,2)} parameter(1)", "the layout '{1,0:T(*,2)}'"},
      {"y = f32[4] collective-broadcast(x), has_dynamic_root=true",
       "'has_dynamic_root'"},
      {"y = f32[4] collective-permute(x), source_target_pairs={{0,1,2}}",
       "not a pair, in source_target_pairs"},
      {"y = f32[4] collective-permute(x), source_target_pairs={}, "
       "slice_sizes={{1}}",
       "'slice_sizes'"},
      {"y = f32[4] reduce-precision(x), exponent_bits=4294967296, "
       "mantissa_bits=1",
       "over 32 bits, in exponent_bits"},
  };
  for (const auto& [body, message] : cases) {
    const ProtoResult proto = ToProto(Parsed(ModuleWith(body)));
    EXPECT_THAT(proto.diagnostics.ToString(),
                AllOf(HasSubstr("f:8:1: error: a proto cannot hold "),
                      HasSubstr(message)));
    EXPECT_EQ(proto.bytes, "");
  }
}

TEST(ProtoWritingTest, WarnsOfWhatXlaDropsToo) {
  const std::pair<std::string, const char*> cases[] = {
      {"HloModule m, num_partitions=2 e { x = f32[] parameter(0) }",
       "'num_partitions'; it is left out"},
      {ModuleWith("y = f32[4] all-reduce(x), to_apply=sum, mode=cross_replica"),
       "'mode'"},
      {ModuleWith("y = f32[4] all-reduce(x), to_apply=sum, channel_id=0"),
       "a zero as 'channel_id'"},
      {ModuleWith("y = s4[2]{0:E(4)} constant({1,2})"),
       "loses its element size"},
      {ModuleWith(
           "y = ((f32[4]), f32[4]) async-start(x), backend_config=\"a\", "
           "calls={ p = f32[4] parameter(0), backend_config=\"b\" }"),
       "the 'backend_config' of an async instruction replaces"},
  };
  for (const auto& [text, message] : cases) {
    const ProtoResult proto = ToProto(Parsed(text));
    EXPECT_THAT(proto.diagnostics.ToString(),
                AllOf(HasSubstr("warning: "), HasSubstr(message)));
    EXPECT_TRUE(ReadBytes(proto.bytes).ok()) << message;
  }
}

}  // namespace
}  // namespace hlo::test
