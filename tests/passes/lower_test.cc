#include "hlo/passes/lower.h"

#include <string>
#include <string_view>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/hlo.h"
#include "hlo/testing/matchers.h"
#include "hlo/tests/support/module_text.h"

namespace hlo::lower_test {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

Module Lowered(std::string_view text) {
  Module lowered = LowerForRun(ParseModule(text).value()).value();
  EXPECT_THAT(lowered, IsValidHlo());
  return lowered;
}

TEST(LowerForRun, InlinesNestedFusionsAndWaitsForNothing) {
  const Module lowered = Lowered(R"(HloModule m, is_scheduled=true
inner { a = f32[4] parameter(0) b = f32[4] negate(a) }
outer { c = f32[4] parameter(0) d = f32[4] fusion(c), kind=kLoop, calls=inner }
ENTRY main {
  x = f32[4]{0:T(128)} parameter(0)
  copying = (f32[4], f32[4], u32[]) copy-start(x)
  copied = f32[4] copy-done(copying)
  fused = f32[4] fusion(copied), kind=kLoop, calls=outer
  start = ((f32[4]), f32[4]) abs-start(fused)
  done = f32[4] abs-done(start)
})");
  EXPECT_THAT(lowered, MatchesHlo("call(negate(parameter(0)))"));
  EXPECT_EQ(lowered.entry().instructions().size(), 3);
  EXPECT_THAT(
      Print(lowered),
      HasSubstr("m, entry_computation_layout={(f32[4]{0})->f32[4]{0}}"));
  EXPECT_THAT(Print(lowered), Not(HasSubstr("is_scheduled")));
}

TEST(LowerForRun, SpellsOutABitcastByItsLayouts) {
  EXPECT_THAT(
      Lowered(
          "e { x = f32[2,3]{0,1} parameter(0) y = s32[6,1]{0,1} bitcast(x) }"),
      MatchesHlo(
          "s32[6,1] transpose(s32[1,6] reshape(s32[6] "
          "bitcast-convert(reshape(f32[3,2] transpose(parameter(0))))))"));
}

TEST(LowerForRun, RefusesABitcastThatChangesTheSize) {
  const Module module =
      ParseModule(test::ModuleWith("y = u8[15] bitcast(x)")).value();
  EXPECT_EQ(LowerForRun(module).status().message(),
            "jaxlib cannot run 'y', a bitcast from f32[4]{0} to u8[15]{0}");
}

}  // namespace
}  // namespace hlo::lower_test
