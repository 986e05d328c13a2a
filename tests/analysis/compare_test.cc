#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/base/strings.h"
#include "hlo/hlo.h"
#include "hlo/ir/module.h"
#include "hlo/report/amount.h"

namespace hlo::compare_test {
namespace {

using internal::Cat;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

// Each of `lines` is the number of a line of Python, and the size of its
// product.
ModuleFigures FiguresWith(const std::vector<std::pair<int, int>>& lines,
                          std::string_view more = "") {
  std::string text = "HloModule m\nENTRY e {\n";
  for (const auto& [line, size] : lines) {
    text += Cat("x", line, " = f32[", size, ",", size,
                "] iota(), iota_dimension=0\n", "y", line, " = dot(x", line,
                ", x", line,
                "), lhs_contracting_dims={1}, rhs_contracting_dims={0}, "
                "metadata={source_file=\"/home/me/app/net.py\" source_line=",
                line, "}\n");
  }
  return FiguresOf(ParseModule(Cat(text, more, "}")).value());
}

constexpr std::string_view kUnknownKernel =
    "k = f32[] custom-call(), custom_call_target=\"mine\"";

std::vector<std::string> Excesses(const Comparison& comparison,
                                  std::string_view limits) {
  return FindExcesses(comparison, ParseGrowthLimits(limits).value());
}

TEST(Compare, LinesThatOnlyShiftedPairUp) {
  const std::string text =
      ReportOf({FiguresWith({{3, 8}, {4, 16}, {5, 32}}),
                FiguresWith({{4, 8}, {5, 4}, {6, 16}, {7, 64}})})
          .ToString();
  EXPECT_THAT(text, HasSubstr("app/net.py:7 (was 5)"));
  EXPECT_THAT(text, HasSubstr("new  bytes-accessed  app/net.py:5\n"));
  EXPECT_THAT(text, Not(HasSubstr("net.py:4")));
  EXPECT_THAT(text, Not(HasSubstr("net.py:6")));
}

TEST(Compare, ALimitIsAPercentageOrAnAmount) {
  const Comparison grown = {FiguresWith({{1, 10}}), FiguresWith({{1, 20}})};
  EXPECT_THAT(Excesses(grown, "flops:700%,flops:14000,instructions:0"),
              IsEmpty());
  EXPECT_THAT(Excesses(grown, "flops:699%"),
              ElementsAre("flops went from 2.00 k to 16.0 k (+700.0%), which "
                          "is above the limit of +699%"));
  EXPECT_THAT(Excesses({grown.after, grown.before}, "flops:0"), IsEmpty());
  EXPECT_FALSE(CheckLimitsApply({grown}, *ParseGrowthLimits("time:5%")).ok());
  for (const char* wrong :
       {"", "flops", "flop:1", "flops:-1", "flops:nan", "flops:1G",
        "memory:1iB", "memory:GB", "memory:-1KiB"})
    EXPECT_FALSE(ParseGrowthLimits(wrong).ok()) << wrong;
}

TEST(Compare, ALimitOnBytesIsWrittenAsAnySize) {
  const auto most = [](const char* text) {
    return ParseGrowthLimits(text)->front().most;
  };
  EXPECT_EQ(most("memory:16MiB"), 16 << 20);
  EXPECT_EQ(most("memory:1.5 GB"), 1.5e9);
  EXPECT_EQ(most("bytes-sent:2k"), 2048);
}

TEST(Compare, ABoundIsNeverTakenAsExact) {
  const ModuleFigures exact = FiguresWith({{1, 10}});
  const ModuleFigures bound = FiguresWith({{1, 10}}, kUnknownKernel);
  const ModuleFigures larger = FiguresWith({{1, 20}}, kUnknownKernel);
  EXPECT_THAT(ReportOf({bound, larger}).ToString(),
              ::testing::ContainsRegex(">= 2.00 k +>= 16.0 k +\\? +flops"));
  EXPECT_THAT(ReportOf({exact, larger}).ToString(),
              HasSubstr(">= +700.0%  flops"));
  EXPECT_THAT(Excesses({bound, bound}, "flops:0"), IsEmpty());
  EXPECT_THAT(Excesses({bound, larger}, "flops:0"),
              ElementsAre(HasSubstr("may be above")));
  EXPECT_THAT(Excesses({exact, bound}, "flops:0"),
              ElementsAre(HasSubstr("may be above")));
}

TEST(Baseline, ReadsBackAndNamesNoHome) {
  ModuleFigures figures = FiguresWith({{1, 10}, {2, 20}}, kUnknownKernel);
  figures.allocated_bytes = 7;
  const std::string text = PrintBaseline({figures});
  EXPECT_THAT(text, Not(HasSubstr("home")));
  EXPECT_TRUE(IsBaseline(R"({"modules": [], "hlotext_baseline": 1})"));
  EXPECT_TRUE(ParseBaseline(text).value() == std::vector{figures});
  for (size_t size = 0; size + 1 < text.size(); size += 7)
    EXPECT_FALSE(ParseBaseline(text.substr(0, size)).ok());
}

// This text must never change, as users have committed its like.
TEST(Baseline, VersionOneIsRead) {
  const std::vector<ModuleFigures> modules =
      ParseBaseline(R"({"hlotext_baseline":1,"modules":[
    {"totals":{"module":"m","fingerprint":"","is_scheduled":true,"awaits_partitioning":false,"allocated_bytes":null,"flops":2000,"lower_bounds":["flops"]},
     "lines":[{"file":"app/net.py","function":"","line":1,"work":52820,"flops":2000}]}]})")
          .value();
  EXPECT_EQ(modules.at(0).totals[Figure::kFlops], Amount::AtLeast(2000));
  EXPECT_EQ(modules[0].lines.at(0).work,
            FiguresWith({{1, 10}}).lines.at(0).work);
  EXPECT_THAT(
      std::string(
          ParseBaseline(R"({"hlotext_baseline":2})").status().message()),
      HasSubstr("later release"));
}

TEST(Diff, CountsNamesOnRequest) {
  const auto with_callee = [](std::string_view name) {
    return ParseModule(Cat("HloModule m\n", name, " { ROOT ", name,
                           "_p = f32[] parameter(0) }\nENTRY e { x = f32[] "
                           "parameter(0)\n ROOT y = call(x), to_apply=",
                           name, " }"))
        .value();
  };
  const Module before = with_callee("f");
  const Module after = with_callee("g");
  EXPECT_TRUE(Diff(before, after).empty());
  EXPECT_TRUE(Diff(before, before, {.compare_names = true}).empty());
  EXPECT_THAT(Diff(before, after, {.compare_names = true}).ToString(),
              ::testing::AllOf(HasSubstr("name: %f -> %g"),
                               HasSubstr("name: %f_p -> %g_p")));
}

}  // namespace
}  // namespace hlo::compare_test
