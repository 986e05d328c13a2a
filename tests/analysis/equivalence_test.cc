#include <string>
#include <string_view>

#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/base/strings.h"
#include "hlo/hlo.h"
#include "hlo/testing/matchers.h"

namespace hlo {
namespace {

constexpr char kOriginal[] = R"(HloModule original, num_partitions=2
sum {
  a = f32[] parameter(0)
  b = f32[] parameter(1)
  ROOT s = f32[] add(a, b)
}
ENTRY main {
  x = f32[2,3] parameter(0), sharding={devices=[2,1]<=[2]}
  y = f32[2,3] parameter(1)
  zero = f32[] constant(0)
  d = f32[2,3] subtract(x, y), metadata={op_name="d"}
  dead = f32[2,3] negate(y)
  c = f32[2,3] custom-call(d), custom_call_target="t", control-predecessors={x, y}
  u = f32[2,3] new-op(c), after=d, with=sum
  ROOT r = f32[2] reduce(u, zero), dimensions={1}, to_apply=sum
})";

std::string FingerprintWith(const char* from, const char* to) {
  const std::string text = absl::StrReplaceAll(kOriginal, {{from, to}});
  EXPECT_NE(text, kOriginal) << from;
  return Fingerprint(ParseModule(text).value());
}

TEST(Fingerprint, NeverChanges) {
  const Module module = ParseModule(kOriginal).value();
  EXPECT_EQ(Fingerprint(module), "334a84a342cce176d4fc55b4cd206c2d");
  EXPECT_EQ(Fingerprint(module.computations()[0]),
            "f1b263cf35b2763ae6e241b3420f5c9d");
}

TEST(Fingerprint, IgnoresNamesOrderMetadataAndDefaults) {
  EXPECT_THAT(R"(HloModule other, num_partitions=2, replica_count=1
%plus (l: f32[], r: f32[]) -> f32[] {
  r = f32[] parameter(1)
  l = f32[] parameter(0)
  ROOT add.7 = add(l, r)
}
plus.2 {
  l = f32[] parameter(0)
  r = f32[] parameter(1)
  ROOT add.8 = add(l, r)
}
ENTRY e {
  i1 = f32[] constant(0), origin={{"zero"}}
  i2 = f32[2,3]{1,0} parameter(1)
  i3 = f32[2,3] parameter(0), sharding={devices=[2,1]<=[2] metadata={op_name="s"}}
  i4 = f32[2,3] subtract(i3, i2)
  i5 = f32[2,3] custom-call(i4), control-predecessors={i2, i3}, custom_call_target="t", custom_call_has_side_effect=false
  i6 = f32[2,3] new-op(i5), with=%plus.2, after=%i4
  ROOT i7 = f32[2] reduce(i6, i1), to_apply=plus, dimensions={1}
  i8 = f32[2,3] negate(i2)
})",
              IsEquivalentHlo(kOriginal));
}

TEST(Fingerprint, SeesEverythingElse) {
  const std::string original = Fingerprint(ParseModule(kOriginal).value());
  const char* const changes[][2] = {
      {"num_partitions=2", "num_partitions=4"},
      {"add(a, b)", "add(b, a)"},
      {"add(a, b)", "maximum(a, b)"},
      {"constant(0)", "constant(-0)"},
      {"constant(0)", "constant({...})"},
      {"d = f32[2,3]", "d = f32[2,3]{0,1}"},
      {"[2,1]<=", "[1,2]<="},
      {"negate(y)", "negate(x)"},
      {"  dead = f32[2,3] negate(y)\n", ""},
      {"\"t\"", "\"s\""},
      {"{x, y}", "{x}"},
      {"new-op", "newer-op"},
      {"after=d", "after=c"},
      {"after=d", "before=d"},
      {"ROOT r", "ROOT t = f32[] copy(zero)\n r"},
      {"ENTRY", "unused { k = f32[] constant(1) }\nENTRY"},
      {"}\nENTRY", "}, execution_thread=\"side\"\nENTRY"},
  };
  for (const auto& [from, to] : changes) {
    EXPECT_NE(FingerprintWith(from, to), original) << from << " to " << to;
  }
}

TEST(Fingerprint, TellsWhichOfTwoEqualInstructionsIsUsed) {
  const auto with = [](std::string_view rest) {
    return internal::Cat(R"(ENTRY e {
      a = f32[] rng(), distribution=rng_uniform
      b = f32[] rng(), distribution=rng_uniform
      c = f32[] iota(), iota_dimension=0
      d = f32[] iota(), iota_dimension=0
      )",
                         rest, "}");
  };
  EXPECT_THAT(with("ROOT r = tuple(a, a, b)"),
              IsEquivalentHlo(with("ROOT r = tuple(b, b, a)")));
  EXPECT_THAT(with("ROOT r = tuple(a, a, b)"),
              testing::Not(IsEquivalentHlo(with("ROOT r = tuple(a, b, b)"))));
  EXPECT_THAT(with("ROOT r = tuple(a, b, c, d) s = add(a, c) t = add(b, d)"),
              testing::Not(IsEquivalentHlo(with(
                  "ROOT r = tuple(a, b, c, d) s = add(a, d) t = add(b, c)"))));
}

TEST(Fingerprint, TakesAMissingEntryLayoutAsItWouldBePrinted) {
  EXPECT_THAT(
      "HloModule m, num_partitions=2 e { p = f32[2,3]{0,1:S(1)} parameter(0) }",
      RoundTrips());
}

TEST(Fingerprint, VisitsASharedCalleeOnce) {
  const auto ladder = [](std::string_view leaf) {
    std::string text = internal::Cat("c0 { k = f32[] constant(", leaf, ") }\n");
    for (int i = 0; i < 500; ++i) {
      internal::Append(&text, "c", i + 1, " { a = f32[] call(), to_apply=c", i,
                       " b = f32[] call(), to_apply=c", i, " }\n");
    }
    return ParseModule(text).value();
  };
  EXPECT_TRUE(IsEquivalent(ladder("1"), ladder("1.0")));
  EXPECT_FALSE(IsEquivalent(ladder("1").entry(), ladder("2").entry()));
}

}  // namespace
}  // namespace hlo
