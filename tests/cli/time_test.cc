// `hlo time` on files and folders. tests/io/time_test.cc has its rules.

#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/tests/cli/shell.h"

namespace hlo::cli::time_test {
namespace {

using ::testing::HasSubstr;

Outcome RunWithProfile(const std::string& script) {
  return RunShell("cat \"$root\"/testdata/forms/gpu.xplane.pb >gpu.pb\n" +
                  script);
}

TEST(Time, JoinsTheHostsOfTheLatestRecording) {
  const Outcome outcome = RunWithProfile(R"(
      mkdir -p t/z/2026_01_01_09_00_00 t/2026_01_01_11_00_0{0,1}
      cp gpu.pb t/z/2026_01_01_09_00_00/old.xplane.pb
      cp gpu.pb t/2026_01_01_11_00_00/a.xplane.pb
      gzip <gpu.pb >t/2026_01_01_11_00_01/b.xplane.pb.gz
      hlo time t; hlo time --json t)");
  EXPECT_THAT(outcome.out, HasSubstr("the mean of 2 runs on 4 devices"));
  EXPECT_THAT(outcome.out, HasSubstr("\"GPU:1 of b\""));
  EXPECT_THAT(outcome.err, HasSubstr("several recordings"));
}

TEST(Time, TakesAMissingModuleFromADump) {
  const std::string bare = R"(
      mkdir d; hlo convert gpu.pb >d/module_0007.jit_step.sm_9.0_gpu_after_optimizations.txt
      LC_ALL=C sed 's/Hlo Proto/Not Proto/g' gpu.pb >bare.pb
      )";
  EXPECT_THAT(RunWithProfile(bare + "hlo time bare.pb").out,
              HasSubstr("kernel gemm_128x128"));
  EXPECT_EQ(RunWithProfile(bare + "hlo time --json --dump=d bare.pb").out,
            RunWithProfile("hlo time --json gpu.pb").out);
}

TEST(Time, WritesStacks) {
  EXPECT_THAT(RunWithProfile("hlo time --profile=folded - <gpu.pb").out,
              HasSubstr("jit_step;model.py:2;fusion 19996\n"));
}

TEST(Time, SaysWhatIsWrong) {
  const struct {
    const char* arguments;
    int exit_code;
    const char* message;
  } cases[] = {
      {"step.hlo", 1, "is no profile"},
      {"\"$root\"/testdata/forms", 2, "not the hosts of one recording"},
      {"dump", 2, "holds no .xplane.pb"},
      {"--module=other gpu.pb", 2, "no module that ran"},
      {"--dump=nowhere gpu.pb", 2, "nowhere"},
      {"--profile=folded --json gpu.pb", 2, "exclude each other"},
  };
  for (const auto& [arguments, exit_code, message] : cases) {
    const Outcome outcome =
        RunWithProfile(std::string("hlo time ") + arguments);
    EXPECT_EQ(outcome.exit_code, exit_code) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

}  // namespace
}  // namespace hlo::cli::time_test
