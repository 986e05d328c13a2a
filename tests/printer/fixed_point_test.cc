#include <string>
#include <string_view>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/base/strings.h"
#include "hlo/hlo.h"

namespace hlo {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;

std::string PrintedOnceAndForAll(std::string_view text) {
  std::string once = Print(ParseModule(text).value());
  EXPECT_EQ(Print(ParseModule(once).value()), once);
  return once;
}

TEST(FixedPointTest, CalleesFollowThePrintedCalls) {
  EXPECT_THAT(PrintedOnceAndForAll(R"(
early { ROOT a = f32[] constant(1) }
late { ROOT b = f32[] constant(2) }
ENTRY main {
  x = f32[] call(), to_apply=early
  y = f32[] call(), to_apply=late
  ROOT z = f32[] subtract(y, x)
})"),
              ContainsRegex("%late .*%early .*%main "));
}

TEST(FixedPointTest, FramesFollowThePrintedInstructions) {
  constexpr std::string_view kText = R"(HloModule m
FileNames
1 "x.py"
2 "y.py"
FunctionNames
1 "f"
FileLocations
1 {file_name_id=1 function_name_id=1 line=1 end_line=1 column=1 end_column=1}
2 {file_name_id=2 function_name_id=1 line=1 end_line=1 column=1 end_column=1}
StackFrames
1 {file_location_id=1 parent_frame_id=1}
2 {file_location_id=2 parent_frame_id=1}
ENTRY main {
  x = f32[] constant(1), metadata={stack_frame_id=1}
  y = f32[] constant(2), metadata={stack_frame_id=2}
  ROOT z = f32[] subtract(y, x)
})";
  const std::string printed = PrintedOnceAndForAll(kText);
  EXPECT_THAT(printed, HasSubstr("1 \"y.py\"\n2 \"x.py\""));
  EXPECT_THAT(printed, HasSubstr("constant(2), metadata={stack_frame_id=1}"));
  EXPECT_THAT(Print(ParseModule(kText).value(), PrintOptions::Xla()),
              HasSubstr("1 \"x.py\"\n2 \"y.py\""));
}

// The answers are XLA's.
TEST(FixedPointTest, ANumberIsTakenHoweverItIsSpelt) {
  const std::string stem = "a_stem_that_is_over_thirty_two_bytes";
  const std::string cases[][3] = {
      {"a.0", "a", "a.1"},    {"a", "a.0", "a.1"},
      {"a.1", "a.01", "a.0"}, {"a.1", "a.1.0", "a.1.0"},
      {"a.2", "a.2", "a.0"},  {stem + ".0", stem, stem + ".1"}};
  for (const auto& [first, second, printed] : cases) {
    EXPECT_THAT(
        PrintedOnceAndForAll(internal::Cat("f { ", first,
                                           " = f32[] parameter(0) } ENTRY e { ",
                                           second, " = f32[] parameter(0) }")),
        HasSubstr(internal::Cat("-> f32[] {\n  ROOT %", printed, " = ")));
  }
}

TEST(FixedPointTest, NamesAvoidThoseThatSugarWillMake) {
  EXPECT_THAT(PrintedOnceAndForAll(R"(
async_wrapped.7 { async_param.7 = f32[] parameter(0) ROOT negate.7 = f32[] negate(async_param.7) }
ENTRY async_wrapped {
  async_param = f32[] parameter(0)
  start = ((f32[]), f32[], s32[]) async-start(async_param), calls=async_wrapped.7
  ROOT negate = f32[] async-done(start)
})"),
              HasSubstr("ROOT %negate.1 = f32[] negate-done(%start)"));
}

}  // namespace

}  // namespace hlo
