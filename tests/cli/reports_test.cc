// cost, memory and collectives, beyond what transcripts_test.cc runs.

#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/tests/cli/shell.h"

namespace hlo::cli::reports_test {
namespace {

using ::testing::HasSubstr;

TEST(Reports, SayWhatIsWrongWithTheirFlags) {
  const struct {
    const char* command;
    int exit_code;
    const char* message;
  } cases[] = {
      {"cost --peak-flops=1T", 2, "needs both"},
      {"cost --peak-flops=fast --bandwidth=1", 2,
       "--peak-flops takes a number"},
      {"cost --peak-flops=1 --bandwidth=nan", 2, "--bandwidth takes a number"},
      {"cost --stacks=python", 2, "--stacks needs --profile"},
      {"cost --profile=folded --json", 2, "exclude each other"},
      {"cost --profile=pprof model.hlo", 2, "of one module"},
      {"memory --at=c", 1, "no step of its own"},
      {"memory --at=nothing", 1, "'nothing'"},
      {"memory --space=1", 1, "nothing is in memory space S(1)"},
      {"collectives --mesh=data", 2, "a name and a positive size"},
      {"collectives --mesh=data=3", 1, "the module runs on 8"},
  };
  for (const auto& [command, exit_code, message] : cases) {
    const Outcome outcome =
        RunShell("hlo " + std::string(command) + " step.hlo");
    EXPECT_EQ(outcome.exit_code, exit_code) << command;
    EXPECT_THAT(outcome.err, HasSubstr(message));
    EXPECT_EQ(outcome.out, "") << command;
  }
}

TEST(Reports, GiveEveryTableTheRowsThatAreAskedFor) {
  const std::string products = R"(
      { echo 'ENTRY e {'
        for n in $(seq 1 9); do
          echo "x$n = f32[$n,$n] parameter($((n - 1))) d$n = dot(x$n, x$n), lhs_contracting_dims={1}, rhs_contracting_dims={0}"
        done
        echo 'r = tuple(d1, d2, d3, d4, d5, d6, d7, d8, d9) }'; } >p.hlo
      hlo cost p.hlo )";
  const std::string count = " | grep -c 'f32  *d[0-9]$'";
  EXPECT_EQ(RunShell(products + count).out, "5\n");
  EXPECT_EQ(RunShell(products + "--top=8" + count).out, "8\n");
  EXPECT_THAT(RunShell("hlo stats --top=1 step.hlo").out,
              HasSubstr("  and 13 more\n"));
}

TEST(Reports, KeepBinaryAndEscapesFromATerminal) {
  EXPECT_THAT(RunShellOnTerminal("hlo cost --profile=pprof step.hlo").out,
              HasSubstr("redirect it"));
  const Outcome outcome = RunShell(R"(
      sed -i 's/train.py/\\033[2J.py/; s/"data"/"\x1b"/' step.hlo
      for command in cost memory collectives 'cost --profile=folded'; do
        hlo $command step.hlo
      done)");
  EXPECT_THAT(outcome.out, HasSubstr("[2J.py"));
  EXPECT_EQ(outcome.out.find('\x1b'), std::string::npos);
}

TEST(Reports, FindLooksAtEveryFrameAndAtWholeNames) {
  const auto names = [](const std::string& flags) {
    return RunShell("hlo find " + flags + " step.hlo | cut -d' ' -f2 | xargs")
        .out;
  };
  EXPECT_EQ(names("--source=train.py:12"), "gathering w next_h\n");
  EXPECT_EQ(names("--source=train.py:30"),
            "gathering active w next_h next_i next loop last\n");
  EXPECT_EQ(names("--source=./train.py --matmul"), "next_h\n");
  EXPECT_EQ(names("--source=rain.py"), "\n");
}

}  // namespace
}  // namespace hlo::cli::reports_test
