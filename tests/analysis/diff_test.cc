#include "hlo/analysis/diff/diff.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "gtest/gtest.h"
#include "hlo/ir/module.h"
#include "hlo/parser/parser.h"

namespace hlo {
namespace {

std::string DiffText(const std::string& before, const std::string& after,
                     const DiffOptions& options = {}) {
  const absl::StatusOr<Module> a = ParseModule(before);
  const absl::StatusOr<Module> b = ParseModule(after);
  if (!a.ok()) return a.status().ToString();
  if (!b.ok()) return b.status().ToString();
  return Diff(*a, *b, options).ToString();
}

constexpr char kDiffBase[] = R"(HloModule m, num_partitions=2
sum {
  u = f32[] parameter(0)
  v = f32[] parameter(1)
  ROOT w = f32[] add(u, v)
}
fused {
  in = f32[4] parameter(0)
  zero = f32[] constant(0)
  ROOT total = f32[] reduce(in, zero), dimensions={0}, to_apply=sum
}
ENTRY main {
  x = f32[4] parameter(0)
  y = f32[4] parameter(1)
  a = f32[4] negate(x), metadata={op_name="first"}
  b = f32[4] subtract(a, y), backend_config={"tile":{"m":1,"n":2},"on":[1,2]}
  c = f32[4] multiply(a, b)
  ROOT r = f32[] fusion(c), kind=kInput, calls=fused
})";

TEST(Diff, IgnoresNamesOrderSpellingAndMetadata) {
  EXPECT_EQ(DiffText(kDiffBase, R"(HloModule other, num_partitions=2,
    entry_computation_layout={(f32[4]{0}, f32[4]{0})->f32[]}
c1 {
  i1 = f32[] parameter(1)
  i2 = f32[] parameter(0)
  ROOT i3 = f32[] add(i2, i1)
}
c2 {
  i4 = f32[] constant(0.0)
  i5 = f32[4] parameter(0)
  ROOT i6 = f32[] reduce(i5, i4), to_apply=c1, dimensions={0}
}
ENTRY c3 {
  y = f32[4] parameter(0)
  c = f32[4] negate(y)
  x = f32[4] parameter(1)
  a = f32[4] subtract(c, x), backend_config={"on":[1, 2], "tile":{"n":2,"m":1}}
  b = f32[4] multiply(c, a)
  ROOT s = f32[] fusion(b), kind=kInput, calls=c2
})"),
            "");
}

TEST(Diff, SaysWhatChanged) {
  const struct {
    const char* from;
    const char* to;
    const char* expected;
  } cases[] = {
      {"num_partitions=2", "replica_count=4",
       "header\n"
       "  num_partitions: 2 -> (none)\n"
       "  replica_count: (none) -> 4\n"},
      {R"("n":2},"on":[1,2])", R"("n":3},"off":true)",
       "computation %main\n"
       "  ~ %b = subtract  (line 16)\n"
       "      backend_config.on: [1,2] -> (none)\n"
       "      backend_config.tile.n: 2 -> 3\n"
       "      backend_config.off: (none) -> true\n"
       "0 instructions added, 0 removed, 1 changed\n"},
      {"add(u, v)", "maximum(u, v)",
       "computation %sum, called by %total\n"
       "  ~ %w = maximum  (line 5)\n"
       "      opcode: add -> maximum\n"
       "0 instructions added, 0 removed, 1 changed\n"},
      {"constant(0)", "constant(1)",
       "computation %fused, called by %r\n"
       "  ~ %zero = constant  (line 9)\n"
       "      literal: f32[] 0 -> f32[] 1\n"
       "0 instructions added, 0 removed, 1 changed\n"},
      {"f32[4] multiply(a, b)", "f32[4]{0:S(1)} multiply(b, a)",
       "computation %main\n"
       "  ~ %c = multiply  (line 17)\n"
       "      shape: f32[4]{0} -> f32[4]{0:S(1)}\n"
       "      operand 0: %a -> %b\n"
       "      operand 1: %b -> %a\n"
       "0 instructions added, 0 removed, 1 changed\n"},
      {"multiply(a, b)", "multiply(a, b), control-predecessors={y}",
       "computation %main\n"
       "  ~ %c = multiply  (line 17)\n"
       "      predecessors: () -> (%y)\n"
       "0 instructions added, 0 removed, 1 changed\n"},
      {"a = f32[4] negate(x)", "n = f32[4] negate(x)\n a = f32[4] copy(n)",
       "computation %main\n"
       "  + %a = f32[4]{0} copy(%n)  (line 16)\n"
       "  operand of %b, %c: %a -> added %a\n"
       "1 instruction added, 0 removed, 0 changed\n"},
      {"c = f32[4] multiply(a, b)\n  ROOT r = f32[] fusion(c)",
       "ROOT r = f32[] fusion(b)",
       "computation %main\n"
       "  - %c = f32[4]{0} multiply(%a, %b)  (line 17)\n"
       "  operand of %r: removed %c -> %b\n"
       "0 instructions added, 1 removed, 0 changed\n"},
      {"ENTRY", "spare {\n p = s32[] parameter(0)\n}\nENTRY",
       "+ computation %spare (1 instruction)\n"
       "1 instruction added, 0 removed, 0 changed\n"},
      {"kind=kInput", "kind=kInput, frontend_attributes={k=\"\\033[2J\"}",
       "computation %main\n"
       "  ~ %r = fusion  (line 18)\n"
       "      frontend_attributes.k: (none) -> \"\\x1b[2J\"\n"
       "0 instructions added, 0 removed, 1 changed\n"},
  };
  for (const auto& [from, to, expected] : cases) {
    EXPECT_EQ(DiffText(kDiffBase, absl::StrReplaceAll(kDiffBase, {{from, to}})),
              expected);
  }
}

TEST(Diff, ComparesMetadataOnRequest) {
  const std::string after = absl::StrReplaceAll(kDiffBase, {{"first", "2nd"}});
  EXPECT_EQ(DiffText(kDiffBase, after), "");
  EXPECT_EQ(DiffText(kDiffBase, after, {.compare_metadata = true}),
            "computation %main\n"
            "  ~ %a = negate  (line 15)\n"
            "      metadata.op_name: \"first\" -> \"2nd\"\n"
            "0 instructions added, 0 removed, 1 changed\n");
}

TEST(Diff, TellsSharedValuesFromEqualOnes) {
  const std::string start = "e { x = f32[] parameter(0) a = f32[] negate(x) ";
  EXPECT_NE(DiffText(start + "b = f32[] negate(x) ROOT r = f32[] add(a, a) }",
                     start + "b = f32[] negate(x) ROOT r = f32[] add(a, b) }"),
            "");
}

TEST(Diff, IgnoresHowATuplesShardingIsSpelt) {
  const std::string start = "e { p = (f32[], f32[]) parameter(0), sharding=";
  EXPECT_EQ(DiffText(start + "{replicated} }",
                     start + "{{replicated}, {replicated}} }"),
            "");
}

TEST(Diff, MatchesUnusedTwins) {
  const std::string text =
      DiffText("e { ROOT x = f32[] parameter(0) a = negate(x) b = negate(x) }",
               "e { ROOT x = f32[] parameter(0) c = copy(x) a = negate(c) b = "
               "negate(c) }");
  EXPECT_TRUE(text.ends_with("1 instruction added, 0 removed, 0 changed\n"))
      << text;
}

TEST(Diff, MatchesTwinsPastWhatWasPutAroundThem) {
  const std::string start =
      "e { x = f32[] parameter(0) a = negate(x) b = negate(x) ";
  const std::string text =
      DiffText(start + "r = add(a, b) }",
               start + "c = copy(a) d = copy(b) r = add(c, d) }");
  EXPECT_TRUE(text.ends_with("2 instructions added, 0 removed, 0 changed\n"))
      << text;
}

TEST(Diff, ShowsWhereLongValuesDiffer) {
  const auto with = [](const char* middle) {
    const std::string side(500, 'a');
    return absl::StrCat("e { c = f32[] custom-call(), custom_call_target=\"",
                        side, middle, side, "\" }");
  };
  const std::string text = DiffText(with("OLD"), with("NEW"));
  EXPECT_LT(text.size(), 300);
  EXPECT_NE(text.find("aOLDa"), std::string::npos);
  EXPECT_NE(text.find("aNEWa"), std::string::npos);
}

// Equal layers, each with a weight of its own. `edit` says what a layer does
// differently, if anything.
template <typename Edit>
std::string Layers(int count, Edit edit) {
  std::string text = "e {\n v0 = f32[] parameter(0)\n";
  for (int i = 0; i < count; ++i) {
    absl::StrAppend(
        &text,
        absl::StrReplaceAll(
            absl::StrCat(
                "w@ = f32[] parameter(^)\n m@ = f32[] multiply(v@, w@)\n",
                edit(i) ? "c@ = f32[] copy(m@)\n t@ = f32[] tanh(c@)\n"
                        : "t@ = f32[] tanh(m@)\n",
                "v^ = f32[] add(t@, v@)\n"),
            {{"@", absl::StrCat(i)}, {"^", absl::StrCat(i + 1)}}));
  }
  return text + "}";
}

TEST(Diff, FindsEachOfManyInsertionsInADeepGraph) {
  constexpr int kLayers = 600;
  const std::string plain = Layers(kLayers, [](int) { return false; });
  for (const int period : {1, 7, 250}) {
    const std::string text = DiffText(
        plain, Layers(kLayers, [&](int i) { return i % period == 0; }));
    const int copies = (kLayers + period - 1) / period;
    EXPECT_EQ(std::ranges::count(text, '\n'), 2 * copies + 2);
    EXPECT_TRUE(text.ends_with(
        absl::StrCat(copies, " instructions added, 0 removed, 0 changed\n")));
  }
}

}  // namespace
}  // namespace hlo
