// What XLA's translation cannot say: old and damaged text, limits and messages.

#include "hlo/stablehlo/stablehlo.h"

#include <string>
#include <string_view>

#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/base/strings.h"
#include "hlo/hlo.h"
#include "hlo/io/read.h"
#include "hlo/tests/support/files.h"

namespace hlo::stablehlo_test {
namespace {

using internal::Cat;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

// Returns the diagnostics, and then each module with its faults.
std::string Outcome(std::string_view text, const ReadOptions& options = {}) {
  const ParseResult read = Read(*Source::FromText(text, "x"), options);
  std::string outcome = read.diagnostics.ToString();
  for (const Module& module : read.modules)
    outcome += Verify(module).ToString() + Print(module);
  return outcome;
}

std::string Repeated(std::string_view text, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

struct Case {
  std::string text;
  const char* expected;
};

TEST(Stablehlo, ReadsEachSpelling) {
  const Case cases[] = {
      {R"(sdy.mesh @"a b" = <["x"=4]>
          %1 = "stablehlo.all_gather"(%0) {all_gather_dim = 0, replica_groups = #stablehlo.replica_group_mesh_axes<
              mesh = @"a b", axes = [#stablehlo.axis_ref<name = "x", sub_axis_info = (1)2>]>} : (tensor<2xf32>) -> tensor<4xf32>)",
       "replica_groups=mesh['x'=4] {'x':(1)2}"},
      {R"(%1:2 = stablehlo.custom_call @mhlo.topk(%0) {mhlo.attributes = {k = 2}, mhlo.version = 1} : (tensor<8xf32>) -> (tensor<2xf32>, tensor<2xi32>))",
       "topk(%parameter.0), k=2"},
      {R"(%c = stablehlo.constant dense<1> : tensor<1xi64>
          %1 = stablehlo.dynamic_pad %0, %z, %c, %c, %c : (tensor<2xf32>, tensor<f32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<5xf32>)",
       "padding=1_1_1"},
      {R"(%c = stablehlo.constant dense<4> : tensor<i32>
          %1 = stablehlo.set_dimension_size %0, %c, dim = 0 : (tensor<?xf32, #stablehlo.bounds<4>>, tensor<i32>) -> tensor<4xf32>)",
       "f32[4]{0} set-dimension-size("},
      {R"(%1 = stablehlo.get_tuple_element %0[1] : (tuple<tensor<i1>, tensor<ui1>>) -> tensor<i1>)",
       "index=1"},
      {R"(%0 = stablehlo.abs %0 : tensor<f32>
          %1 = stablehlo.abs %0 : tensor<i8>)",
       "s8[] parameter(1)"},

      {R"(%1 = "mhlo.transpose"(%0) {permutation = dense<[1, 0]> : tensor<2xi64>} : (tensor<2x3xf32>) -> tensor<3x2xf32>)",
       "dimensions={1,0}"},
      {R"(%1 = "stablehlo.slice"(%0) {start_indices = dense<0> : tensor<2xi64>, limit_indices = dense<2> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>} : (tensor<2x3xf32>) -> tensor<2x2xf32>)",
       "slice={[0:2], [0:2]}"},
      {R"(%1 = mhlo.abs %0 : tensor<?xf32, #mhlo.type_extensions<bounds = [4]>>)",
       "f32[<=4]{0} abs("},
      {R"(%1 = stablehlo.abs %0 {mhlo.sharding = "{devices=[2]0,1}"} : tensor<4xf32>)",
       "sharding={devices=[2]0,1}"},
      {R"(%1 = stablehlo.abs %0 {mhlo.sharding = "\08\03\1A\01\02\22\02\00\01"} : tensor<4xf32>)",
       "sharding={devices=[2]0,1}"},
      {R"(%1 = chlo.square %0 : tensor<f32> -> tensor<f32>)",
       "multiply(%parameter.0, %parameter.0)"},
      {R"(%1 = chlo.broadcast_add %0, %b : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>)",
       "broadcast(%parameter.1), dimensions={1}"},
      {R"(%1 = stablehlo.einsum %a, %b, config = "ij,jk->ki" : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<4x2xf32>)",
       "f32[2,4]{1,0} dot("},
      {R"(%1 = stablehlo.compare LT, %0, %0, TOTALORDER : (tensor<i8>, tensor<i8>) -> tensor<i1>)",
       "direction=LT\n"},
      {R"(%0 = stablehlo.constant dense<1.0> : tensor<100000x100000xf32>)",
       "f32[] constant(1)"},
      {R"(%0 = stablehlo.constant dense<"0x05"> : tensor<3xi1>)",
       "constant({1, 0, 1})"},
      {R"(%0 = stablehlo.constant dense_resource<__elided__> : tensor<2xf32>)",
       "constant({...})"},
      {R"(%0 = stablehlo.constant dense_resource<w> : tensor<2xi16>
          {-# dialect_resources: {builtin: {w: "0x020000000100FFFF"}} #-})",
       "constant({1, -1})"},
      {R"(%1 = stablehlo.abs %0 : tensor<f32> loc("jit(f)/abs"("a.py":3:4)))",
       R"(op_name="jit(f)/abs" source_file="a.py" source_line=3)"},
      {R"(func.func @main(%x: tensor<2x3xf32> {jax.arg_info = "w", jax.buffer_donor = true, mhlo.layout_mode = "{0,1}"}) { return })",
       "buffer_donor={ (0, {}) }, "
       "entry_computation_layout={(f32[2,3]{0,1})->()}"},
  };
  for (const auto& [text, expected] : cases)
    EXPECT_THAT(Outcome(text), AllOf(HasSubstr(expected), Not(HasSubstr("x:"))))
        << text;
}

TEST(Stablehlo, SaysWhatItCannotKeepAsItIs) {
  const Case cases[] = {
      {R"(%1 = stablehlo.abs %0 : tensor<f32> loc(#loc7))",
       "lacks the definitions of some locations"},
      {R"(%1 = sdy.sharding_constraint %0 <@mesh, [{"x"}]> : tensor<2xf32>)",
       "lacks the mesh 'mesh'"},
      {R"(%1 = sdy.all_gather [{"x"}] %0 out_sharding=<@mesh, [{}]> : tensor<2xf32>)",
       R"(custom_call_target="sdy.all_gather")"},
      {R"(%1 = stablehlo.custom_call @f() {backend_config = "kept", mhlo.backend_config = {a}} : () -> tensor<f32>)",
       R"(backend_config="kept")"},

      {R"(%1 = "vendor.op"(%0) {tile = 8 : i32} : (tensor<f32>) -> tensor<f32>)",
       R"(custom_call_target="vendor.op", backend_config={tile = 8 : i32})"},
      {R"(%1 = chlo.lgamma %0 : tensor<f32> -> tensor<f32>)",
       R"(custom_call_target="chlo.lgamma")"},
      {R"(%1 = call @f(%0) : (tensor<f32>) -> tensor<f32>)", "no body for 'f'"},
      {R"(%1 = stablehlo.abs %0 {mine = 1} : tensor<f32>)",
       "'mine' has no place in HLO"},
      {R"(%0 = stablehlo.constant dense_resource<w> : tensor<2xf32>)",
       "their values are unknown"},
  };
  for (const auto& [text, expected] : cases)
    EXPECT_THAT(Outcome(text),
                AllOf(HasSubstr(expected), HasSubstr(": warning: "),
                      Not(HasSubstr(": error: "))))
        << text;
}

TEST(Stablehlo, GivesOneErrorAtItsPlace) {
  const Case cases[] = {
      {"ML\xEFR\x01StableHLO_v1.0.0", "x:1:1: error: this is MLIR's bytecode"},
      {std::string("\x28\0\0\0ML\xEFR", 8),
       "x:1:1: error: this is MLIR's bytecode"},
      {"module {\n vhlo.func_v1 @main() {", "x:2:2: error: this is VHLO"},
      {"func.func @f(%x: tensor<!quant.uniform<i8:f32, 1.0>>)",
       "x:1:25: error: this is a quantized type"},
      {"func.func @f() {\n %1 = stablehlo.abs %0 : tensor<f32>",
       "x:2:21: error: '%0' is not defined"},
      {"func.func @f(%0: tensor<i8>) {\n %1 = stablehlo.abs %0 : tensor<f32>",
       "'%0' is s8[], but is written as f32[]"},
      {"func.func @f() {\n call @f() : () -> ()\n return }",
       "x:2:7: error: this call is recursive"},
      {"func.func @f() -> tensor<f32> {\n return }",
       "x:2:2: error: a function must end in a return"},
      {"%0 = stablehlo.constant dense<[1, 2]> : tensor<3xi8>",
       "expected 3 items"},
      {"%0 = stablehlo.constant dense<256> : tensor<i8>",
       "'256' is no value of s8"},
      {"%0 = arith.addf %a, %a : tensor<f32>", "--mlir-print-op-generic"},
      {"%0 = stablehlo.abs %a : tensor<3xi7>",
       "x:1:34: error: HLO has no type like this 'i7'"},
      {"#a = [1]\n%0 = stablehlo.abs %a {b = [#a]} : tensor<f32>",
       "an alias of a list"},
      {"module {" + Repeated("\"a.b\"() ({", 1000),
       "nested more than 100 deep"},
      {"module attributes {a = " + Repeated("[", 1000) + Repeated("]", 1000) +
           "}",
       "nested more than 100 deep"},
      {"func.func @f(%x: " + Repeated("tuple<", 1000),
       "nested more than 100 deep"},
      {"#loc = loc(" + Repeated("\"a\"(", 5000) + "\nmodule {}",
       "nested more than 1000 deep"},
  };
  for (const auto& [text, expected] : cases) {
    EXPECT_THAT(Outcome(text), HasSubstr(expected)) << text.substr(0, 80);
    EXPECT_EQ(Read(*Source::FromText(text)).diagnostics.error_count(), 1);
  }
}

TEST(Stablehlo, ARegionIsGivenWhatItCaptures) {
  const std::string outcome = Outcome(R"(
    func.func @main(%x: tensor<2xf32>, %n: tensor<i32>) -> tensor<2xf32> {
      %one = stablehlo.constant dense<1> : tensor<i32>
      %0:2 = stablehlo.while(%i = %one, %y = %x) : tensor<i32>, tensor<2xf32>
      cond {
        %p = stablehlo.compare LT, %i, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
        stablehlo.return %p : tensor<i1>
      } do {
        %j = stablehlo.add %i, %one : tensor<i32>
        %z = "stablehlo.case"(%i) ({ stablehlo.return %x : tensor<2xf32> }, { stablehlo.return %y : tensor<2xf32> }) : (tensor<i32>) -> tensor<2xf32>
        stablehlo.return %j, %z : tensor<i32>, tensor<2xf32>
      }
      return %0#1 : tensor<2xf32>
    })");
  EXPECT_THAT(outcome,
              AllOf(HasSubstr("(s32[], f32[2]{0}, f32[2]{0}, s32[]) while("),
                    Not(HasSubstr("x:"))));
}

TEST(Stablehlo, IsTheSameHoweverItWasSaved) {
  const std::string text = test::ReadFile("testdata/stablehlo/located.mlir");
  const std::string module = Outcome(text);
  const std::string forms[] = {
      "\xEF\xBB\xBF" + absl::StrReplaceAll(text, {{"\n", "\r\n"}}),
      "It prints:\n```mlir\n" + text + "```\nWhy?\n",
      "[pod 7] " + absl::StrReplaceAll(text, {{"\n", "\n[pod 7] "}}),
      "I0101 12:00:00.000000 77 main.py:3] Lowered: " + text,
      "'" + absl::StrReplaceAll(text, {{"\n", "\\n"}, {"'", "\\'"}}) + "'",
  };
  for (const std::string& form : forms)
    EXPECT_THAT(Outcome(form), ::testing::EndsWith(module))
        << form.substr(0, 60);
  EXPECT_EQ(Outcome(text + text), module + module);
}

TEST(Stablehlo, EachModuleHasItsOwnLocations) {
  const auto text = [](std::string_view name, std::string_view table) {
    return Cat("#loc9 = loc(\"x_", name, "\")\nmodule @", name, R"( {
      func.func @main(%x: tensor<f32> loc(#loc9)) -> tensor<f32> {
        %0 = stablehlo.abs %x : tensor<f32> loc(#loc1)
        return %0 : tensor<f32>
      }
    }
    )",
               table, "\n");
  };
  const ParseResult read = ParseStablehlo(
      *Source::FromText(text("a", "#loc1 = loc(\"first\")") +
                        text("b", "#loc1 = loc(\"second\")") + text("c", "")));
  std::string names;
  for (const Module& module : read.modules)
    names += Cat(module.entry().parameters()[0].op_name(), " ",
                 module.entry().root().op_name(), ";");
  EXPECT_EQ(names, "x_a first;x_b second;x_c ;");
}

TEST(Stablehlo, ATextThatLostItsStartGivesABound) {
  const std::string text = test::ReadFile("testdata/stablehlo/located.mlir");
  for (const size_t start :
       {text.find("func.func private"),
        text.rfind('\n', text.find("stablehlo.multiply"))}) {
    const ParseResult read = Read(*Source::FromText(text.substr(start)));
    ASSERT_TRUE(read.ok()) << read.diagnostics.ToString();
    EXPECT_TRUE(ComputeCost(read.modules[0]).total.is_lower_bound);
  }
}

TEST(Stablehlo, PartialKeepsWholeOperations) {
  const std::string text = test::ReadFile("testdata/stablehlo/products.mlir");
  const std::string cut = text.substr(0, text.find("dim_numbers"));
  EXPECT_THAT(Outcome(cut), HasSubstr("--partial"));
  EXPECT_THAT(Outcome(cut, {.partial = true}),
              AllOf(HasSubstr("cut short"), HasSubstr(" dot("),
                    Not(HasSubstr(": error: "))));
}

TEST(Stablehlo, HloThatHoldsMlirStaysHlo) {
  EXPECT_FALSE(IsStablehlo(
      R"(x = f32[] custom-call(), custom_call_target="t", backend_config="module { func.func @f() }")"));
  EXPECT_FALSE(IsStablehlo(
      "module @a {\n}\nHloModule b\nENTRY e { ROOT x = f32[] constant(0) }"));
}

}  // namespace
}  // namespace hlo::stablehlo_test
