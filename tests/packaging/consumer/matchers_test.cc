// A user's test, which needs the matchers and GoogleTest.

#include "hlo/testing/matchers.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace {

TEST(MatchersTest, AcceptsAModuleThatRoundTrips) {
  EXPECT_THAT("HloModule m ENTRY main { ROOT x = f32[2] parameter(0) }",
              hlo::RoundTrips());
}

}  // namespace
