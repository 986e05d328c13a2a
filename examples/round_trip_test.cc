// Tests of HLO that a tool writes:
//
//   bazel test //examples:round_trip_test

#include <string>

#include "hlo/hlo.h"
#include "hlo/testing/matchers.h"

namespace {

constexpr char kScale[] = R"(
HloModule scale

ENTRY main {
  x = f32[8] parameter(0)
  // Doubles it.
  two = f32[] constant(2)
  twos = f32[8] broadcast(two), dimensions={}
  ROOT scaled = f32[8] multiply(x, twos)
})";

TEST(Scale, IsValidAndSurvivesPrinting) {
  EXPECT_THAT(kScale, hlo::IsValidHlo());
  EXPECT_THAT(kScale, hlo::RoundTrips());
}

TEST(Scale, MultipliesByABroadcast) {
  const hlo::Module module = hlo::ParseModule(kScale).value();
  const hlo::Instruction factor = module.entry().root().operands()[1];
  EXPECT_EQ(factor.opcode(), hlo::Opcode::kBroadcast);
  EXPECT_THAT(hlo::Print(module), hlo::RoundTrips());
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

TEST(Scale, BecomesASumAndKeepsItsText) {
  auto [module, map] = hlo::ParseModuleWithMap(kScale).value();
  const hlo::Instruction product = module.entry().root();
  ASSERT_THAT(product, hlo::MatchesHlo("multiply(_, broadcast(constant(2)))"));
  const hlo::Instruction x = product.operands()[0];
  EXPECT_EQ(map.UsesOf(x).size(), 1);

  hlo::Editor editor(module);
  const hlo::Instruction sum =
      editor.AddInstruction(module.entry(), hlo::Opcode::kAdd, {x, x}).value();
  ASSERT_TRUE(editor.Replace(product, sum).ok());
  editor.RemoveDeadCode();

  const std::string text = hlo::PrintMinimal(module, map).value();
  EXPECT_THAT(text, hlo::MatchesHlo("add(x, x)"));
  EXPECT_THAT(text, testing::HasSubstr(
                        "  // Doubles it.\n  ROOT add = f32[8] add(x, x)\n"));
}

TEST(Scale, NeedsItsOperands) {
  EXPECT_THAT("ENTRY main { ROOT scaled = f32[8] multiply(x, twos) }",
              hlo::FailsWith(hlo::DiagnosticCode::kUndefinedName));
}

}  // namespace
