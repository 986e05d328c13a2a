#include "hlo/ide/highlight.h"

#include <cstdint>
#include <string>
#include <string_view>

#include "gtest/gtest.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"

namespace hlo::internal {
namespace {

std::string TokensWithRole(std::string_view text, TokenRole role) {
  std::string found;
  ForEachToken(*Source::FromText(text), {0, static_cast<uint32_t>(text.size())},
               [&](const RoledToken& token) {
                 if (token.role == role) Append(&found, token.text, " ");
               });
  return found;
}

TEST(HighlightTest, AWordsRoleFollowsFromItsNeighbours) {
  constexpr std::string_view kText = R"(HloModule m, is_scheduled=true
add (dot: f32[]) -> f32[] { ROOT %f32 = f32[2]{0:T(8)} abs-start(dot) } // a "b
ENTRY e {
  a = conditional(/*x*/%b), branch_computations={add, %c}, kind=kLoop
  d = odd(a), window={size=3x3}, control-predecessors={a}, metadata={op_name="//"
  g = sort(d), to_apply={ h = tuple() }
})";
  using enum TokenRole;
  EXPECT_EQ(TokensWithRole(kText, kComment), "// a \"b /*x*/ ");
  EXPECT_EQ(TokensWithRole(kText, kKeyword), "HloModule true ROOT ENTRY ");
  EXPECT_EQ(TokensWithRole(kText, kOpcode),
            "abs-start conditional sort tuple ");
  EXPECT_EQ(TokensWithRole(kText, kType), "f32 f32 f32 ");
  EXPECT_EQ(TokensWithRole(kText, kInstruction),
            "dot %f32 dot a %b d a a g d h ");
  EXPECT_EQ(TokensWithRole(kText, kComputation), "m add e add %c ");
  EXPECT_EQ(TokensWithRole(kText, kValue), "kLoop ");
  EXPECT_EQ(TokensWithRole(kText, kNumber), "2 0 8 3x3 ");
  EXPECT_EQ(TokensWithRole(kText, kString), "\"//\" ");
}

TEST(HighlightTest, ATerminalGetsNoControlCharacterOfTheText) {
  EXPECT_EQ(HighlightForTerminal("a = abs(\x1B) /*\x1B[2J\n*/\n"),
            "a = \x1B[1;34mabs\x1B[0m(\\x1b) \x1B[2m/*\\x1b[2J\x1B[0m\n"
            "\x1B[2m*/\x1B[0m\n");
}

}  // namespace
}  // namespace hlo::internal
