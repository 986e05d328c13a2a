// Tests of HLO that a tool writes:
//
//   bazel test //examples:round_trip_test

#include "hlo/testing/matchers.h"

namespace {

constexpr char kScale[] = R"(
HloModule scale

ENTRY main {
  x = f32[8] parameter(0)
  two = f32[] constant(2)
  twos = f32[8] broadcast(two), dimensions={}
  ROOT scaled = f32[8] multiply(x, twos)
})";

TEST(Scale, IsValidAndSurvivesPrinting) {
  EXPECT_THAT(kScale, hlo::IsValidHlo());
  EXPECT_THAT(kScale, hlo::RoundTrips());
}

TEST(Scale, IsTheSameGraphUnderOtherNames) {
  EXPECT_THAT(kScale, hlo::IsEquivalentHlo(R"(
    ENTRY e {
      c = f32[] constant(2)
      b = f32[8] broadcast(c), dimensions={}
      p = f32[8] parameter(0)
      ROOT m = multiply(p, b)
    })"));
}

TEST(Scale, NeedsItsOperands) {
  EXPECT_THAT("ENTRY main { ROOT scaled = f32[8] multiply(x, twos) }",
              hlo::FailsWith(hlo::DiagnosticCode::kUndefinedName));
}

}  // namespace
