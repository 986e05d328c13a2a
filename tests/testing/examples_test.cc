#include <cstdio>
#include <string>

#include "hlo/testing/matchers.h"

namespace hlo {
namespace {

TEST(RewriteExample, TurnsADivisionIntoAMultiplication) {
  FILE* pipe = popen("examples/rewrite examples/normalize.hlo", "r");
  ASSERT_NE(pipe, nullptr);
  std::string output;
  for (int c = 0; (c = std::fgetc(pipe)) != EOF;)
    output += static_cast<char>(c);
  EXPECT_EQ(pclose(pipe), 0);
  EXPECT_THAT(output, IsValidHlo());
  EXPECT_THAT(output, testing::HasSubstr("multiply(%x, %rsqrt)"));
  EXPECT_THAT(output, testing::Not(testing::HasSubstr(" sqrt(")));
}

}  // namespace
}  // namespace hlo
