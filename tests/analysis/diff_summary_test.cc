#include <algorithm>
#include <string>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/hlo.h"

namespace hlo {
namespace {

using absl::StrCat;

// Parameter `i` has `size_of(i)` elements.
template <typename SizeOf>
Module WithParameters(int count, SizeOf size_of, const std::string& last = "") {
  std::string text = "e {\n";
  for (int i = 0; i < count; ++i) {
    absl::StrAppend(&text, "p", i, " = f32[", size_of(i), "] parameter(", i,
                    ")\n");
  }
  return *ParseModule(StrCat(text, last, "ROOT c = f32[] constant(0)\n}"));
}

TEST(DiffSummaryTest, CountsLikeChangesTogether) {
  const Module before = WithParameters(5, [](int i) { return i == 0 ? 1 : 2; });
  const Module after =
      WithParameters(5, [](int) { return 4; }, "a = abs(p0)\nb = abs(p1)\n");
  const DiffSummary summary = Summarize(Diff(before, after));
  EXPECT_EQ(summary.ToString(), R"(2 instructions added, 0 removed, 5 changed
  count  example      change
      4  %p1, line 3  ~ shape: f32[2]{0} -> f32[4]{0}
      2  %a, line 7   + abs f32[4]
      1  %p0, line 2  ~ shape: f32[1]{0} -> f32[4]{0}
)");
  EXPECT_THAT(
      summary.ToJson(),
      testing::HasSubstr(
          R"({"kind":"added","field":"abs","before":null,"after":"f32[4]","count":2,"example":"a","line":7})"));
  EXPECT_TRUE(Summarize(Diff(before, before)).empty());
}

TEST(DiffSummaryTest, FitsOnTwoScreensAndLosesNoCount) {
  const Module before = WithParameters(500, [](int i) { return i; });
  const Module after = WithParameters(500, [](int i) { return i + 1000; });
  const DiffSummary summary = Summarize(Diff(before, after));
  EXPECT_EQ(summary.groups.size(), 500);
  EXPECT_EQ(std::ranges::count(summary.ToString(), '\n'), 33);
  EXPECT_THAT(
      summary.ToString(),
      testing::ContainsRegex("470  %p30, line 32 +~ shape, in 470 more ways"));
}

}  // namespace
}  // namespace hlo
