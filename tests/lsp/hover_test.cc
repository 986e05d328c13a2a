#include <string>
#include <string_view>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/base/strings.h"
#include "hlo/tests/lsp/test_client.h"
#include "hlo/tests/support/module_text.h"

namespace hlo::lsp {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

std::string HoverIn(std::string_view body, std::string_view features = "{}") {
  TestClient client(test::ModuleWith(body), "utf-16", features);
  return std::string(
      client.Ask("hover")["contents"]["value"].Text().value_or(""));
}

TEST(HoverTest, DoesNotSplitWhatIsPartitionedAlready) {
  EXPECT_THAT(HoverIn(R"(y = abs(x), sharding={devices=[2]0,1}
                         z = f32[4] all-reduce(^y), to_apply=sum)"),
              AllOf(HasSubstr("the shape is that on one device"),
                    Not(HasSubstr("f32[2]"))));
}

TEST(HoverTest, TellsAllOfAnInstruction) {
  EXPECT_EQ(
      HoverIn(R"(y = f32[4]{0:T(128)} add(x, x), sharding={devices=[2]0,1},
    metadata={op_name="loss" source_file="/no/m.py" source_line=3}
  z = add(^y, y))"),
      R"(```hlo
y = f32[4]{0:T(128)} add(x, x)
```
```text
size      16 B
padding   496 B, 96.9% of the 512 B allocated
sharding  dimension 0 split 2 ways, over 2 devices
          each device holds f32[2]{0:T(128)}
cost      4 FLOPs, 48 B accessed
users     z
opcode    add: 2 operands; elementwise, commutative
op_name   loss
```
- [`/no/m.py:3`](file:///no/m.py#L3)
)");
}

TEST(HoverTest, TellsOfComputationsShapesOpcodesAndAttributes) {
  EXPECT_THAT(
      HoverIn("y = call(x), to_apply=^same"),
      AllOf(HasSubstr("same (g: f32[4]) -> f32[4]"), HasSubstr("callers  y")));
  EXPECT_THAT(HoverIn("y = ^bf16[4] convert(x)"), HasSubstr("8 bytes"));
  EXPECT_THAT(HoverIn("y = ^compare(x, x), direction=LT"),
              HasSubstr("direction: required"));
  EXPECT_THAT(HoverIn("y = compare(x, x), ^direction=LT"),
              HasSubstr("EQ, NE, GE"));
  EXPECT_THAT(HoverIn("y = ((f32[4]), f32[4]) ^abs-start(x)"),
              HasSubstr("an async-start of abs"));
  EXPECT_THAT(HoverIn("^y = f32[4] add(x"),
              AllOf(HasSubstr("16 B"), Not(HasSubstr("cost"))));
}

TEST(HoverTest, DoesNotUnfoldATupleThatSharesItsElements) {
  std::string body = "t0 = tuple(x, x)\n";
  for (int i = 1; i < 20; ++i)
    internal::Append(&body, "t", i, " = tuple(t", i - 1, ", t", i - 1, ")\n");
  EXPECT_THAT(HoverIn(body + "y = get-tuple-element(^t19), index=0"),
              HasSubstr("16.0 MiB"));
}

TEST(HoverTest, PutsShardingsInWords) {
  const auto words = [](std::string_view sharding) {
    return HoverIn(internal::Cat("y = (f32[8,8], f32[8,8]) tuple(), ^sharding=",
                                 sharding));
  };
  EXPECT_THAT(
      words("{devices=[1,4,2]<=[8] last_tile_dim_replicate}"),
      HasSubstr("dimension 1 split 4 ways, replicated 2 ways, over 8 devices"));
  EXPECT_THAT(
      words("{mesh['a'=2,'b'=4], [{}, {'b'}]}"),
      AllOf(HasSubstr("dimension 1 split along 'b'"), HasSubstr("f32[8,2]")));
  EXPECT_THAT(
      words("{{maximal device=3}, {replicated}}"),
      AllOf(HasSubstr("0: all on device 3"), HasSubstr("1: replicated")));
}

TEST(HoverTest, PutsGroupsInWords) {
  const auto words = [](std::string_view groups) {
    return HoverIn(internal::Cat(
        "y = f32[4] all-reduce(x), to_apply=sum, ^replica_groups=", groups));
  };
  EXPECT_THAT(words("{}"), HasSubstr("one group of all replicas"));
  EXPECT_THAT(words("{{0},{1,2}}"), HasSubstr("2 groups of uneven size"));
  EXPECT_THAT(
      words("[2,2]<=[2,2]T(1,0), channel_id=1, use_global_device_ids=true"),
      HasSubstr("2 groups of 2 devices\n        {0, 2}, {1, 3}"));
  EXPECT_THAT(words("[1048576,1048576]<=[1099511627776]"),
              HasSubstr("1048576 groups of 1048576 replicas\n```"));
  EXPECT_THAT(HoverIn("^y = f32[4] collective-permute(x), "
                      "source_target_pairs={{0,1},{1,0}}"),
              HasSubstr("from replica 0 to 1, 1 to 0"));
}

TEST(HoverTest, TextFromTheModuleStaysText) {
  constexpr std::string_view kBody =
      R"hlo(y = abs(x), ^metadata={op_name="\n```\n<b>" source_file="/`](a)" source_line=1})hlo";
  EXPECT_EQ(HoverIn(kBody),
            "````text\nop_name  \\x0a```\\x0a<b>\n````\n"
            "- [`` /`](a):1 ``](file:///%60%5D%28a%29#L1)\n");
  EXPECT_EQ(HoverIn(kBody, R"({"hover":{"contentFormat":["plaintext"]}})"),
            "op_name  \\x0a```\\x0a<b>\n\n- /`](a):1\n");
}

}  // namespace
}  // namespace hlo::lsp
