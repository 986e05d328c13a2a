#include "hlo/analysis/pattern/pattern.h"

#include <string>
#include <string_view>
#include <utility>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/analysis/find.h"
#include "hlo/base/strings.h"
#include "hlo/parser/parser.h"

namespace hlo {
namespace {

using internal::Append;
using internal::Cat;
using testing::EndsWith;
using testing::HasSubstr;

const Module& Sample() {
  static const auto* const kModule = new Module(*ParseModule(R"(HloModule m
larger {
  l = f32[] parameter(0)
  r = f32[] parameter(1)
  ROOT max = f32[] maximum(l, r)
}
ENTRY e {
  u = f32[2,3] parameter(0), sharding={devices=[2,1]<=[2] metadata={op_name="u"}}
  v = f32[2,3]{0,1:T(2)S(1)} parameter(1)
  n = s32[<=5] parameter(2)
  tenth = bf16[] constant(0.1)
  zero = f32[] constant(0)
  table = s32[2,2] constant({{1, 2}, {3, 4}})
  unit = c64[2] constant({(0, 1), (1, 0)})
  uv = f32[2,3] multiply(u, v), metadata={op_name="layer/mul" source_line=7}
  sum = f32[2,3] add(v, uv), frontend_attributes={a="1",b="2"}
  gap = f32[2,3] subtract(uv, u), backend_config={"tile": {"m": 8, "n": 4}, "on": true}
  less = pred[2,3] compare(u, v), direction=LT
  top = f32[2] reduce(sum, zero), dimensions={1}, to_apply=larger
  start = ((f32[2]), f32[2]) all-to-all-start(top), dimensions={0}, replica_groups=[2,2]<=[4]
  done = f32[2] all-to-all-done(start)
  ROOT all = (f32[2], f32[2,3], s32[<=5]) tuple(done, gap, n)
})"));
  return *kModule;
}

// Such as "sum(x=v) gap(x=u)", or else the error.
std::string Matches(std::string_view text, const Module& module = Sample()) {
  const auto pattern = Pattern::Parse(text);
  if (!pattern.ok()) return std::string(pattern.status().message());
  std::string all;
  for (const auto& [instruction, captures] : pattern->FindAll(module)) {
    Append(&all, all.empty() ? "" : " ", instruction.name());
    for (const auto& [name, captured] : captures)
      Append(&all, "(", name, "=", captured.name(), ")");
  }
  return all;
}

TEST(Pattern, NamesCapture) {
  EXPECT_EQ(Matches("subtract(a, %b)"), "gap(a=uv)(b=u)");
  EXPECT_EQ(Matches("s = subtract(m=multiply(_, _), index = _)"),
            "gap(index=u)(m=uv)(s=gap)");
  EXPECT_EQ(Matches("subtract(multiply = multiply(...), _)"),
            "gap(multiply=uv)");
  EXPECT_EQ(Matches("multiply(x, x)"), "");
  EXPECT_EQ(Matches("ROOT _"), "max all");
}

TEST(Pattern, OnlyCommutativeOperandsChangePlaces) {
  EXPECT_EQ(Matches("add(multiply(...), y)"), "sum(y=v)");
  EXPECT_EQ(Matches("add(multiply(...), ...)"), "sum");
  EXPECT_EQ(Matches("subtract(parameter(), multiply(...))"), "");
  EXPECT_EQ(Matches("_(multiply(...), _)"), "sum gap");
}

TEST(Pattern, GoesBackToAnEarlierChoiceForALaterName) {
  EXPECT_EQ(Matches("add(multiply(x, y), x)"), "sum(x=v)(y=u)");
  EXPECT_EQ(Matches("subtract(multiply(y, x), x)"), "gap(x=u)(y=v)");
}

TEST(Pattern, DotsStandForAnyOperands) {
  EXPECT_EQ(Matches("tuple(a, ...)"), "all(a=done)");
  EXPECT_EQ(Matches("tuple(..., z)"), "all(z=n)");
  EXPECT_EQ(Matches("tuple(_, _, ..., _)"), "all");
  EXPECT_EQ(Matches("tuple(_, _, _, _, ...)"), "");
  EXPECT_EQ(Matches("tuple(_, _)"), "");
}

TEST(Pattern, Shapes) {
  EXPECT_EQ(Matches("_[_,3] _(_, _)"), "uv sum gap less");
  EXPECT_EQ(Matches("s32[...]"), "n table");
  EXPECT_EQ(Matches("s32[...,2] x"), "table(x=table)");
  EXPECT_EQ(Matches("s32[<=_]"), "n");
  EXPECT_EQ(Matches("s32[5]"), "");
  EXPECT_EQ(Matches("(f32[_], ..., _) _"), "all");
  EXPECT_EQ(Matches("((_), _)"), "start");
  EXPECT_EQ(Matches("f32[2,3]{0,1}"), "v");
  EXPECT_EQ(Matches("f32[2,3]{0,1:S(1)}"), "v");
  EXPECT_EQ(Matches("f32[2,3]{0,1:S(0)}"), "");
  EXPECT_EQ(Matches("f32[2,3]{0,1:T(4)}"), "");
}

TEST(Pattern, ConstantsAreReadInTheirOwnType) {
  EXPECT_EQ(Matches("constant()"), "tenth zero table unit");
  EXPECT_EQ(Matches("constant(0.1)"), "tenth");
  EXPECT_EQ(Matches("constant(0)"), "zero");
  EXPECT_EQ(Matches("constant({{1, 2}, {3, 4}})"), "table");
  EXPECT_EQ(Matches("constant({1, 2, 3, 4})"), "");
  EXPECT_EQ(Matches("constant({(0, 1), (1, 0)})"), "unit");
  EXPECT_EQ(Matches("parameter(1)"), "r v");
}

TEST(Pattern, AttributesHoldByTheirMeaning) {
  EXPECT_EQ(Matches("compare(...), direction=LT, type=FLOAT"), "less");
  EXPECT_EQ(Matches("compare(...), direction=GT"), "");
  EXPECT_EQ(Matches("_, dimensions={_}"), "top");
  EXPECT_EQ(Matches("_, sharding=_"), "u");
  EXPECT_EQ(Matches("_, sharding={devices=[2,1]0,1}"), "u");
  EXPECT_EQ(Matches("_, frontend_attributes={b=\"2\"}"), "sum");
  EXPECT_EQ(Matches("_, frontend_attributes={b=\"1\"}"), "");
  EXPECT_EQ(Matches(R"(_, backend_config={"tile":{"n":4}})"), "gap");
  EXPECT_EQ(Matches(R"(_, backend_config={"tile":{"n":8}})"), "");
  EXPECT_EQ(Matches("_, metadata={source_line=7}"), "uv");
  EXPECT_EQ(Matches("subtract(_, metadata={op_name=\"layer/mul\"}, y)"),
            "gap(y=u)");
}

TEST(Pattern, Callees) {
  EXPECT_EQ(Matches("reduce(...), to_apply=%larger"), "top");
  EXPECT_EQ(Matches("reduce(...), to_apply=other"), "");
  EXPECT_EQ(Matches("reduce(...), to_apply={maximum(parameter(1), y)}"),
            "top(y=l)");
  EXPECT_EQ(Matches("reduce(...), to_apply={add(_, _)}"), "");
}

TEST(Pattern, AsyncSugar) {
  EXPECT_EQ(
      Matches(
          "all-to-all-done(all-to-all-start(x), replica_groups={{0,1},{2,3}})"),
      "done(x=top)");
  EXPECT_EQ(Matches("all-to-all-start(_), constrain_layout=false"), "start");
  EXPECT_EQ(Matches("async-done(_)"), "done");
  EXPECT_EQ(Matches("negate-start(_)"), "");
}

TEST(Pattern, EachInstructionIsAPatternForItself) {
  for (const FoundInstruction& found : FindInstructions(Sample(), {})) {
    const auto pattern = Pattern::Parse(found.Text());
    ASSERT_TRUE(pattern.ok()) << pattern.status();
    EXPECT_EQ(pattern->ExplainMismatch(found.instruction), "");
  }
}

TEST(Pattern, CapturesAreInTheJsonOfFind) {
  const auto found = FindInstructions(
      Sample(),
      {.min_bytes = 24, .pattern = *Pattern::Parse("_(x, parameter(1))")});
  ASSERT_EQ(found.size(), 2);
  EXPECT_THAT(found[0].ToJson(), EndsWith(R"(,"captures":{"x":"u"}})"));
}

TEST(Pattern, ErrorsHaveACaretAndAHint) {
  EXPECT_THAT(Matches("add(_, negat(_))"),
              HasSubstr("<pattern>:1:8: error: unknown opcode 'negat'; did you "
                        "mean 'negate'? [unknown-opcode]\n"
                        "add(_, negat(_))\n"
                        "       ^~~~~"));
  for (const auto& [text, message] :
       {std::pair("", "expected an operation"),
        std::pair("add(_, _", "cut short"),
        std::pair("add(_, _) x", "expected the end of the pattern"),
        std::pair("add(_)", "write '_' for any one, or '...' for the rest"),
        std::pair("negate(_, _, ...)", "'negate' takes 1 operand, but has 2"),
        std::pair("add(negate, _)", "write 'negate(...)' to match it"),
        std::pair("tuple(..., x, ...)", "only one '...'"),
        std::pair("f33[_] _", "did you mean 'f32'?"),
        std::pair("f32[n] _", "expected a size, '_' or '...'"),
        std::pair("negate(reverse(_), dimension={0})",
                  "did you mean 'dimensions'?"),
        std::pair("add(...), index=0", "'add' has no attribute 'index'"),
        std::pair("compare(...), direction=LESS", "error: "),
        std::pair("_, k=1, k=2", "'k' is given twice"),
        std::pair("x = y", "after '='"),
        std::pair("constant(one)", "error: ")}) {
    EXPECT_THAT(Matches(text), HasSubstr(message)) << text;
  }
}

std::string Mismatch(std::string_view pattern, std::string_view name) {
  return Pattern::Parse(pattern)->ExplainMismatch(
      *Sample().FindInstruction(name));
}

TEST(Pattern, ExplainsAMismatch) {
  EXPECT_EQ(Mismatch("tuple(_, subtract(_, constant()), _)", "all"),
            "`constant()` does not match 'u', as its opcode is parameter:\n"
            "  %u = f32[2,3]{1,0} parameter(0), sharding={devices=[2,1]<=[2]}\n"
            "which is operand 1 of 'gap':\n"
            "  %gap = f32[2,3]{1,0} subtract(%uv, %u)\n"
            "which is operand 1 of 'all':\n"
            "  %all = (f32[2]{0}, f32[2,3]{1,0}, s32[<=5]{0}) tuple(%done, "
            "%gap, %n)");
  EXPECT_THAT(Mismatch("add(f16[...] multiply(...), parameter())", "sum"),
              HasSubstr("'uv', as its shape is f32[2,3]{1,0}"));
  EXPECT_THAT(Mismatch("_, direction=GT", "less"),
              HasSubstr("as it has direction=LT"));
  EXPECT_THAT(Mismatch("_, sharding=_", "less"),
              HasSubstr("as it has no sharding"));
  EXPECT_THAT(Mismatch("tuple(_)", "all"), HasSubstr("as it has 3 operands"));
  EXPECT_THAT(Mismatch("subtract(x, x)", "gap"),
              HasSubstr("`x` cannot be both 'uv' and 'u'"));
}

std::string Nested(int depth, std::string_view before, std::string_view core,
                   std::string_view after) {
  std::string text(core);
  for (int i = 0; i < depth; ++i) text = Cat(before, text, after);
  return text;
}

TEST(Pattern, HasLimits) {
  EXPECT_EQ(Matches(Nested(Pattern::kMaxDepth - 1, "abs(", "_", ")")), "");
  EXPECT_THAT(Matches(Nested(Pattern::kMaxDepth, "abs(", "_", ")")),
              HasSubstr("limit-exceeded"));
  EXPECT_THAT(Matches(Nested(10'000, "(", "", ")")),
              HasSubstr("limit-exceeded"));
  EXPECT_THAT(Matches(Cat("tuple(", Nested(Pattern::kMaxInstructions, "_, ",
                                           "...)", ""))),
              HasSubstr("256 instructions at most"));
  EXPECT_EQ(Matches(Nested(Pattern::kMaxChoices, "and(x, ", "x", ")")), "");
  EXPECT_THAT(Matches(Nested(Pattern::kMaxChoices + 1, "and(x, ", "x", ")")),
              HasSubstr("12 commutative operations"));
}

// There are 2^60 paths of that length, which a plain search would all try.
TEST(Pattern, DoesNotTryEveryOrderOfADeepPattern) {
  std::string text =
      "ENTRY e { x0 = f32[] parameter(0)  x1 = f32[] parameter(1)\n";
  for (int i = 2; i < 200; ++i)
    Append(&text, "x", i, " = add(x", i - 1, ", x", i - 2, ")\n");
  const Module module = *ParseModule(text + "}");
  const std::string deep = Nested(60, "add(_, ", "constant()", ")");
  EXPECT_EQ(Matches(deep, module), "");
  EXPECT_THAT(Pattern::Parse(deep)->ExplainMismatch(module.entry().root()),
              HasSubstr("`constant()` does not match"));
}

TEST(PatternCalleesTest, AHoleMayHaveAPercentSign) {
  EXPECT_EQ(Matches("reduce(...), to_apply=%_"), "top");
}

TEST(PatternDialectsTest, AnOldFormIsSaidToBeOne) {
  const Module old = *ParseModule("e { r = f32[] infeed() }");
  EXPECT_THAT(
      Pattern::Parse("infeed(...)")->ExplainMismatch(old.entry().root()),
      HasSubstr("its opcode is infeed, of another dialect"));
}

}  // namespace
}  // namespace hlo
