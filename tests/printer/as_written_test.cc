#include "hlo/printer/as_written/as_written.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/hlo.h"
#include "hlo/tests/editor/random_editor.h"
#include "hlo/tests/support/files.h"

namespace hlo {
namespace {

std::string WithComments(std::string_view text) {
  const MappedModule parsed = ParseModuleWithMap(text).value();
  return PrintWithComments(parsed.module, parsed.map);
}

TEST(PrintWithCommentsTest, EachStaysWithWhatItStoodBy) {
  const std::string formatted = WithComments(R"(// RUN: tool

/* About m. */ HloModule m // header
// The entry.
ENTRY e { // opens
  // CHECK: x
  x = f32[2] parameter(0) /* one */ // two

  // CHECK: negate
  y = f32[2] add(negate(x), // inside
                 x)
  // Nothing follows.
} // closes
// The end.)");
  EXPECT_EQ(formatted, R"(// RUN: tool

/* About m. */
HloModule m, entry_computation_layout={(f32[2]{0})->f32[2]{0}}  // header

// The entry.
ENTRY %e (x: f32[2]) -> f32[2] {  // opens
  // CHECK: x
  %x = f32[2]{0} parameter(0)  /* one */  // two

  // CHECK: negate
  %negate.anon = f32[2]{0} negate(%x)
  // inside
  ROOT %y = f32[2]{0} add(%negate.anon, %x)
  // Nothing follows.
}  // closes

// The end.
)");
  EXPECT_EQ(WithComments(formatted), formatted);
}

TEST(PrintWithCommentsTest, WithNoneItIsPrintInTheOrderOfTheText) {
  for (const std::string& path :
       test::ListFiles("testdata/round_trip", ".hlo")) {
    const std::string plain =
        Print(ParseModule(test::ReadFile(path)).value(),
              {.keep_order = true, .keep_frame_ids = true});
    EXPECT_EQ(WithComments(plain), plain) << path;
  }
}

TEST(PrintWithCommentsTest, StackFramesKeepTheirIds) {
  EXPECT_THAT(WithComments(R"(HloModule m
FileNames 1 "a.py"
FunctionNames 1 "f"
FileLocations
1 {file_name_id=1 function_name_id=1 line=1 end_line=1 column=0 end_column=0}
2 {file_name_id=1 function_name_id=1 line=2 end_line=2 column=0 end_column=0}
StackFrames
1 {file_location_id=1 parent_frame_id=1}
2 {file_location_id=2 parent_frame_id=1}
e { x = f32[] parameter(0), metadata={stack_frame_id=2} })"),
              testing::HasSubstr("stack_frame_id=2"));
}

constexpr std::string_view kHandWritten = R"(HloModule test
sum { a = f32[] parameter(0) b = f32[] parameter(1) c = add(a, b) }

ENTRY main {
    x    = f32[4,8] parameter(0)   /* in */
    one  = f32[] constant(1.00)
    ones = f32[4,8] broadcast( one ), dimensions={}
    // CHECK-NOT: multiply
    m    = multiply(x,ones)  // folds
    ROOT out = f32[4] reduce(m, one), to_apply=sum,   dimensions={1}
}
)";

class PrintMinimalTest : public testing::Test {
 protected:
  void Read(std::string text) {
    original = std::move(text);
    parsed = ParseModuleWithMap(original).value();
    editor = Editor(parsed.module);
  }
  Instruction I(std::string_view name) const {
    return parsed.module.FindInstruction(name).value();
  }
  void ExpectChanges(
      const std::vector<std::pair<std::string, std::string>>& changes,
      const MinimalPrintOptions& options = {}) const {
    EXPECT_EQ(PrintMinimal(parsed.module, parsed.map, options).value(),
              absl::StrReplaceAll(original, changes));
  }

  std::string original{kHandWritten};
  MappedModule parsed = ParseModuleWithMap(original).value();
  Editor editor{parsed.module};
};

TEST_F(PrintMinimalTest, ARenameChangesOnlyTheName) {
  ExpectChanges({});
  ASSERT_TRUE(editor.Rename(I("ones"), "ROOT").ok());
  ASSERT_TRUE(editor.Rename(I("c").parent(), "plus").ok());
  ExpectChanges({{"ones", "%ROOT"}, {"sum", "plus"}});
}

TEST_F(PrintMinimalTest, WhatLosesAnOperandIsWrittenAnew) {
  Read(R"(ENTRY e {
  a = f32[] parameter(0)  // goes
  b = s8[] parameter(1)  // stays
  t = (f32[], s8[]) tuple(a, b)  // shrinks
  ROOT g = s8[] get-tuple-element(t),  index=1
})");
  ASSERT_TRUE(editor.EraseTupleElements(I("t"), {0}).ok());
  ASSERT_TRUE(editor.EraseParameters({I("a")}).ok());
  ExpectChanges({{"a = f32[] parameter(0)  ", ""},
                 {"parameter(1)", "parameter(0)"},
                 {"(f32[], s8[]) tuple(a, b)", "(s8[]) tuple(b)"},
                 {"index=1", "index=0"}});
}

TEST_F(PrintMinimalTest, AReplacementGoesUnderTheCommentsOfWhatItReplaces) {
  const Instruction copy =
      editor.AddInstruction(I("x").parent(), Opcode::kCopy, {I("x")}).value();
  ASSERT_TRUE(editor.Replace(I("m"), copy).ok());
  ASSERT_EQ(editor.RemoveDeadCode(), 1);
  ExpectChanges({{"    ones = f32[4,8] broadcast( one ), dimensions={}\n", ""},
                 {"m    = multiply(x,ones)  // folds\n",
                  "// folds\n    copy = f32[4,8] copy(x)\n"},
                 {"reduce(m,", "reduce(copy,"}});
}

TEST_F(PrintMinimalTest, OnlyThePartsThatChangedArePrinted) {
  ASSERT_TRUE(editor.SetAttribute(I("out"), attr::kDimensions, {0}).ok());
  ASSERT_TRUE(editor.SetShape(I("out"), ParseShape("f32[8]").value()).ok());
  ASSERT_TRUE(editor.SetMetadata(I("one"), {.op_name = "1"}).ok());
  ASSERT_TRUE(
      editor.SetShape(I("m"), ParseShape("f32[4,8]{0,1}").value()).ok());
  ASSERT_TRUE(editor.SetRoot(I("m")).ok());
  ExpectChanges({{"dimensions={1}", "dimensions={0}"},
                 {"ROOT out = f32[4]", "out = f32[8]"},
                 {"(1.00)", R"((1.00), metadata={op_name="1"})"},
                 {"m    = ", "ROOT m    = f32[4,8]{0,1} "}});
}

TEST_F(PrintMinimalTest, WhatIsNewIsSpeltLikeItsNeighbours) {
  Read(
      "%e (x: f32[2]) -> f32[2] {\r\n\t%x = f32[2]{0} parameter(0), "
      "sharding={replicated}\r\n"
      "\t%y = f32[2]{0} negate(f32[2]{0} %x)\r\n}");
  ASSERT_TRUE(
      editor.AddInstruction(I("x").parent(), Opcode::kAbs, {I("y")}).ok());
  ASSERT_TRUE(editor.RemoveAttribute(I("x"), "sharding").ok());
  ExpectChanges({{"\t%y", "\tROOT %y"},
                 {", sharding={replicated}", ""},
                 {"\r\n}", "\r\n\t%abs = f32[2]{0} abs(f32[2]{0} %y)\r\n}"}});
}

TEST_F(PrintMinimalTest, ANewUserKeepsTheLayoutsOfItsOperands) {
  Read(
      "e {\n  t = (s16[9223372036854775807]{6}, f32[2]) parameter(0)\n"
      "  x = f32[2] parameter(1)\n  ROOT y = f32[2] abs(f32[2] x)\n}");
  ASSERT_TRUE(
      editor
          .AddInstruction(
              I("x").parent(), Opcode::kCustomCall, {I("t")},
              {Attributes().Set(attr::kCustomCallTarget, "f"), I("x").shape()})
          .ok());
  const std::string text = PrintMinimal(parsed.module, parsed.map).value();
  EXPECT_TRUE(ParseModule(text).ok()) << text;
}

TEST_F(PrintMinimalTest, ShorthandIsWrittenOutOnlyWhereItChanged) {
  Read(
      "e {\n  x = f32[] parameter(0)\n  y = abs(negate(x))\n  z = add(y, "
      "sine(x))\n}");
  ASSERT_TRUE(editor.SetMetadata(I("z").operands()[1], {.op_name = "s"}).ok());
  ExpectChanges({{"z = add(y, sine(x))",
                  "sine.anon = f32[] sine(x), metadata={op_name=\"s\"}\n  z = "
                  "f32[] add(y, sine.anon)"}});
}

TEST_F(PrintMinimalTest, ARenameReachesIntoAnInlineCallee) {
  Read("e { c = call(), to_apply={ one = f32[] constant(1) r = abs(one) } }");
  ASSERT_TRUE(editor.Rename(I("one"), "unit").ok());
  ExpectChanges({{"one", "unit"}});
}

TEST_F(PrintMinimalTest, ModernizingRewritesEachUseOfAnOldSpelling) {
  Read(
      "e {\n  x  = f32[] parameter(0)\n  a = pred[] less-than(x, x)  // old\n  "
      "b = pred[] less-than(x, x)\n}");
  ExpectChanges({});
  ExpectChanges({{"less-than(x, x)", "compare(x, x), direction=LT"}},
                {.modernize = true});
}

TEST_F(PrintMinimalTest, AnOldAttributeOfAComputationStaysUntilModernized) {
  Read(R"(e { x = f32[] parameter(0) }, thread_name="side")");
  ExpectChanges({});
  ExpectChanges({{"thread_name", "execution_thread"}}, {.modernize = true});
}

TEST_F(PrintMinimalTest, TheCodeAroundAModuleStays) {
  Read(
      "TEST(A, B) {\n  const char* text = R\"(\n    HloModule m\n    e {\n     "
      " x = f32[] parameter(0)\n    })\";\n}\n");
  ASSERT_TRUE(
      editor
          .SetRoot(
              editor.AddInstruction(I("x").parent(), Opcode::kAbs, {I("x")})
                  .value())
          .ok());
  ExpectChanges({{"(0)\n", "(0)\n      ROOT abs = f32[] abs(x)\n"}});
}

TEST_F(PrintMinimalTest, TheMapMustBeTheModulesOwn) {
  EXPECT_FALSE(PrintMinimal(Clone(parsed.module), parsed.map).ok());
}

std::vector<std::string_view> SortedComments(const SourceMap& map) {
  std::vector<std::string_view> texts;
  for (const SourceComment& comment : map.comments())
    texts.push_back(map.TextOf(comment.range));
  std::sort(texts.begin(), texts.end());
  return texts;
}

constexpr std::string_view kFullOfShorthand = R"(HloModule s // header
ENTRY e { x = f32[2] parameter(0) t = (f32[2], f32[2]) tuple(x, /* second */ abs(negate(x)))
  a = add(t#0, t#1) b = f32[2] copy(t#1) /* after */ , /* between */ sharding={replicated}
  c = call(a), to_apply={ p = f32[2] parameter(0) // inline
    q = sine(p) }
  d = pred[2] less-than(b, c) })";

void EditAndCompare(const std::string& text, uint64_t seed) {
  MappedModule parsed = ParseModuleWithMap(text).value();
  ASSERT_EQ(PrintMinimal(parsed.module, parsed.map).value(), text);
  test::RandomEditor editor(parsed.module, seed);
  for (int step = 0; step < 24; ++step) {
    if (!editor.Edit().ok()) continue;
    const std::string minimal = PrintMinimal(parsed.module, parsed.map).value();
    SCOPED_TRACE(testing::Message()
                 << "seed " << seed << ", " << editor.last_edit() << " gave\n"
                 << minimal);
    const absl::StatusOr<MappedModule> read = ParseModuleWithMap(minimal);
    ASSERT_EQ(read.status(), absl::OkStatus());
    const Module full = ParseModule(Print(parsed.module)).value();
    ASSERT_TRUE(IsEquivalent(read->module, full))
        << Diff(full, read->module).ToString();
    ASSERT_EQ(SortedComments(read->map), SortedComments(parsed.map));
  }
}

TEST(RandomMinimalPrintTest, IsTheSameModuleAsTheFullPrint) {
  const std::string texts[] = {
      std::string(kHandWritten),
      std::string(kFullOfShorthand),
      std::string(test::kDerivedShapes),
      test::ReadFile("testdata/round_trip/transfers.hlo"),
      test::ReadFile("testdata/round_trip/annotations.hlo"),
      test::ReadFile("testdata/round_trip/lone_instruction.hlo")};
  for (uint64_t seed = 0; seed < 8 && !HasFailure(); ++seed) {
    for (const std::string& text : texts) EditAndCompare(text, seed);
  }
}

TEST(PrintWithCommentsTest, NoneStandsBesideARecoveryTable) {
  const std::string formatted = WithComments(
      "HloModule m, origin_recovery_table={ {\"a\"} : {\"b\"} } // c\n"
      "e { x = f32[] parameter(0) }");
  EXPECT_THAT(formatted, testing::StartsWith("// c\nHloModule m"));
  EXPECT_EQ(WithComments(formatted), formatted);
}

TEST(MinimalCopiesTest, ACopyOfShorthandGetsDistinctNames) {
  MappedModule parsed = ParseModuleWithMap(
                            "e { x = f32[] parameter(0) s = ((f32[], f32[]), "
                            "f32[]) add-start(x, x) }")
                            .value();
  ASSERT_TRUE(Editor(parsed.module).Clone(parsed.module.entry().root()).ok());
  const std::string text = PrintMinimal(parsed.module, parsed.map).value();
  EXPECT_THAT(text, testing::HasSubstr("add(async_param, async_param.1)"));
  EXPECT_EQ(ParseModule(text).status(), absl::OkStatus());
}

TEST(MinimalStringsTest, AChangeThatWouldEndTheStringIsRefused) {
  MappedModule parsed =
      ParseModuleWithMap(
          R"code(Check("HloModule m ENTRY e { ROOT x = f32[] parameter(0) }");)code")
          .value();
  Editor editor(parsed.module);
  const Instruction x = parsed.module.entry().root();
  ASSERT_TRUE(editor.Rename(x, "y").ok());
  EXPECT_EQ(
      PrintMinimal(parsed.module, parsed.map).value(),
      R"code(Check("HloModule m ENTRY e { ROOT y = f32[] parameter(0) }");)code");
  ASSERT_TRUE(editor.SetMetadata(x, {.op_name = "quoted"}).ok());
  EXPECT_TRUE(absl::IsInvalidArgument(
      PrintMinimal(parsed.module, parsed.map).status()));
}

}  // namespace
}  // namespace hlo
