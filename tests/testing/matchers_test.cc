#include "hlo/testing/matchers.h"

#include <string>
#include <string_view>

#include "gtest/gtest-spi.h"
#include "hlo/hlo.h"

namespace hlo {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr char kValid[] =
    "ENTRY e { x = f32[2] parameter(0) y = f32[2] negate(x) }";
constexpr char kMisshapen[] =
    "ENTRY e { x = f32[2] parameter(0) y = f32[3] negate(x) }";
constexpr char kUndefined[] = "ENTRY e { y = f32[2] negate(x) }";

std::string WhyNot(std::string_view text, const HloMatcher& matcher) {
  testing::StringMatchResultListener listener;
  EXPECT_FALSE(testing::ExplainMatchResult(matcher, text, &listener));
  return listener.str();
}

TEST(Matchers, TakeAnyStringOrAModule) {
  const auto all = AllOf(RoundTrips(), IsValidHlo(), IsEquivalentHlo(kValid),
                         Not(FailsWith("syntax")));
  EXPECT_THAT(kValid, all);
  EXPECT_THAT(std::string(kValid), all);
  EXPECT_THAT(std::string_view(kValid), all);
  EXPECT_THAT(ParseModule(kValid).value(), all);
}

TEST(Matchers, ShowWhyTextDoesNotParse) {
  for (const HloMatcher& matcher :
       {RoundTrips(), RoundTripsExactly(), IsValidHlo(),
        IsEquivalentHlo(kValid), FailsWith("syntax")}) {
    EXPECT_THAT(WhyNot(kUndefined, matcher), HasSubstr(":1:29: error"));
  }
}

TEST(MatchesHlo, TakesAnInstructionOrWhatHasARoot) {
  const Module module = ParseModule(kValid).value();
  const auto negation =
      AllOf(MatchesHlo("negate(parameter(0))"), Not(MatchesHlo("parameter()")));
  EXPECT_THAT(kValid, negation);
  EXPECT_THAT(module, negation);
  EXPECT_THAT(module.entry(), negation);
  EXPECT_THAT(module.entry().root(), negation);
  EXPECT_THAT(module.entry().parameters(),
              testing::ElementsAre(MatchesHlo("f32[_] x")));
  EXPECT_THAT(module, ContainsHlo("parameter()"));
  EXPECT_THAT(kValid, Not(ContainsHlo("abs(_)")));
}

TEST(MatchesHlo, SaysWhichPartDoesNotMatchAndWhatStandsThere) {
  const Module module = ParseModule(kValid).value();
  EXPECT_THAT(WhyNot(kValid, MatchesHlo("negate(constant())")),
              HasSubstr("`constant()` does not match 'x', as its opcode is "
                        "parameter:\n  %x = f32[2]{0} parameter(0)"));
  EXPECT_NONFATAL_FAILURE(
      EXPECT_THAT(module.entry().root(), MatchesHlo("negate(s32[_] _)")),
      "its shape is f32[2]{0}");
}

TEST(MatchesHlo, FailsOnABadPatternEvenIfNegated) {
  EXPECT_NONFATAL_FAILURE(EXPECT_THAT(kValid, Not(MatchesHlo("negat(_)"))),
                          "did you mean 'negate'?");
  EXPECT_NONFATAL_FAILURE(EXPECT_THAT(kValid, Not(ContainsHlo("negat(_)"))),
                          "did you mean 'negate'?");
}

TEST(RoundTrips, DoesNotNeedAValidModuleOrTodaysDialect) {
  EXPECT_THAT(kMisshapen, RoundTrips());
  constexpr char kNewer[] = "ENTRY e { x = f32[] new-op() }";
  EXPECT_THAT(kNewer, RoundTrips());
  EXPECT_THAT(kNewer, Not(RoundTrips({.strict = true})));
  EXPECT_THAT(kNewer, FailsWith("unknown-opcode"));
}

TEST(RoundTripsExactly, ShowsTheLinesThatChange) {
  std::string text = Print(ParseModule(kValid).value());
  EXPECT_THAT("\n" + text, RoundTripsExactly());
  text.erase(text.find("%x)"), 1);
  EXPECT_EQ(WhyNot(text, RoundTripsExactly()),
            "which prints differently:\n"
            "@@ line 5 @@\n"
            "-  ROOT %y = f32[2]{0} negate(x)\n"
            "+  ROOT %y = f32[2]{0} negate(%x)\n");
}

TEST(IsValidHlo, ShowsTheVerifiersError) {
  EXPECT_THAT(WhyNot(kMisshapen, IsValidHlo()), HasSubstr("f32[3]"));
  EXPECT_THAT(ParseModule(kMisshapen).value(), Not(IsValidHlo()));
}

TEST(IsEquivalentHlo, ShowsADiff) {
  EXPECT_THAT(WhyNot(kMisshapen, IsEquivalentHlo(ParseModule(kValid).value())),
              AllOf(HasSubstr("f32[2]"), HasSubstr("f32[3]")));
}

TEST(IsEquivalentHlo, FailsEvenIfNegatedWhenTheExpectedTextIsBroken) {
  EXPECT_NONFATAL_FAILURE(EXPECT_THAT(kValid, Not(IsEquivalentHlo(kUndefined))),
                          "does not parse");
}

TEST(FailsWith, NeedsAnErrorWithThatCode) {
  EXPECT_THAT(kUndefined, FailsWith(DiagnosticCode::kUndefinedName));
  const Diagnostics errors = Verify(ParseModule(kMisshapen).value());
  EXPECT_THAT(kMisshapen, FailsWith(errors[0].code));
  EXPECT_EQ(WhyNot(kValid, FailsWith("syntax")), "which has no diagnostics");
}

}  // namespace
}  // namespace hlo
