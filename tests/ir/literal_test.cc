#include "hlo/ir/literal.h"

#include <cstdint>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/hlo.h"

namespace hlo {
namespace {

using ::testing::ElementsAre;

TEST(LiteralTest, IsMadeFromValuesOfItsOwnTypeAndCount) {
  const Shape shape = *ParseShape("s16[2]");
  EXPECT_EQ(*Literal::FromValues<int16_t>(shape, {1, -2}),
            *ParseLiteral("s16[2] {1, -2}"));
  EXPECT_FALSE(Literal::FromValues<uint16_t>(shape, {1, 2}).ok());
  EXPECT_FALSE(Literal::FromValues<int16_t>(shape, {1, 2, 3}).ok());
  EXPECT_FALSE(Literal::FromValues<int8_t>(*ParseShape("s4[1]"), {8}).ok());
}

TEST(LiteralTest, OneValueWithoutBracesIsOnlyTheFirst) {
  const Module module = *ParseInstruction("c = f32[3] constant(5)");
  const Literal& literal = *module.entry().root().Get(attr::kLiteral);
  EXPECT_TRUE(literal.is_abbreviated());
  EXPECT_THAT(literal.values<float>().value(), ElementsAre(5, 0, 0));
}

}  // namespace
}  // namespace hlo
