// What each rule must be quiet about, and the rules that need a TPU or a GPU.
// tests/python/test_advice.py runs the others on JAX's own dumps.

#include <string>
#include <string_view>

#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/base/strings.h"
#include "hlo/hlo.h"
#include "hlo/ir/module.h"

namespace hlo::lint_test {
namespace {

using internal::Cat;
using ::testing::HasSubstr;

// Returns a line for each finding of one rule, after each `from` is replaced.
std::string Found(const char* code, std::string_view text,
                  std::string_view from = "\t", std::string_view to = "") {
  const Module module =
      ParseModule(
          absl::StrReplaceAll(internal::ToAbsl(text),
                              {{internal::ToAbsl(from), internal::ToAbsl(to)}}))
          .value();
  std::string lines;
  for (const Finding& finding : Lint(module, {.select = {code}}).findings)
    lines += Cat(finding.AtStake(), ": ", finding.message, "\n");
  return lines;
}

TEST(Lint, Padding) {
  constexpr std::string_view kText = R"(HloModule m, is_scheduled=true
    ENTRY e {
      x = f32[1048576,3]{1,0:T(8,128)} parameter(0)
      ROOT y = f32[1048576,3]{1,0:T(8,128)} add(x, x)
    })";
  EXPECT_EQ(
      Found("padding", kText),
      "1000.0 MiB held: tiles pad f32[1048576,3] from 12.0 MiB to 512.0 MiB\n");
  EXPECT_EQ(Found("padding", kText, "[1048576,3]{1,0:T(8,128)}",
                  "[3,1048576]{1,0:T(4,128)}"),
            "");
}

TEST(Lint, ExposedCollective) {
  constexpr std::string_view kText =
      R"(HloModule m, is_scheduled=true, num_partitions=2
    ENTRY e {
      x = f32[16384,16384] parameter(0)
      w = f32[4096,8192] parameter(1)
      start = (f32[4096,8192], f32[8192,8192]) all-gather-start(w), dimensions={0}, replica_groups={{0,1}}
      y = f32[16384,16384] bitcast(x)
      done = f32[8192,8192] all-gather-done(start)
      ROOT t = tuple(y, done)
    })";
  EXPECT_THAT(Found("exposed-collective", kText),
              HasSubstr(">= 128.0 MiB sent"));
  EXPECT_EQ(
      Found("exposed-collective", kText, "bitcast(x)",
            "dot(x, x), lhs_contracting_dims={1}, rhs_contracting_dims={0}"),
      "");
}

TEST(Lint, AGatherThatIsSlicedByACounterIsNoResharding) {
  constexpr std::string_view kText =
      R"(HloModule m, is_scheduled=true, num_partitions=2
    ENTRY e {
      x = f32[1048576] parameter(0)
      i = u32[] partition-id()
      all = f32[2097152] all-gather(x), dimensions={0}, replica_groups={{0,1}}
      ROOT part = f32[1024] dynamic-slice(all, i), dynamic_slice_sizes={1024}
    })";
  EXPECT_THAT(Found("gathered-to-reshard", kText), HasSubstr("4.0 MiB sent"));
  EXPECT_EQ(
      Found("gathered-to-reshard", kText, "partition-id()", "parameter(1)"),
      "");
}

TEST(Lint, ACastAGradientOrTheCompilersWideningIsNoUpcast) {
  constexpr std::string_view kText = R"hlo(HloModule m
    ENTRY e {
      x = f32[1024,1024] parameter(0)
      w = bf16[1024,1024] parameter(1)
      wide = f32[1024,1024] convert(w), metadata={op_name="f/dot_general" }
      ROOT y = dot(x, wide), lhs_contracting_dims={1}, rhs_contracting_dims={0}, metadata={op_name="f/dot_general"}
    })hlo";
  EXPECT_EQ(Found("upcast-product", kText),
            "2.15 G FLOPs: f32 times bf16 is done in f32\n");
  EXPECT_EQ(Found("upcast-product", kText, "dot_general\" ",
                  "convert_element_type\""),
            "");
  EXPECT_EQ(Found("upcast-product", kText, "f/", "transpose(f)/"), "");
  EXPECT_EQ(Found("upcast-product", kText, "HloModule m",
                  "HloModule m, is_scheduled=true"),
            "");
}

TEST(Lint, ACallbackUnderABranchIsNotOnEveryTrip) {
  constexpr std::string_view kText = R"(
    log { p = pred[] parameter(0)
          ROOT c = pred[] custom-call(p), custom_call_target="xla_ffi_python_cpu_callback" }
    same { ROOT p = pred[] parameter(0) }
    body { p = pred[] parameter(0)
           ROOT c = pred[] call(p), to_apply=log }
    ENTRY e { p = pred[] parameter(0)
              ROOT w = pred[] while(p), condition=same, body=body })";
  EXPECT_THAT(Found("callback-in-loop", kText), HasSubstr(">= 1 round trips"));
  EXPECT_EQ(
      Found(
          "callback-in-loop", kText, "call(p), to_apply=log",
          "conditional(p, p, p), true_computation=log, false_computation=same"),
      "");
}

TEST(Lint, OnlyRepeatsInARowAreAnUnrolledLoop) {
  std::string text =
      "ENTRY e {\n w = f32[4,4] parameter(0)\n x0 = f32[4,4] parameter(1)\n";
  for (int i = 0; i < 150; ++i) {
    text += Cat("y", i, " = dot(w, /**/x", i,
                "), lhs_contracting_dims={1}, rhs_contracting_dims={0}, "
                "metadata={op_name=\"layer_",
                i, "/dot\"}\n", "x", i + 1, " = tanh(y", i, ")\n");
  }
  text += "}";
  EXPECT_THAT(Found("unrolled-loop", text), HasSubstr("150 like steps"));
  EXPECT_EQ(Found("unrolled-loop", text, "layer_", "while/body/layer_"), "");
  EXPECT_EQ(Found("unrolled-loop",
                  absl::StrReplaceAll(
                      text, {{"/**/", "w/*"}, {"), lhs", "*/), lhs"}})),
            "");
}

TEST(Lint, OnlyAnArgumentThatIsUpdatedIsToBeDonated) {
  constexpr std::string_view kText = R"(HloModule m, is_scheduled=true
    ENTRY e { w = f32[1024,1024] parameter(0)
              total = f32[1024,1024] parameter(1)
              row = f32[1,1024] slice(w), slice={[0:1], [0:1024]}
              zero = s32[] constant(0)
              c = f32[1024,1024] copy(total)
              ROOT y = f32[1024,1024] dynamic-update-slice(c, row, zero, zero) })";
  EXPECT_THAT(Found("missed-donation", kText),
              HasSubstr("4.0 MiB held: donating total would"));
  EXPECT_EQ(Found("missed-donation", kText, "copy(total)",
                  "reverse(total), dimensions={0}"),
            "");
}

TEST(Lint, ALargeArgumentOnEveryDevice) {
  constexpr std::string_view kText =
      R"(HloModule m, is_scheduled=true, num_partitions=4
    ENTRY e { ROOT x = f32[4096,4096] parameter(0), sharding={replicated} })";
  EXPECT_EQ(Found("replicated-work", kText),
            "48.0 MiB held: each of 4 devices holds all of x\n");
  EXPECT_EQ(
      Found("replicated-work", kText, "{replicated}", "{devices=[4,1]<=[4]}"),
      "");
}

TEST(Lint, WhatTheCompilerFoldedIsNoCapturedConstant) {
  constexpr std::string_view kText = R"(HloModule m, is_scheduled=true
    ENTRY e { c = f32[1024,1024] constant({...})
              ROOT y = negate(c) })";
  EXPECT_THAT(Found("large-constant", kText), HasSubstr("4.0 MiB held"));
  EXPECT_EQ(Found("large-constant", kText, "...})",
                  "...}), metadata={op_name=\"f/mul\"}"),
            "");
}

}  // namespace
}  // namespace hlo::lint_test
