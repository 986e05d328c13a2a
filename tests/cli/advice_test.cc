// `hlo lint` and `hlo compare` on files and folders.

#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/tests/cli/shell.h"

namespace hlo::cli::advice_test {
namespace {

using ::testing::HasSubstr;

// `write N FILE` writes a module that negates N floats.
Outcome RunWithWriter(const std::string& script) {
  return RunShell(
      R"sh(write() { printf 'HloModule jit_f\nFileNames\n1 "f.py"\nFunctionNames\n1 "f"\nFileLocations\n1 {file_name_id=1 function_name_id=1 line=1}\nStackFrames\nENTRY e {\nx = f32[%d] parameter(0)\nROOT y = negate(x)\n}\n' $1 >$2; }
    write 1000000 small.hlo; write 2000000 large.hlo
    )sh" +
      script);
}

TEST(Lint, ExitsWithWhetherItFoundAnything) {
  EXPECT_EQ(RunWithWriter("hlo lint small.hlo").exit_code, 1);
  EXPECT_EQ(RunWithWriter("hlo lint --ignore=padding,missed-donation small.hlo")
                .exit_code,
            0);
  EXPECT_EQ(RunWithWriter("hlo lint --select=typo small.hlo").exit_code, 2);
  EXPECT_EQ(RunWithWriter("echo 'HloModule m {' | hlo lint -").exit_code, 2);
}

TEST(Lint, SaysWhatDifferedBetweenCompilations) {
  const auto compiled = [](const std::string& sizes) {
    return RunWithWriter("mkdir d; i=0; for n in " + sizes +
                         "; do write $n "
                         "d/module_000$((i++)).jit_f.before_optimizations.txt; "
                         "done; hlo lint d")
        .out;
  };
  EXPECT_THAT(compiled("1 2 3 4"),
              HasSubstr("compiled 4 times: x is f32[1], f32[2], f32[3], ..."));
  EXPECT_THAT(compiled("1 1 1"), HasSubstr("nothing that HLO shows"));
  EXPECT_THAT(compiled("1 2 4"), HasSubstr("No findings"));
}

TEST(Compare, ABuildThatFailsItsGuardIsNotSaved) {
  const Outcome outcome =
      RunWithWriter(R"(hlo compare --save=base.json small.hlo; cp base.json was
      hlo compare --fail-above=memory:5% --save=base.json base.json large.hlo >/dev/null; echo $?; cmp base.json was
      hlo compare --save=large.hlo small.hlo; echo $?)");
  EXPECT_EQ(outcome.out, "1\n2\n");
  EXPECT_THAT(
      outcome.err,
      HasSubstr("jit_f: memory went from 7.6 MiB to 15.3 MiB (+100.0%)"));
}

TEST(Compare, TakesADumpAtTheStageOfTheOtherSide) {
  const Outcome outcome = RunWithWriter(
      R"(mkdir d; cp small.hlo d/module_0001.jit_f.before_optimizations.txt
      sed '1s/$/, is_scheduled=true/' large.hlo >d/module_0001.jit_f.cpu_after_optimizations.txt
      hlo compare --fail-above=flops:0 small.hlo d)");
  EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("The two are the same graph."));
}

TEST(Compare, ARenamedModuleDoesNotEscapeItsGuard) {
  const Outcome outcome = RunWithWriter(
      R"(mkdir a b; cp small.hlo a; cp small.hlo b; sed s/jit_f/jit_g/ large.hlo >b/other.hlo
      hlo compare --fail-above=memory:1MiB a b)");
  EXPECT_EQ(outcome.exit_code, 1);
  EXPECT_THAT(outcome.err, HasSubstr("jit_g: it is new"));
}

TEST(Compare, AGuardAcrossStagesIsAnError) {
  EXPECT_EQ(RunWithWriter("sed '1s/$/, is_scheduled=true/' small.hlo | hlo "
                          "compare --fail-above=flops:0 small.hlo -")
                .exit_code,
            2);
}

TEST(Lint, JsonHasEveryFinding) {
  EXPECT_EQ(RunWithWriter("for i in $(seq 12); do sed s/jit_f/m$i/ small.hlo "
                          ">m$i.hlo; done; hlo lint --json m*.hlo | wc -l")
                .out,
            "12\n");
}

TEST(Compare, ProfilesHaveTimes) {
  EXPECT_THAT(
      RunShell(
          R"(p="$root"/testdata/forms/tpu.xplane.pb; hlo compare --save=b.json "$p"; hlo compare --fail-above=time:0 b.json "$p")")
          .out,
      HasSubstr("0  time"));
}

}  // namespace
}  // namespace hlo::cli::advice_test
