// Whole pastes, through Parse(). docs/pasted.md has the rules.

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/hlo.h"
#include "hlo/ir/internal/module_data.h"

namespace hlo {
namespace {

using absl::StrCat;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr char kClean[] =
    R"(HloModule jit_f, is_scheduled=true, entry_computation_layout={(f32[4]{0}, f32[]{:S(1)})->f32[]}, num_partitions=4

FileNames
1 "/a/model.py"

FunctionNames
1 "<lambda>"

FileLocations
1 {file_name_id=1 function_name_id=1 line=2 end_line=2 column=2 end_column=9}

StackFrames
1 {file_location_id=1 parent_frame_id=1}

%sum (a: f32[], b: f32[]) -> f32[] {
  %a = f32[] parameter(0)
  %b = f32[] parameter(1)
  ROOT %c = f32[] add(%a, %b)
}

ENTRY %main (x: f32[4], zero: f32[]) -> f32[] {
  %zero = f32[]{:S(1)} parameter(1)
  %x = f32[4]{0} parameter(0), metadata={op_name="it\'s \"x\"" stack_frame_id=1}
  %y = f32[4]{0} custom-call(%x), custom_call_target="t", backend_config={"k":"a b, c"}
  ROOT %r = f32[] reduce(%y, %zero), dimensions={0}, to_apply=%sum
}
)";

ParseResult ParseText(const std::string& text,
                      const ParseOptions& options = {}) {
  return Parse(*Source::FromText(text), options);
}

// `#` in either stands for a number that grows.
std::string OnEachLine(const std::string& before, const std::string& after = "",
                       std::string (*change)(absl::string_view) = nullptr) {
  std::string text;
  int number = 5;
  for (const absl::string_view line : absl::StrSplit(kClean, '\n')) {
    const std::string digits = StrCat(number++);
    absl::StrAppend(&text, absl::StrReplaceAll(before, {{"#", digits}}),
                    change ? change(line) : line,
                    absl::StrReplaceAll(after, {{"#", digits}}), "\n");
  }
  return text;
}

void ExpectClean(const std::string& text) {
  const ParseResult result = ParseText(text);
  ASSERT_TRUE(result.ok()) << text << result.diagnostics.ToString();
  ASSERT_EQ(result.modules.size(), 1) << text;
  EXPECT_EQ(Print(result.modules[0]), Print(*ParseModule(kClean))) << text;
  EXPECT_FALSE(result.diagnostics.empty()) << "skipped in silence: " << text;
}

// "LINE:COLUMN CODE" of each error.
std::vector<std::string> ErrorsIn(const std::string& text,
                                  const CheckOptions& options = {}) {
  std::vector<std::string> errors;
  for (const Diagnostic& error : Check(*Source::FromText(text), options)) {
    if (error.severity != Severity::kError) continue;
    const SourcePosition at =
        error.source.PositionAt(error.range.value_or(SourceRange()).begin);
    errors.push_back(StrCat(at.line, ":", at.column, " ",
                            std::string(DiagnosticCodeName(error.code))));
  }
  return errors;
}

std::string NamesIn(Computation computation) {
  std::string names;
  for (const Instruction instruction : computation.instructions()) {
    absl::StrAppend(&names, names.empty() ? "" : " ",
                    std::string(instruction.name()));
  }
  return names;
}

TEST(PastedTest, AModuleInAStringOfABrokenModuleHidesNoError) {
  const std::string inner =
      "HloModule in ENTRY e { ROOT p = f32[] parameter(0) }";
  const std::string body = "ENTRY main {\n  x = f32[] negate(missing)";
  for (const std::string& text : {
           "HloModule m, origin_recovery_table={\n  {\"a\"} : {\"b\"}, \"" +
               inner + "\"\n}\n" + body + "\n}\n",
           "HloModule m, origin_recovery_table={\n  {\"a\"} : {\"b\"},\n  "
           "\"\n" +
               inner + "\n  \"\n}\n" + body + "\n}\n",
           "HloModule m\n" + body + ",\n    backend_config=\"" + inner +
               "\"\n}\n",
       }) {
    EXPECT_THAT(Parse(*Source::FromText(text)).diagnostics.ToString(),
                testing::HasSubstr("[undefined-name]"))
        << text;
  }
}

TEST(PastedTest, LearnsAnyPrefix) {
  for (const char* prefix : {
           "I0102 03:04:05.67890# 12# dump.cc:42] ",
           "2024-01-02 03:04:#.1: E    #1 a/b.cc:7] ",
           "E       ",
           "(Worker pid=#, ip=10.0.0.#) ",
           "\x1B[2m\x1B[36m(Actor pid=#)\x1B[0m ",
           "[pod/train-7d9f-x2k/main] 2024-05-06T07:08:#.1Z ",
           "test (3.11)\tRun tests\t2024-05-06T07:08:#.0Z ",
           "[1,#]<stderr>:",
           "INFO:absl:",
           "trainer_1  | ",
           "> ",
           "+",
           "-",
           "    #\t",
           "logs/run.txt:#:",
           "{rank #} ",
       }) {
    ExpectClean(OnEachLine(prefix));
    ExpectClean(StrCat(prefix, "Compiling {a: 1\n", OnEachLine(prefix), prefix,
                       "Done\n}\nexit 1\n"));
  }
}

TEST(PastedTest, SkipsOtherMessagesOfALog) {
  const std::string log = OnEachLine("I01 1:# a.cc:1] ");
  ExpectClean(absl::StrReplaceAll(
      log, {{"parameter(1)\n", "parameter(1)\nW01 1:7 b.cc:2] Slow step\n"}}));
  ExpectClean(StrCat("config {\n  x = y[0]\n}\n", log,
                     "Traceback (most recent call last):\n  y = f(x)\n"
                     "Error: no layout for %r = f32[] reduce(%y, %zero)\n"));
  ExpectClean(absl::StrReplaceAll(
      OnEachLine("E   "), {{"HloModule", "AssertionError: HloModule"}}));
}

TEST(PastedTest, TextBeforeTheHeaderNeverCostsIt) {
  for (const char* title :
       {"text = ", "got ", "Out[3]: ", "=== After fusion === ", "'", "\"",
        "hlo = \"\"\"", "R\"(", "`", "<pre>", "module (3 of 4) ", "1. "}) {
    ExpectClean(StrCat(title, kClean));
  }
  ExpectClean(StrCat("See the HloModule below\n\n", kClean));
  EXPECT_THAT(
      ErrorsIn(
          "got: HloModule , num_partitions=2\ne {\n p = f32[] parameter(0)\n}"),
      ElementsAre("1:16 syntax"));
}

TEST(PastedTest, ASlipIsNoPrefix) {
  EXPECT_THAT(ErrorsIn("A title\ne {\n  ROTO p = f32[] parameter(0)\n}"),
              ElementsAre("3:8 syntax"));
}

TEST(PastedTest, ReadsStrings) {
  const std::string escaped = absl::CEscape(kClean);
  const std::string json = absl::StrReplaceAll(
      escaped, {{"\\\\\\'", "\\\\'"}, {"/", "\\/"}, {">", "\\u003e"}});
  for (const std::string& text : {
           StrCat("'", escaped, "'"),
           StrCat("In [2]: what's next\nOut[2]: b'", escaped, "'\n"),
           StrCat("text: ", escaped),
           StrCat(R"({"level": "INFO", "hlo": ")", json, R"(", "n": 1})"),
           StrCat("RuntimeError('It failed:\\n", escaped, "Try again.')"),
           StrCat("(", OnEachLine("'", "\\n'", absl::CEscape), ")"),
           StrCat("\"text\": [\n", OnEachLine("  \"", "\\n\",", absl::CEscape),
                  "]"),
           StrCat("[", OnEachLine("'", "',", absl::CEscape), "]"),
           OnEachLine(R"({"time":"12:#","log":")", R"(\n","stream":"stderr"})",
                      absl::CEscape),
           StrCat("auto text = R\"hlo(", kClean, ")hlo\";"),
           StrCat("def f():\n  '''Its ENTRY.'''\n  return r'''", kClean, "'''"),
           StrCat("text = \"\"\"\\\n", kClean, "\"\"\""),
           StrCat("text = \"\"\"",
                  absl::StrReplaceAll(kClean, {{"\\", "\\\\"}}), "\"\"\""),
           StrCat("text = f'''",
                  absl::StrReplaceAll(
                      kClean, {{"\\", "\\\\"}, {"{", "{{"}, {"}", "}}"}}),
                  "'''"),
       }) {
    ExpectClean(text);
  }
  EXPECT_EQ(Print(*ParseModule(escaped)), Print(*ParseModule(kClean)));
}

TEST(PastedTest, AnEscapedStringKeepsTheOffsetsOfItsInstructions) {
  const std::string text = StrCat("'", absl::CEscape(kClean), "'");
  const Module module = *ParseModule(text);
  EXPECT_TRUE(internal::Access::Data(module).is_unescaped);
  EXPECT_EQ(module.entry().root().source_range().value_or(SourceRange()).begin,
            text.find("%r = "));
  EXPECT_FALSE(
      internal::Access::Data(*ParseModule(StrCat("R\"(", kClean, ")\"")))
          .is_unescaped);
}

TEST(PastedTest, ChecksEachStringOfATestOnItsOwn) {
  const std::string test =
      R"cc(TEST(A, B) {
             HloModule* module = Run(R"(
    ENTRY e {
      x = f32[2] parameter(0)
  )");
             EXPECT_THAT(Text(), HasSubstr("HloModule m"));
             FileCheck(R"(
    // CHECK: ENTRY e {
    ; CHECK-NEXT: x = f32[2] parameter(0)
  )");
             Run(R"(e { x = f32[2] parameter(0) })", R"(ENTRY e {
      x = f32[2] parameter(0)
      y = f32[3] abs(x) })");
           })cc";
  EXPECT_THAT(ErrorsIn(test),
              ElementsAre("4:30 unexpected-end", "13:11 result-shape"));
  EXPECT_EQ(ParseText(test).modules.size(), 2);
}

TEST(PastedTest, APageMayHaveBothStringsAndPlainModules) {
  const ParseResult result =
      ParseText(StrCat("I ran\n```python\nrun(r'''", kClean,
                       "''')\n```\nand got\n```\n", kClean, "```\n"));
  EXPECT_TRUE(result.ok()) << result.diagnostics.ToString();
  EXPECT_EQ(result.modules.size(), 2);
}

TEST(PastedTest, ReadsLooseInstructionsInAnyOrder) {
  const std::string a =
      "%a = f32[2]{0} negate(f32[2]{0} %p), metadata={op_name=\"a b\"}";
  const std::string b = "%b = f32[2]{0} abs(f32[2]{0} %a)";
  for (const std::string& text : {
           StrCat(a, "\n", b),
           StrCat(b, "\n", a, "\n", b),
           StrCat("  1. Size: 2.0G\n  XLA label: ", b,
                  "\n  y = f(x)\n  ====\n  2. Shape: f32[2]{0}\n  XLA label: ",
                  a, "\n"),
           StrCat("Op\tTime\n", a, "\t12.5%\n", b, "\t3%\n"),
           StrCat("| 1 | `", a, "` | 12 us |\n| 2 | `", b, "` | 3 us |\n"),
           StrCat(R"([{"long_name": ")", absl::CEscape(a),
                  R"("}, {"long_name": ")", b, "\"}]"),
           StrCat("I01 1:2 a.cc:3] ", a, "\nI01 1:3 a.cc:3] ", b, "\n"),
       }) {
    const absl::StatusOr<Module> module = ParseModule(text);
    ASSERT_TRUE(module.ok()) << text << module.status();
    EXPECT_EQ(NamesIn(module->entry()), "p a b") << text;
    EXPECT_EQ(module->entry().root().operands()[0].metadata().op_name, "a b");
  }
  EXPECT_THAT(ErrorsIn(StrCat("label: ", b, " dimensions={0}")),
              ElementsAre("1:41 syntax"));
  EXPECT_THAT(ErrorsIn(StrCat(a, "\n", b), {.strict = true}),
              ElementsAre("2:1 syntax"));
}

TEST(PastedTest, AnInstructionWithUnknownInputsHidesNothingAfterIt) {
  const std::string value = "y = f32[2] add(a, b)";
  EXPECT_THAT(ErrorsIn(StrCat(value, "\nHloModule m\ne { p = f32[] abs(q) }")),
              testing::Contains("2:1 syntax"));
  EXPECT_THAT(ErrorsIn(StrCat(value, "\ne {\n  p = f32[] parameter(0)\n}")),
              testing::Contains("2:1 syntax"));
  EXPECT_THAT(ErrorsIn(StrCat("x = f32[2] add(a, b\n", value)),
              testing::Contains("2:1 syntax"));
  EXPECT_EQ(NamesIn(ParseModule(StrCat(value, ",\n  metadata={op_name=\"f\"}\n",
                                       "z = f32[2] abs(y)"))
                        ->entry()),
            "y z");
}

TEST(PastedTest, AnOperandOfARepeatedInstructionMayHaveAnotherShape) {
  const absl::StatusOr<Module> module =
      ParseModule("y = f32[4] negate(f32[4] a)\ny = f32[2] negate(f32[2] a)");
  ASSERT_TRUE(module.ok()) << module.status();
  EXPECT_EQ(module->entry().parameters().size(), 2);
  EXPECT_THAT(
      ErrorsIn("y = f32[4] negate(f32[4] a)\nz = f32[2] negate(f32[2] a)"),
      ElementsAre("2:19 written-shape-mismatch"));
}

TEST(PastedTest, ALoneInstructionReadsBackWithoutWhatItRefersTo) {
  for (const auto& [text, complaint] :
       std::vector<std::pair<std::string, std::string>>{
           {"%f = f32[] fusion(f32[] %x), kind=kLoop, calls=%body",
            "the callee '%body' is not in"},
           {"%c = f32[] conditional(s32[] %i, f32[] %x), "
            "branch_computations={%one}",
            "is not in the text"},
           {"%d = f32[1] async-done(((f32[4]), f32[1], s32[]) %s)",
            "the start of this"},
           {"%d = f32[1] slice-done(((f32[4]), f32[1], s32[]) %s)",
            "the start of this"},
           {"%p = f32[] parameter(3)", "numbered anew"},
       }) {
    const absl::StatusOr<Module> module = ParseModule(text);
    ASSERT_TRUE(module.ok()) << module.status();
    const absl::StatusOr<Module> again = ParseModule(Print(*module));
    ASSERT_TRUE(again.ok()) << again.status();
    EXPECT_EQ(Print(*again), Print(*module));
    EXPECT_THAT(Check(*Source::FromText(text)).ToString(),
                HasSubstr(complaint));
  }
}

TEST(PastedTest, PointsAtATrailingComma) {
  EXPECT_THAT(
      ErrorsIn("e {\n  x = f32[] parameter(0),\n  y = f32[] abs(x),\n}"),
      ElementsAre("2:25 syntax", "3:19 syntax"));
}

// Wherever the text ends, once an instruction is whole.
TEST(PartialTest, KeepsEachWholeInstructionAndNoOther) {
  for (const std::string& whole :
       {std::string(kClean), OnEachLine("(pid=#) ")}) {
    const size_t first = whole.find('\n', whole.find("%a = ")) + 1;
    for (size_t size = first; size < whole.rfind('}'); ++size) {
      const std::string text = whole.substr(0, size);
      const ParseResult result = ParseText(text, {.partial = true});
      ASSERT_TRUE(result.ok()) << text << result.diagnostics.ToString();
      size_t expected = 0;
      for (const absl::string_view line :
           absl::StrSplit(text.substr(0, text.rfind('\n')), '\n')) {
        expected += line.find(" = ") != line.npos ? 1 : 0;
      }
      EXPECT_EQ(result.modules[0].instruction_count(), expected) << text;
      if (ParseText(text).ok()) continue;  // It ends between two computations.
      EXPECT_THAT(result.diagnostics.ToString(), HasSubstr("cut short"))
          << text;
      EXPECT_THAT(ErrorsIn(text, {.partial = true}), ElementsAre()) << text;
    }
  }
}

TEST(PartialTest, GoesOnAfterTheCut) {
  const std::string clean = kClean;
  const std::string cut = clean.substr(0, clean.find("um\n}"));
  for (const char* rest :
       {"\nKilled by a \"signal\n", "... [truncated]\n", "\n"}) {
    const ParseResult result =
        ParseText(StrCat(cut, rest, kClean), {.partial = true});
    ASSERT_EQ(result.modules.size(), 2) << result.diagnostics.ToString();
    EXPECT_EQ(NamesIn(result.modules[0].entry()), "zero x y");
    EXPECT_EQ(Print(result.modules[1]), Print(*ParseModule(kClean)));
  }
}

TEST(PartialTest, KeepsTheNameOfACalleeThatIsLost) {
  const std::string clean = kClean;
  for (const std::string& text :
       {clean.substr(clean.find("eter(0)")),
        absl::StrReplaceAll(clean, {{"add(%a, %b)\n}", "ad"}})}) {
    const absl::StatusOr<Module> module = ParseModule(text, {.partial = true});
    ASSERT_TRUE(module.ok()) << module.status();
    EXPECT_EQ(module->computations().size(), 1);
    EXPECT_THAT(Print(module->entry().root()), HasSubstr("to_apply=%sum"));
  }
}

TEST(PartialTest, HidesNoOtherFault) {
  const std::string wrong = absl::StrReplaceAll(kClean, {{"add(%a", "add(%q"}});
  for (const std::string& text : {wrong, wrong.substr(0, wrong.size() - 9)}) {
    EXPECT_THAT(ErrorsIn(text, {.partial = true}),
                ElementsAre("18:24 undefined-name"));
  }
}

TEST(PartialTest, LeavesOutALooseInstructionThatIsCut) {
  const std::string text =
      "label: a = f32[] abs(f32[] p)\nlabel: b = f32[] add(f32[] a, "
      "f3...\nSize: 2\n";
  EXPECT_FALSE(ParseText(text).ok());
  EXPECT_EQ(NamesIn(ParseModule(text, {.partial = true})->entry()), "p a");
}

}  // namespace
}  // namespace hlo
