#include <cstdio>
#include <string>

#include "hlo/testing/matchers.h"

namespace hlo {
namespace {

std::string OutputOf(const char* command) {
  FILE* pipe = popen(command, "r");
  if (pipe == nullptr) return "";
  std::string output;
  for (int c = 0; (c = std::fgetc(pipe)) != EOF;)
    output += static_cast<char>(c);
  EXPECT_EQ(pclose(pipe), 0);
  return output;
}

TEST(FoldOnesExample, ChangesNothingElse) {
  EXPECT_THAT(
      OutputOf("examples/fold_ones examples/times_one.hlo 2>&1"),
      testing::AllOf(testing::StartsWith(
                         "examples/times_one.hlo:8:19: folded\n// A product"),
                     testing::EndsWith(R"(ENTRY main {
  x      = f32[8] parameter(0)  // activations
  // CHECK: tanh(x)
  ROOT y = f32[8] tanh(x)
}
)")));
}

TEST(RewriteExample, TurnsADivisionIntoAMultiplication) {
  const std::string output =
      OutputOf("examples/rewrite examples/normalize.hlo");
  EXPECT_THAT(output, IsValidHlo());
  EXPECT_THAT(output, testing::HasSubstr("multiply(%x, %rsqrt)"));
  EXPECT_THAT(output, testing::Not(testing::HasSubstr(" sqrt(")));
}

}  // namespace
}  // namespace hlo
