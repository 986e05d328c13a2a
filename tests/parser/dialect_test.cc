#include <string>
#include <string_view>
#include <utility>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/hlo.h"
#include "hlo/testing/matchers.h"
#include "hlo/tests/support/module_text.h"

namespace hlo {
namespace {

using ::testing::HasSubstr;

ParseResult ReadBody(std::string_view body, bool strict = false) {
  return Parse(*Source::FromText(test::ModuleWith(body)), {.strict = strict});
}

// Reads `body` with one warning, which strict mode makes an error.
std::string Tolerated(std::string_view body) {
  const ParseResult result = ReadBody(body);
  EXPECT_EQ(result.diagnostics.size(), 1U)
      << body << result.diagnostics.ToString();
  EXPECT_FALSE(ReadBody(body, /*strict=*/true).ok()) << body;
  return result.ok() ? Print(result.modules[0], {.print_percent = false}) : "";
}

TEST(DialectTest, APlainEquivalentIsReadAsThat) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"token = token[] after-all() y = token[] after-all(token)",
       "token_ = token[] after-all() y = token[] after-all(token_)"},
      {"y = f32[4]invalid{} copy(x)", "y = f32[4] copy(x)"},
      {"y = f32[2,2]dense{0,1} reshape(x)", "y = f32[2,2]{0,1} reshape(x)"},
      {"y = f32[2] constant(f32[2] {1, 0})", "y = f32[2] constant({1, 0})"},
      {"y = (s8[1], f32[]) constant((s8[1], f32[]) (s8[1] {3}, 0.5))",
       "y = (s8[1], f32[]) constant(({3}, 0.5))"},
      {"y = pred[2,2] constant({{01}, {10}})",
       "y = pred[2,2] constant({{0,1}, {1,0}})"},
      {"y = pred[4] less-than(x, x) z = pred[4] not-equal-to(x, x)",
       "y = compare(x, x), direction=LT z = compare(x, x), direction=NE"},
      {"y = f32[4] cross-replica-sum(x), to_apply=sum",
       "y = f32[4] all-reduce(x), to_apply=sum"},
      {"y = f32[4] all-reduce(x), replica_group_ids={5,2,5}, to_apply=sum",
       "y = f32[4] all-reduce(x), replica_groups={{1},{0,2}}, to_apply=sum"},
      {"y = f32[4] all-reduce(x), all_reduce_id=3, to_apply=sum",
       "y = f32[4] all-reduce(x), channel_id=3, to_apply=sum"},
      {"y = f32[4] all-reduce(x), barrier=\"b\", to_apply=sum",
       "y = f32[4] all-reduce(x), to_apply=sum"},
      {"y = (f32[4], f32[4], u32[]) copy-start(x), "
       "is_cross_program_prefetch=false",
       "y = (f32[4], f32[4], u32[]) copy-start(x)"},
      {"y = token[] generate-token()", "y = token[] after-all()"},
      {"y = (f32[1], s32[1]) topk(x), k=1, to_apply=less",
       "y = (f32[1], s32[1]) topk(x), k=1, largest=false"},
      {"y = s32[4] iota()", "y = s32[4] iota(), iota_dimension=0"},
      {"y = f32[] custom-call(), custom_call_target=\"t\", opaque=\"o\"",
       "y = f32[] custom-call(), custom_call_target=\"t\", "
       "backend_config=\"o\""},
      {"s = ((f32[4]), f32[4]) reverse-start(x), dimensions={0} y = f32[4] "
       "reverse-done(s), dimensions={0}",
       "s = ((f32[4]), f32[4]) reverse-start(x), dimensions={0} y = f32[4] "
       "reverse-done(s)"},
      {"y = f32[4] copy(x), sharding={f32[2] devices=[2]0,1}",
       "y = f32[4] copy(x), sharding={devices=[2]0,1}"},
      {"y = f32[4] copy(x), frontend_attributes={k=v}",
       "y = f32[4] copy(x), frontend_attributes={k=\"v\"}"},
      {"y = f32[4] copy(x), metadata={preserve_layout=true}",
       "y = f32[4] copy(x)"},
      {"y = f32[4] copy(x), original_value={{\"o\"}}",
       "y = f32[4] copy(x), origin={{\"o\"}}"},
      {"y = f32[4] copy(x), outer_dimension_partitions={2,3}",
       R"(y = f32[4] copy(x), backend_config={"outer_dimension_partitions":["2","3"]})"},
      {"t = ((f32[4])) parameter(1) y = add(t#0#0, t#0#0)",
       "t = ((f32[4])) parameter(1) t_0 = get-tuple-element(t), index=0 "
       "t_0_0 = get-tuple-element(t_0), index=0 y = add(t_0_0, t_0_0)"},
  };
  for (const auto& [old, modern] : cases) {
    EXPECT_EQ(Tolerated(old),
              Print(ReadBody(modern, /*strict=*/true).modules.at(0),
                    {.print_percent = false}));
  }
}

TEST(DialectTest, WhatHasNoEquivalentIsKeptAsWritten) {
  for (const std::string_view line : {
           "y = f32[8,8]sparse{3} constant(f32[8,8]{[0, 4]: 1.5, [9, 1]: -2})",
           "y = s32[8]sparse{1} constant(s32[8]{2: 7})",
           "y = f32[4]{0:Q(1,(2))} copy(x)",
           "y = f32[4]{0} sort(x), dimensions={0}",
           "y = f32[4]{0} cross-replica-sum(x), replica_groups={{0,1}}",
           "y = () trace(x)",
           "y = f32[4]{0} fusion(x), kind=kTransposeDot, calls=same",
           "y = f32[] dot(x, x), lhs_contracting_dims={0}, "
           "rhs_contracting_dims={0}, "
           "operand_precision={packed_nibble,high}",
           "y = f32[4]{0} copy(x), operation_queue_id=1",
           "y = f32[4]{0} warp(x, x), grid=[2]0,1, how=mesh['a'=2] {'a'}, "
           "index=1",
           "y = f32[4]{0} copy(x), metadata={op_name=\"n\" cost={1, 2} "
           "hot=true}",
           "y = f32[] custom-call(), custom_call_target=\"t\", "
           "api_version=API_VERSION_UNSPECIFIED",
           "y = (f32[1]{0}, s32[1]{0}) topk(x), k=1, largest=true, "
           "is_stable=false",
           "y = f32[4]{0} collective-broadcast(x), replica_groups={}, "
           "has_dynamic_root=false",
           "y = f32[4]{0} collective-broadcast(x), "
           "replica_groups=maximal_mesh[device_id=1] {}",
           "y = f32[4]{0} copy(x), sharding={mesh['d'=2], [{}], "
           "unreduced=max{'d'}}",
           "y = f32[4]{0} copy(x), sharding={mesh['d'=2], unreduced=min}",
       }) {
    const ParseResult result = ReadBody(line);
    ASSERT_TRUE(result.ok()) << result.diagnostics.ToString();
    EXPECT_FALSE(result.diagnostics.empty()) << line;
    EXPECT_FALSE(ReadBody(line, /*strict=*/true).ok()) << line;
    EXPECT_THAT(Print(result.modules[0], {.print_percent = false}),
                HasSubstr(line));
    EXPECT_THAT(result.modules[0], RoundTrips());
  }
}

TEST(DialectTest, OnlyStrictModeDropsDimensionLevels) {
  constexpr std::string_view kBody = "y = f32[4]{0:D(C+~)} copy(x)";
  EXPECT_THAT(Print(ReadBody(kBody).modules.at(0)),
              HasSubstr("{0:D(C+~)} copy"));
  EXPECT_THAT(Print(ReadBody(kBody, true).modules.at(0)),
              HasSubstr("{0} copy"));
}

TEST(DialectTest, NamesInUnknownTextFollowTheirTargets) {
  // `a` is taken, and nothing but the unknown text orders `y` after it.
  EXPECT_THAT(
      Tolerated("a = f32[] constant(1) y = f32[4] copy(x), after={%a, sum} "
                "z = f32[] negate(a)"),
      HasSubstr("  a.1 = f32[] constant(1)\n"
                "  x = f32[4]{0} parameter(0)\n"
                "  y = f32[4]{0} copy(x), after={%a.1, sum}\n"));
}

TEST(DialectTest, TheHeaderKeepsWhatItDoesNotKnow) {
  const std::string header =
      R"(debug_attributes={ {"x"}:({log_mode=default}) }, vendor=acme)";
  EXPECT_THAT(Print(*ParseModule("HloModule m, " + header +
                                 " ENTRY e { c = s8[] constant(0) }")),
              HasSubstr(header + "\n"));
}

TEST(SavedFormTest, LineEndsAndSpacesChangeNothing) {
  const std::string clean =
      "HloModule m\nENTRY e {\n  c = s8[] constant(0), "
      "backend_config={\n}\n}\n";
  const std::string saved =
      "\ufeffHloModule m\r\nENTRY e {\r\n\u00a0\tc = s8[] constant(0), "
      "backend_config={\r\n}\r\n}";
  EXPECT_EQ(Print(*ParseModule(saved)), Print(*ParseModule(clean)));
  EXPECT_FALSE(ParseModule(saved, {.strict = true}).ok());
}

TEST(SavedFormTest, AFileMayHoldSeveralModules) {
  const std::string entry = "ENTRY e { c = s8[] constant(0) }\n";
  const Source source = *Source::FromText(
      "HloModule a\n" + entry + "HloModule b\n" + entry + "// -----\n" + entry);
  const ParseResult result = Parse(source);
  ASSERT_EQ(result.modules.size(), 3U) << result.diagnostics.ToString();
  EXPECT_EQ(result.modules[2].entry().root().source_position().value().line,
            6U);
  EXPECT_FALSE(Parse(source, {.strict = true}).ok());
  EXPECT_FALSE(ParseModule(source.text()).ok());
}

TEST(DialectTest, SugarTakesNoSecondCallee) {
  EXPECT_THAT(Tolerated("s = ((f32[4]), f32[4]) negate-start(x), calls=same"),
              HasSubstr("negate-start(x)\n"));
}

}  // namespace
}  // namespace hlo
