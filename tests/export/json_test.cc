#include "hlo/export/json/json.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "gtest/gtest.h"
#include "hlo/base/strings.h"
#include "hlo/ir/module.h"
#include "hlo/parser/parser.h"

namespace hlo::json_test {
namespace {

using internal::Cat;

void ExpectInJson(const std::string& text, std::string_view part) {
  const auto module = ParseModule(text);
  ASSERT_TRUE(module.ok()) << module.status();
  const std::string json = PrintJson(*module);
  EXPECT_NE(json.find(part), std::string::npos)
      << text << "\nlacks " << part << "\nin " << json;
}

struct Case {
  const char* text;
  const char* json;
};

TEST(Json, WritesAWholeModule) {
  const std::string scalar =
      R"("shape":{"text":"f32[]","type":"f32","dimensions":[],"minor_to_major":[],"bytes":4},)";
  EXPECT_EQ(
      PrintJson(ParseModule(R"(HloModule m, is_scheduled=true
        FileNames 1 "a.py"
        FunctionNames 1 "f"
        FileLocations 1 {file_name_id=1 function_name_id=1 line=7 end_line=8 column=1 end_column=2}
        StackFrames 1 {file_location_id=1 parent_frame_id=1}
        ENTRY e {
          x = f32[] parameter(0)
          ROOT y = f32[] negate(x), metadata={op_name="neg" stack_frame_id=1}
        })")
                    .value()),
      Cat(R"({"schema_version":1,"name":"m","entry":"e","attributes":{"is_scheduled":true},)"
          R"("file_names":["a.py"],"function_names":["f"],"file_locations":[{"file_name_id":1,)"
          R"("function_name_id":1,"line":7,"end_line":8,"column":1,"end_column":2}],)"
          R"("stack_frames":[{"file_location_id":1,"parent_frame_id":0}],)"
          R"("computations":[{"name":"e","line":6,"parameters":["x"],"root":"y","attributes":{},)"
          R"("instructions":[{"name":"x","line":7,"opcode":"parameter",)",
          scalar,
          R"("operands":[],"attributes":{"parameter_number":0},"metadata":{},"source":null},)"
          R"({"name":"y","line":8,"opcode":"negate",)",
          scalar,
          R"("operands":["x"],"attributes":{},"metadata":{"op_name":"neg","stack_frame_id":1},)"
          R"("source":{"file":"a.py","line":7,"function":"f"}}]}]})"));
}

TEST(Json, WritesShapes) {
  const Case cases[] = {
      {"f32[<=2,?]",
       R"("dimensions":[2,null],"dynamic_dimensions":[true,true],"minor_to_major":[1,0],"bytes":null})"},
      {"s8[2,3]{0,1:T(*,8)(2)S(1)}",
       R"("minor_to_major":[0,1],"tiles":[[null,8],[2]],"memory_space":1,)"},
      {"((token[]))",
       R"j({"text":"((token[]))","type":"tuple","elements":[{"type":"tuple","elements":[{"text":"token[]","type":"token"}]}]})j"},
      {"b(s8[])", R"("type":"buffer","array":{"text":"s8[]",)"},
  };
  for (const Case& c : cases)
    ExpectInJson(Cat("e { x = ", c.text, " parameter(0) }"), c.json);
}

TEST(Json, WritesLiteralsExactly) {
  const Case cases[] = {
      {"f32[2,2] constant({{0.1, -0}, {inf, -inf}})",
       R"([0.1,-0,"inf","-inf"])"},
      {"f32[3] constant({nan, -nan, nan(0x123)})",
       R"j(["nan","-nan","nan(0x123)"])j"},
      {"f64[] constant(0.1234567890123)", "[0.1234567890123]"},
      {"bf16[] constant(1.5)", "[1.5]"},
      {"c64[2] constant({(1, 2), (3, inf)})", R"([[1,2],[3,"inf"]])"},
      {"pred[2] constant({1, 0})", "[true,false]"},
      {"s4[] constant(-8)", "[-8]"},
      {"u64[] constant(18446744073709551615)", "[18446744073709551615]"},
      {"f32[0] constant({})", "[]"},
      {"f32[1099511627776] constant({...})", "null"},
      {"(s8[]) constant((3))", R"([{"shape":{"text":"s8[]",)"},
      {"f32[9]sparse{4} constant(f32[9]{1: 2, 5: 3})",
       R"([2,3],"sparse_indices":[1,5])"},
  };
  for (const Case& c : cases)
    ExpectInJson(Cat("e { c = ", c.text, " }"), Cat("\"values\":", c.json));
}

TEST(Json, WritesAttributesOfInstructions) {
  const Case cases[] = {
      {"compare(x, x), direction=LT", R"({"direction":"LT"})"},
      {"batch-norm-training(x, x, x), epsilon=0.001, feature_index=0",
       R"({"epsilon":0.001,"feature_index":0})"},
      {"parameter(1), parameter_replication={true,false}",
       R"("parameter_replication":[true,false])"},
      {"collective-permute(x), source_target_pairs={{0,1},{1,0}}",
       "[[0,1],[1,0]]"},
      {"conditional(s32[] constant(0), x), branch_computations={f}, "
       "control-predecessors={x}",
       R"("branch_computations":["f"],"control-predecessors":["x"])"},
      {"dot(x, x), operand_precision={high,default}", R"(["high","default"])"},
      {"slice(x), slice={[1:5:2]}", R"([{"start":1,"limit":5,"stride":2}])"},
      {"pad(x, x), padding=1_-2_3", R"([{"low":1,"high":-2,"interior":3}])"},
      {"reduce-window(x, x), window={size=2 stride=3 pad=4_5 lhs_dilate=6 "
       "rhs_dilate=7 rhs_reversal=1}, to_apply=f",
       R"([{"size":2,"stride":3,"padding_low":4,"padding_high":5,"base_dilation":6,"window_dilation":7,"is_reversed":true}],"to_apply":"f")"},
      {"convolution(x, x), dim_labels=bf_oi->fb, "
       "sparsity_config={rhs={sparsity=2x4 dimension=0 stride=1}}",
       R"({"input_batch":0,"input_feature":1,"input_spatial":[],"kernel_input_feature":1,"kernel_output_feature":0,)"
       R"("kernel_spatial":[],"output_batch":1,"output_feature":0,"output_spatial":[]},"sparsity_config":)"
       R"({"lhs":null,"rhs":{"nonzero_count":2,"block_size":4,"dimension":0,"stride":1}})"},
      {"custom-call(x), custom_call_target=\"\", "
       "output_to_operand_aliasing={{1}: (0, {2})}",
       R"([{"output_index":[1],"operand":0,"operand_index":[2],"must_alias":false}])"},
      {"tanh(x), result_accuracy={tolerance={atol=0,rtol=0.5,ulps=2}}",
       R"({"mode":"tolerance","absolute_tolerance":0,"relative_tolerance":0.5,"ulps":2})"},
      {"copy(x), statistics={visualizing_index=1,flops=3.5}",
       R"({"visualizing_index":1,"values":[{"name":"flops","value":3.5}]})"},
      {R"(copy(x), origin={({"a" {1}}, {})})",
       R"("origin":[{"instruction":"a","index":[1]},null])"},
      {R"(copy(x), frontend_attributes={k="\377\n\001\""})",
       R"({"k":"\u00ff\n\u0001\""})"},
      {R"(copy(x), backend_config={"a":1})", R"("backend_config":"{\"a\":1}")"},
      {"copy(x), novel={%x, 3}",
       R"("novel":{"raw":"{%x, 3}","references":[{"instruction":"x"}]})"},
      {"copy(x), metadata={profile_type={1} novel=2}",
       R"({"profile_type":[1],"unknown_fields":["novel=2"]})"},
      {"all-to-all(x), replica_groups={{0,1}}",
       R"({"form":"list","group_count":1,"group_size":2,"groups":[[0,1]]})"},
      {"all-to-all(x), replica_groups=[2,3]<=[3,2]T(1,0)",
       R"("group_count":2,"group_size":3,"devices":{"iota_dimensions":[3,2],"iota_permutation":[1,0]}})"},
      {"all-to-all(x), replica_groups=mesh['a'=8] {'a':(2)4}",
       R"("mesh":{"axes":[{"name":"a","size":8}],"device_ids":null,"maximal_device":null},"axes":[{"name":"a","pre_size":2,"size":4}]})"},
      {"copy(x), sharding={devices=[2,2]2,3,0,1 last_tile_dim_replicate}",
       R"({"kind":"tiled","tile_counts":[2,2],"devices":{"ids":[2,3,0,1]},"subgroups":["replicated"]})"},
      {R"(copy(x), sharding={{maximal device=3 metadata={op_name="a"}}, {unknown shard_like 1}})",
       R"({"kind":"tuple","elements":[{"kind":"maximal","device":3,"metadata":[{"op_name":"a"}]},{"kind":"unknown","shard_like":1}]})"},
      {"copy(x), sharding={mesh['a'=2], [{'a', ?}]}",
       R"("dimensions":[{"axes":[{"name":"a"}],"is_open":true}],"replicated":[],"unreduced":[],"reduction":"sum","manual":[]})"},
      {R"(domain(x), domain={kind="sharding", entry={manual}, exit={replicated}})",
       R"({"entry":{"kind":"manual"},"exit":{"kind":"replicated"}})"},
  };
  for (const Case& c : cases) {
    ExpectInJson(Cat("f { p = f32[] parameter(0) }\ne { x = f32[8] "
                     "parameter(0) y = (f32[8], f32[8]) ",
                     c.text, " }"),
                 c.json);
  }
}

TEST(Json, WritesAttributesOfTheHeader) {
  const Case cases[] = {
      {"input_output_alias={ {}: (0, {}, must-alias) }",
       R"([{"output_index":[],"operand":0,"operand_index":[],"must_alias":true}])"},
      {"buffer_donor={ (0, {}) }", R"([{"parameter":0,"index":[]}])"},
      {"entry_computation_layout={(token[])->token[]}",
       R"({"parameters":[{"text":"token[]","type":"token"}],"result":{"text":"token[]","type":"token"}})"},
      {R"(origin_recovery_table={ {"a"} : {"b"}, "HloModule r\nENTRY r { p = f32[] parameter(0) }" })",
       R"("replacement":{"instruction":"b","index":[]},"module":{"schema_version":1,"name":"r",)"},
  };
  for (const Case& c : cases) {
    ExpectInJson(
        Cat("HloModule m, ", c.text, "\ne { x = token[] parameter(0) }"),
        c.json);
  }
}

TEST(Json, TellsApartPartsThatShareAName) {
  const char text[] = R"(e { x = f32[] parameter(0)
      a = ((f32[], f32[]), f32[]) add-start(x, x)
      b = ((f32[], f32[]), f32[]) add-start(x, x) })";
  ExpectInJson(text, R"("operands":["async_param","async_param#)");
  ExpectInJson(text, R"("calls":"async_wrapped#)");
}

TEST(Json, HandsLargeModulesOverInPieces) {
  std::string text = "e { n0 = f32[] parameter(0)\n";
  for (int i = 1; i < 1000; ++i)
    internal::Append(&text, "n", i, " = negate(n0)\n");
  int pieces = 0;
  std::string json;
  PrintJson(ParseModule(text + "}").value(), [&](std::string_view piece) {
    ++pieces;
    json += piece;
  });
  EXPECT_GT(pieces, 1);
  EXPECT_EQ(json.find("}{"), std::string::npos);
  EXPECT_TRUE(json.ends_with("}]}]}"));
}

TEST(Json, HandsOnAVastTupleInPieces) {
  std::string text = "e { t0 = s32[] parameter(0)";
  for (int i = 0; i < 15; ++i) {
    const std::string last = "t" + std::to_string(i);
    text +=
        " t" + std::to_string(i + 1) + " = tuple(" + last + ", " + last + ")";
  }
  size_t total = 0;
  size_t largest = 0;
  PrintJson(ParseModule(text + " }").value(), [&](std::string_view piece) {
    total += piece.size();
    largest = std::max(largest, piece.size());
  });
  EXPECT_LT(largest, total / 4);
}

}  // namespace
}  // namespace hlo::json_test
