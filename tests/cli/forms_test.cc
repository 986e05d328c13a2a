#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/tests/cli/shell.h"

namespace hlo::cli {
namespace {

TEST(Forms, EveryCommandTakesAProtoFromAFileOrAPipe) {
  for (const std::string command :
       {"fmt", "check", "upgrade", "stats", "find --opcode=transpose", "json",
        "dot", "convert"}) {
    const Outcome outcome =
        RunShell("set -e; hlo convert --to=proto tiny.hlo > t.pb; hlo " +
                 command + " t.pb; gzip < t.pb | hlo " + command + " -");
    EXPECT_EQ(outcome.exit_code, 0) << command;
    EXPECT_EQ(outcome.err, "") << command;
  }
  EXPECT_EQ(RunShell("hlo convert --to=proto tiny.hlo | hlo diff tiny.hlo -")
                .exit_code,
            0);
}

TEST(Forms, FindGivesNoLineForAProto) {
  const std::string find =
      "hlo convert --to=proto tiny.hlo >t.pb; hlo find --name=y t.pb";
  EXPECT_THAT(RunShell(find).out, testing::StartsWith("t.pb: %y = f32["));
  EXPECT_THAT(RunShell(find + " --color=always").out,
              testing::StartsWith("t.pb: %y = \x1b["));
}

TEST(Forms, ConvertWritesNothingIfItRefuses) {
  const Outcome unknown =
      RunShell("echo 'e { x = f32[] frob() }' | hlo convert --to=proto -");
  EXPECT_EQ(unknown.exit_code, 1);
  EXPECT_EQ(unknown.out, "");
  EXPECT_THAT(
      unknown.err,
      testing::HasSubstr("a proto cannot hold the unknown opcode 'frob'"));
  const Outcome several = RunShell("hlo convert --to=proto run.xplane.pb");
  EXPECT_EQ(several.exit_code, 2);
  EXPECT_EQ(several.out, "");
  EXPECT_THAT(several.err, testing::HasSubstr("holds 2 modules"));
}

}  // namespace
}  // namespace hlo::cli
