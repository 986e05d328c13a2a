#include "hlo/verifier/verifier.h"

#include <cstddef>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "gtest/gtest.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/editor/editor.h"
#include "hlo/parser/parser.h"
#include "hlo/verifier/check.h"
#include "hlo/verifier/internal/verdict_cache.h"

namespace hlo {
namespace {

using internal::Cat;

std::string ReadCaseFile(std::string_view name) {
  const auto source = Source::FromFile(Cat("testdata/verifier/", name));
  EXPECT_TRUE(source.ok()) << source.status();
  return source.ok() ? std::string(source->text()) : "";
}

// A whole module, or else instructions for the entry of prelude.hlo.
Source SourceOf(std::string_view text) {
  static const auto* const kPrelude =
      new std::string(ReadCaseFile("prelude.hlo"));
  if (text.starts_with("HloModule")) return *Source::FromText(text);
  return *Source::FromText(
      absl::StrReplaceAll(*kPrelude, {{"...", internal::ToAbsl(text)}}));
}

std::string_view TextAt(const Source& source, SourceRange range) {
  return source.text().substr(range.begin, range.end - range.begin);
}

// As the case files write it: each error's code, underlined text and message.
std::string Verdict(std::string_view text, const CheckOptions& options) {
  std::string verdict;
  for (const Diagnostic& error : Check(SourceOf(text), options)) {
    verdict += Cat(error.severity == Severity::kError ? "// " : "// warning: ",
                   DiagnosticCodeName(error.code), " at ",
                   TextAt(error.source, error.range.value_or(SourceRange())),
                   "\n// ", error.message, "\n");
  }
  return verdict.empty() ? "// valid\n" : verdict;
}

// Cases have blank lines between them, and end in their verdicts.
std::vector<std::string> CasesIn(std::string_view name) {
  return absl::StrSplit(ReadCaseFile(Cat(name, ".txt")), "\n\n");
}

std::string WithoutVerdict(const std::string& example) {
  return example.substr(0, example.find("\n// ") + 1);
}

constexpr std::string_view kDefaultModeFiles[] = {
    "async",          "buffers",     "collectives", "contraction",
    "control_flow",   "elementwise", "modules",     "numerics",
    "other_dialects", "reduction",   "reshaping",   "shapes_and_shardings",
    "slicing"};

void ExpectVerdicts(std::string_view name, const CheckOptions& options = {}) {
  for (const std::string& example : CasesIn(name)) {
    const std::string text = WithoutVerdict(example);
    EXPECT_EQ(text + Verdict(text, options),
              example.ends_with('\n') ? example : example + "\n");
  }
}

TEST(Verify, GivesTheRecordedVerdicts) {
  for (const std::string_view name : kDefaultModeFiles) ExpectVerdicts(name);
  ExpectVerdicts("exact_precision", {.allow_mixed_precision = false});
  ExpectVerdicts("layout_sensitive", {.layout_sensitive = true});
}

// Each case gets a computation of its own, twice over, so that the cache meets
// both equal instructions and those that differ in one thing.
std::string AllCasesInOneModule() {
  const std::string prelude = ReadCaseFile("prelude.hlo");
  const size_t entry = prelude.find("ENTRY");
  const std::string body = prelude.substr(prelude.find('{', entry));
  std::vector<std::string_view> names = {"exact_precision", "layout_sensitive"};
  names.insert(names.end(), std::begin(kDefaultModeFiles),
               std::end(kDefaultModeFiles));
  std::string all = prelude.substr(0, entry);
  size_t count = 0;
  for (const std::string_view name : names) {
    for (const std::string& example : CasesIn(name)) {
      const std::string text = WithoutVerdict(example);
      // Only one async-start in a module may run each of the prelude's callees.
      if (text.starts_with("HloModule") ||
          absl::StrContains(text, "async-start") ||
          !ParseModule(SourceOf(text).text()).ok()) {
        continue;
      }
      const std::string filled = absl::StrReplaceAll(body, {{"...", text}});
      all += Cat("case_", count, filled, "again_", count, filled);
      ++count;
    }
  }
  return all;
}

TEST(Verify, GivesTheSameDiagnosticsWithoutItsCache) {
  const auto module = ParseModule(AllCasesInOneModule());
  ASSERT_TRUE(module.ok()) << module.status();
  for (const bool is_demanding : {false, true}) {
    const VerifyOptions options = {.layout_sensitive = is_demanding,
                                   .allow_mixed_precision = !is_demanding,
                                   .max_errors = 0};
    const Diagnostics cached = Verify(*module, options);
    const Diagnostics plain =
        internal::Verify(*module, options, internal::Caching::kOff);
    EXPECT_GT(plain.error_count(), 200);
    ASSERT_EQ(cached.size(), plain.size());
    for (size_t i = 0; i < plain.size(); ++i) {
      ASSERT_EQ(cached[i].ToString(), plain[i].ToString());
    }
  }
}

// The codes of the errors, with spaces between them.
std::string Codes(const Diagnostics& diagnostics) {
  std::string codes;
  for (const Diagnostic& error : diagnostics) {
    codes += Cat(codes.empty() ? "" : " ", DiagnosticCodeName(error.code));
  }
  return codes;
}

std::string CodesOf(std::string_view text, const CheckOptions& options = {}) {
  return Codes(Check(SourceOf(text), options));
}

TEST(Verify, DoesNotBlameTheUsersOfAWrongShape) {
  EXPECT_EQ(CodesOf("wrong = f32[5] negate(v)  user = f32[4] add(v, wrong)"),
            "result-shape");
  EXPECT_EQ(CodesOf("wrong = f32[5] reshape(v)  user = f32[4] add(v, wrong)"),
            "result-shape");
  EXPECT_EQ(CodesOf("wrong = f32[?] negate(v)  user = f32[4] add(v6, wrong)"),
            "invalid-shape");
  EXPECT_EQ(CodesOf(R"(HloModule m, entry_computation_layout={(f32[])->f32[]}
      f { x = f32[] parameter(0)  ROOT y = s32[] negate(x) }
      ENTRY e { p = f32[] parameter(0)  ROOT r = f32[] call(p), to_apply=f })"),
            "result-shape");
}

TEST(Verify, BlamesAUserThatIsWrongEitherWay) {
  EXPECT_EQ(CodesOf("wrong = f32[5] negate(v)  user = f32[6] add(v6, wrong)"),
            "result-shape operand-shape");
}

TEST(Verify, TellsApartInstructionsThatDifferInOneThing) {
  EXPECT_EQ(CodesOf(R"(
      right = f32[6] reduce(m, zero), dimensions={0}, to_apply=sum
      attribute = f32[6] reduce(m, zero), dimensions={1}, to_apply=sum
      callee = f32[6] reduce(m, zero), dimensions={0}, to_apply=less
      operand = f32[6] reduce(m, v), dimensions={0}, to_apply=sum
      same = f32[6] reduce(m, v), dimensions={0}, to_apply=sum)"),
            "result-shape callee-signature operand-shape operand-shape");
}

TEST(Verify, PointsAtTheOtherPlaces) {
  const Diagnostics errors =
      Check(SourceOf("r = f32[4] call(f32[6] %v6), to_apply=flip"));
  ASSERT_EQ(errors.size(), 1);
  const Diagnostic& error = errors[0];
  EXPECT_EQ(TextAt(error.source, *error.range), "f32[6] %v6");
  ASSERT_EQ(error.notes.size(), 2);
  EXPECT_EQ(TextAt(error.source, *error.notes[0].range), "v6");
  EXPECT_EQ(TextAt(error.source, *error.notes[1].range), "x");
}

TEST(Verify, StopsAtTheLimit) {
  const auto module = ParseModule(
      SourceOf(
          "r1 = f32[1] negate(v)  r2 = f32[2] negate(v)  r3 = f32[3] negate(v)")
          .text());
  ASSERT_TRUE(module.ok()) << module.status();
  EXPECT_EQ(Codes(Verify(*module, {.max_errors = 1})),
            "result-shape too-many-errors");
  EXPECT_EQ(Verify(*module, {.max_errors = 3}).size(), 3);
  EXPECT_EQ(Verify(*module, {.max_errors = 0}).size(), 3);
}

TEST(Verify, ClipsTheShapesInAMessage) {
  std::string wide = "f32[]";
  for (int i = 0; i < 10'000; ++i) wide += ", f32[]";
  const Diagnostics errors = Check(SourceOf(Cat(
      "p = (", wide, ", s8[]) parameter(15)  r = (", wide, ", u8[]) copy(p)")));
  ASSERT_EQ(errors.size(), 1);
  EXPECT_LT(errors[0].message.size(), 400);
  EXPECT_TRUE(errors[0].message.ends_with("element {10001} is u8[], not s8[]"));
}

TEST(Verify, NamesAnInstructionThatHasNoText) {
  Module module = NewModule();
  Editor editor(module);
  const Instruction x =
      *editor.AddParameter(module.entry(), *ParseShape("f32[4]"));
  ASSERT_TRUE(editor
                  .AddInstruction(module.entry(), Opcode::kCopyStart, {x},
                                  {.name = "lonely"})
                  .ok());
  const Diagnostics errors = Verify(module);
  ASSERT_EQ(errors.size(), 1);
  EXPECT_FALSE(errors[0].range.has_value());
  EXPECT_EQ(errors[0].message, "'lonely' in 'main': 'lonely' has no copy-done");
}

TEST(Verify, PassesOverWhatWasErased) {
  auto module = ParseModule(R"(HloModule m
      unused { x = f32[] parameter(0)  ROOT y = s32[] negate(x) }
      ENTRY e {
        p = f32[4] parameter(0)
        wrong = f32[5] negate(p)
        ROOT r = f32[4] negate(p)
      })");
  ASSERT_TRUE(module.ok()) << module.status();
  Editor editor(*module);
  EXPECT_EQ(Codes(Verify(*module)), "result-shape result-shape");
  ASSERT_TRUE(editor.Erase(*module->FindInstruction("wrong")).ok());
  EXPECT_EQ(Codes(Verify(*module)), "result-shape");
  ASSERT_TRUE(editor.Erase(*module->FindComputation("unused")).ok());
  EXPECT_EQ(Codes(Verify(*module)), "");
}

TEST(Check, VerifiesAroundSyntaxErrors) {
  constexpr std::string_view kText = R"(HloModule m
      broken { x = f32[ parameter(0)
               ROOT y = f32[] negate(x) }
      ENTRY e {
        p = f32[] parameter(0)
        early = s32[] negate(p)
        lost = f32[] negate(p p)
        quiet = f32[2] add(lost, p)
        also_quiet = f32[2] call(p, p), to_apply=broken
        ROOT late = s32[] negate(p)
      })";
  std::vector<size_t> lines;
  for (const Diagnostic& error : Check(SourceOf(kText))) {
    lines.push_back(error.source.LineNumberAt(error.range->begin));
  }
  EXPECT_EQ(lines, (std::vector<size_t>{2, 6, 7, 10}));
}

TEST(Check, RefusesAWrongLayoutInAWrittenTuple) {
  EXPECT_EQ(
      CodesOf("r = s32[] get-tuple-element((f32[4]{1}, s32[]) pair), index=1"),
      "malformed-shape");
}

TEST(Check, CountsErrorsOverAllModules) {
  constexpr std::string_view kBad =
      "HloModule m\nENTRY e { ROOT r = s32[] replica-id() }\n";
  EXPECT_EQ(CodesOf(Cat(kBad, kBad, kBad), {.max_errors = 2}),
            "result-shape result-shape too-many-errors");
}

TEST(Check, RefusesNewerFormsOnlyIfStrict) {
  for (const std::string_view text :
       {"s = ((f32[4]), ()) async-start(v), calls=flip  r = f32[4] "
        "async-done(s)",
        "s = ((f32[4]), ()) call-start(v), to_apply=flip  r = f32[4] "
        "call-done(s)",
        R"(s = ((f32[], f32[]), (f32[], f32[])) async-start(zero, zero),
           calls=running_sum, async_execution_thread="host"
       r = (f32[], f32[]) async-done(s))",
        "r = f32[4] copy(v), sharding={mesh['a'=2,'b'=2], unreduced{'b'}}",
        "r = f32[4] copy(v), sharding={mesh['a'=2,'b'=2], "
        "unreduced=max{'a'}}"}) {
    EXPECT_TRUE(Check(SourceOf(text)).ok()) << text;
    const Diagnostics strict = Check(SourceOf(text), {.strict = true});
    EXPECT_FALSE(strict.ok()) << text;
    EXPECT_EQ(Codes(strict), "new-syntax") << text;
  }
}

TEST(Check, SuggestsUpgradingAnOldForm) {
  const Diagnostics found =
      Check(SourceOf("r = (f32[4], s32[]) tuple-select(flag, pair, pair)"));
  EXPECT_NE(found.ToString().find("`hlo upgrade` may rewrite it"),
            std::string::npos);
}

TEST(Check, ReportsEachUseOfAnotherDialectOnce) {
  EXPECT_EQ(CodesOf("one = f32[4] frob(v)  two = f32[4] frob(one)"),
            "unknown-opcode unknown-opcode");
  // The module does not keep the shapes that are written before operands.
  EXPECT_FALSE(Check(SourceOf("r = f32[4] negate(f32[4]{0:Q(1)} v)")).ok());
}

}  // namespace
}  // namespace hlo
