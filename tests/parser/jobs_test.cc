// Threads may change how long parsing, verifying and printing take, and nothing
// else.

#include <cstddef>
#include <string>
#include <string_view>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/base/strings.h"
#include "hlo/hlo.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/tests/support/files.h"

namespace hlo {
namespace {

using internal::Append;
using internal::Cat;
using ::testing::HasSubstr;

// Returns all that a user could see.
std::string Results(std::string_view text, size_t jobs) {
  const Source source = *Source::FromText(text);
  std::string all = Check(source, {.max_errors = 3, .jobs = jobs}).ToString();
  const ParseResult result = Parse(source, {.jobs = jobs});
  all += result.diagnostics.ToString();
  for (const Module& module : result.modules) {
    for (PrintOptions options :
         {PrintOptions(), PrintOptions::Xla(), PrintOptions::Canonical()}) {
      options.jobs = jobs;
      all += Print(module, options);
    }
    for (const Computation computation : module.computations()) {
      Append(&all, computation.id(), ":", computation.callers().size(), ":");
      for (const Instruction instruction : computation.instructions())
        Append(&all, " ", instruction.id());
    }
  }
  return all;
}

// Returns what one thread gives.
std::string ExpectTheSameOnThreads(std::string_view text) {
  std::string expected = Results(text, 1);
  for (const size_t jobs : {2, 5})
    EXPECT_EQ(Results(text, jobs), expected) << jobs << " jobs";
  return expected;
}

size_t AdoptedChunks(std::string_view text, size_t jobs) {
  const ParseResult result = Parse(*Source::FromText(text), {.jobs = jobs});
  EXPECT_EQ(result.diagnostics.ToString(), "");
  return internal::Access::Data(result.modules.at(0)).absorbed.size();
}

// Returns a module of `early`, many computations, and an entry with `late`
// before its root.
std::string Long(std::string_view late, std::string_view early = "") {
  std::string text = Cat("HloModule m\n", early, R"(
sum {
  a = f32[] parameter(0)
  b = f32[] parameter(1)
  ROOT c = f32[] add(a, b)
}
)");
  for (int i = 0; i < 20; ++i) {
    Append(&text, "f", i, R"( {
  x = f32[4] parameter(0)
  zero = f32[] constant(0)
  ROOT r = f32[] reduce(x, zero), dimensions={0}, to_apply=sum
}
)");
  }
  return Cat(text, "ENTRY main {\n  x = f32[4] parameter(0)\n  ", late,
             "\n  ROOT y = f32[] fusion(x), kind=kLoop, calls=f0\n}\n");
}

TEST(JobsTest, EachThreadReadsAChunk) {
  const std::string text = Long(R"(i = s32[] constant(0)
  c = f32[] conditional(i, x, x), branch_computations={f1, f19}
  s = ((f32[4]), f32[]) call-start(x), to_apply=f2
  d = f32[] call-done(s))");
  EXPECT_EQ(AdoptedChunks(text, 4), 3);
  EXPECT_EQ(AdoptedChunks(text, 1), 0);
  EXPECT_EQ(AdoptedChunks(text, 0), 0) << "it is too small to repay a thread";
  ExpectTheSameOnThreads(text);
}

TEST(JobsTest, AChunkThatNeedsEarlierTextIsReadAgain) {
  for (const std::string_view late :
       {"inferred = call(x), to_apply=f1",
        "s = ((f32[4]), f32[]) async-start(x), calls=f1",
        "inline = f32[4] negate(f32[4] abs(x))"}) {
    EXPECT_EQ(AdoptedChunks(Long(late), 2), 0) << late;
    ExpectTheSameOnThreads(Long(late));
  }
}

TEST(JobsTest, FaultsThatSpanChunksAreFound) {
  constexpr char kBody[] = " {\n  ROOT p = f32[] parameter(0)\n}\n";
  const auto expect = [](const std::string& text, std::string_view message) {
    EXPECT_THAT(ExpectTheSameOnThreads(text), HasSubstr(std::string(message)));
  };
  expect(Long("", Cat("f19", kBody)), "already a computation 'f19'");
  expect(Long("", Cat("ENTRY first", kBody)), "only one ENTRY");
  expect(Long("c = f32[] call(x), to_apply=lost"), "no computation 'lost'");
  expect(Long("z = f32[] fusion(x), kind=kLoop, calls=f0"), "belongs to");
  expect(Long("z = f32[5] negate(x)", "g {\n  ROOT = \n}\n"), "[result-shape]");
}

TEST(JobsTest, ABraceNeedNotEndAComputation) {
  std::string braces;
  for (int i = 0; i < 300; ++i) braces += "}\n";
  ExpectTheSameOnThreads(
      Long(Cat("/*\n", braces, "g {\n  p = f32[] parameter(0)\n}\n", braces,
               braces, braces, braces, "*/")));
  ExpectTheSameOnThreads(Long("") + Long(""));
}

TEST(JobsTest, TestdataGivesTheSame) {
  for (const char* folder : {"testdata/round_trip", "testdata/diagnostics"}) {
    for (const std::string& path : test::ListFiles(folder, ".hlo")) {
      SCOPED_TRACE(path);
      ExpectTheSameOnThreads(test::ReadFile(path));
    }
  }
}

}  // namespace
}  // namespace hlo
