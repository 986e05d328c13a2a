#include <string>

#include "gtest/gtest.h"
#include "hlo/tests/cli/shell.h"

namespace hlo::cli {
namespace {

TEST(ThreadsTest, ManyJobsGiveWhatOneDoes) {
  for (const std::string command :
       {"check", "fmt --check", "stats", "find --opcode=add"}) {
    const Outcome one = RunShell("hlo " + command + " --jobs=1 . .");
    const Outcome many = RunShell("hlo " + command + " --jobs=8 . .");
    EXPECT_NE(one.out + one.err, "") << command;
    EXPECT_EQ(many.out, one.out) << command;
    EXPECT_EQ(many.err, one.err) << command;
    EXPECT_EQ(many.exit_code, one.exit_code) << command;
  }
}

}  // namespace

}  // namespace hlo::cli
