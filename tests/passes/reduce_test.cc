#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/hlo.h"
#include "hlo/testing/matchers.h"
#include "hlo/tests/support/files.h"

namespace hlo {
namespace {

using TextTest = std::function<bool(const std::string&)>;

TextTest HasAll(const std::vector<std::string>& pieces) {
  return [=](const std::string& text) {
    return std::ranges::all_of(pieces, [&](const std::string& piece) {
      return text.find(piece) != std::string::npos;
    });
  };
}

struct Reduced {
  Module module;
  size_t tests;
};

// Also checks what is promised of every candidate.
Reduced ReduceChecked(const Module& module, const TextTest& test,
                      size_t jobs = 1) {
  const bool was_valid = Verify(module).ok();
  Reducer reducer = Reducer::For(module).value();
  std::set<std::string> seen;
  for (auto next = reducer.Propose(jobs); !next.empty();
       next = reducer.Propose(jobs)) {
    std::vector<bool> passed;
    for (const Reducer::Candidate& candidate : next) {
      EXPECT_TRUE(seen.insert(candidate.text).second) << candidate.text;
      EXPECT_TRUE(was_valid ? Check(*Source::FromText(candidate.text)).ok()
                            : ParseModule(candidate.text).ok())
          << candidate.step << "\n"
          << candidate.text;
      passed.push_back(test(candidate.text));
    }
    reducer.Judge(passed);
  }
  return {Clone(reducer.best().module), seen.size()};
}

Module ReducedText(std::string_view text,
                   const std::vector<std::string>& pieces) {
  return ReduceChecked(ParseModule(text).value(), HasAll(pieces)).module;
}

std::string LongChain(int length) {
  std::string text = "e { x0 = f32[8,8] parameter(0)\n";
  for (int i = 0; i < length; ++i) {
    absl::StrAppend(&text, "x", i + 1, " = ",
                    i == length / 3 ? "tanh" : "negate", "(x", i, ")\n");
  }
  return text + "}";
}

TEST(ReduceTest, TestsGrowWithTheLogarithmOfTheSize) {
  const auto [module, tests] =
      ReduceChecked(ParseModule(LongChain(512)).value(), HasAll({" tanh("}));
  EXPECT_THAT(module,
              IsEquivalentHlo("e { x = f32[1,1] parameter(0) y = tanh(x) }"));
  EXPECT_LE(tests, 30);
}

constexpr std::string_view kNestedWork = R"(
HloModule m, num_partitions=2
fused { a = f32[4,6] parameter(0) b = f32[4,6] parameter(1)
  s = sine(a) m = multiply(s, b) r = f32[24] reshape(m) ROOT l = log(r) }
more { c = (s32[], f32[4,6], f32[24]) parameter(0) n = get-tuple-element(c), index=0
  limit = s32[] constant(5) ROOT lt = compare(n, limit), direction=LT }
turn { p = (s32[], f32[4,6], f32[24]) parameter(0)
  i = get-tuple-element(p), index=0 v = get-tuple-element(p), index=1
  one = s32[] constant(1) j = add(i, one) w = cosine(v), sharding={replicated}
  f = f32[24] fusion(v, w), kind=kInput, calls=fused, metadata={op_name="f"}
  ROOT t = tuple(j, w, f) }
ENTRY e { x = f32[4,6] parameter(0) y = f32[24] parameter(1) zero = s32[] constant(0)
  q = sqrt(x) first = tuple(zero, q, y) loop = while(first), condition=more, body=turn
  ROOT out = get-tuple-element(loop), index=2 })";

TEST(ReduceTest, KeepsAFusionAroundWhatIsNeeded) {
  EXPECT_THAT(ReducedText(kNestedWork, {"kind=kInput", " log("}),
              IsEquivalentHlo(R"(
      f { a = f32[1] parameter(0) l = log(a) }
      ENTRY e { x = f32[1] parameter(0) r = f32[1] fusion(x), kind=kInput, calls=f })"));
}

TEST(ReduceTest, InlinesWhenTheFaultSpansACall) {
  const Module module = ReducedText(kNestedWork, {" sqrt(", " sine("});
  EXPECT_EQ(module.computations().size(), 1);
  EXPECT_LE(module.instruction_count(), 4);
}

TEST(ReduceTest, DropsLoopStateAndNeverStopsTheCount) {
  const auto test = [](const std::string& text) {
    const bool tests_count = text.find("compare(") != std::string::npos;
    if (tests_count && text.find(" while(") != std::string::npos) {
      EXPECT_THAT(text, testing::HasSubstr("add(%i, %one)"));
    }
    return HasAll({" while(", " cosine(", "direction=LT"})(text);
  };
  const Module module =
      ReduceChecked(ParseModule(kNestedWork).value(), test).module;
  EXPECT_EQ(module.FindInstruction("loop")->shape().ToString(),
            "(s32[], f32[1,1]{1,0})");
}

TEST(ReduceTest, CanKeepTheEntrysSignature) {
  const Module module = ReducedText(
      kNestedWork, {"(x: f32[4,6], y: f32[24]) -> f32[24]", " sqrt("});
  EXPECT_LE(module.instruction_count(), 6) << module;
}

TEST(ReduceTest, NarrowsWhatTakesManyArrays) {
  constexpr std::string_view kWide = R"(
    less { a = f32[] parameter(0) b = f32[] parameter(1) c = s8[] parameter(2)
           d = s8[] parameter(3) ROOT lt = compare(a, b), direction=LT }
    pair { e = f32[] parameter(0) f = s8[] parameter(1) g = f32[] parameter(2)
           h = s8[] parameter(3) k = add(e, g) l = add(f, h) ROOT t = tuple(k, l) }
    ENTRY m { x = f32[4] parameter(0) y = s8[4] parameter(1) u = f32[] constant(0)
      v = s8[] constant(0) s = sort(x, y), dimensions={0}, to_apply=less
      r = reduce(x, y, u, v), dimensions={0}, to_apply=pair
      b = ((f32[4], s8[4]), (f32[8], s8[8])) all-gather-start(x, y), dimensions={0}, replica_groups={{0,1}}
      n = (f32[8], s8[8]) all-gather-done(b) ROOT o = tuple(s, r, n) })";
  for (const std::string opcode :
       {" sort(", " reduce(", " all-gather-start("}) {
    const Module module = ReducedText(kWide, {opcode});
    EXPECT_EQ(module.entry().parameters().size(), 1) << module;
  }
}

TEST(ReduceTest, ShrinksEachDimensionAsFarAsTheTestAllows) {
  const Module big = ParseModule(R"(
    e { a = f32[64,512] parameter(0) b = f32[512,512] parameter(1)
        d = dot(a, b), lhs_contracting_dims={1}, rhs_contracting_dims={0}
        r = f32[8,8,512] reshape(d) ROOT s = f32[8,2,512] slice(r), slice={[0:8],[6:8],[0:512]} })")
                         .value();
  const Module small =
      Reduce(big, [](const Module& module) {
        const auto dot = module.FindInstruction("d");
        return Print(module).find(" slice(%r)") != std::string::npos &&
               module.FindInstruction("r")->opcode() == Opcode::kReshape &&
               dot && dot->opcode() == Opcode::kDot &&
               dot->operands()[0].shape().dimensions()[1] >= 100;
      }).value();
  EXPECT_EQ(small.entry().signature().ToStringWithoutLayout(),
            "(a: f32[1,128], b: f32[128,1]) -> f32[1,1,1]");
}

TEST(ReduceTest, RefusesAModuleThatDoesNotPass) {
  const Module module = ParseModule(kNestedWork).value();
  EXPECT_TRUE(absl::IsFailedPrecondition(
      Reduce(module, [](const Module&) { return false; }).status()));
}

// A test that passes at random leads through states that no sensible one would.
TEST(ReduceTest, HoldsItsPromisesOnEveryInputWhateverTheJobs) {
  const auto whim = [](const std::string& text) {
    uint32_t sum = 0;
    for (const char c : text) sum = sum * 31 + static_cast<uint8_t>(c);
    return sum % 5 == 0;
  };
  for (const std::string& path :
       test::ListFiles("testdata/round_trip", ".hlo")) {
    SCOPED_TRACE(path);
    for (const Module& module : Parse(Source::FromFile(path).value()).modules) {
      EXPECT_EQ(Print(ReduceChecked(module, whim).module),
                Print(ReduceChecked(module, whim, 3).module));
    }
  }
}

}  // namespace
}  // namespace hlo
