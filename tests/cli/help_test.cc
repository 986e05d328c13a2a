#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/tests/cli/shell.h"

namespace hlo::cli {
namespace {

using ::testing::HasSubstr;

// The files that the examples name, beside those of testdata/cli.
constexpr char kExampleFiles[] = R"(
set -o pipefail
export HOME=$PWD
mkdir -p tests .zfunc .config/fish/completions
hlo fmt tiny.hlo >tests/tiny.hlo
mv layer.hlo before.hlo; mv layer_edited.hlo after.hlo; mv dump_edited dump_with_flag
printf '#!/bin/sh\ngrep -q all-gather "$1"' >shows_fault.sh
printf '#!/bin/sh\n./shows_fault.sh "$1" && echo Check failed; exit 1' >compile.sh
chmod +x ./*.sh
mkdir trace; cp "$root"/testdata/forms/gpu.xplane.pb trace
)";

TEST(Help, GroupsTheCommandsByJob) {
  EXPECT_THAT(RunShell("hlo --help").out,
              HasSubstr("\n\nMake a reproducer:\n  extract "));
  EXPECT_THAT(CommandNames(), testing::IsSupersetOf({"check", "completion"}));
}

TEST(Help, FitsATerminal) {
  std::string script = "{ hlo help";
  for (const std::string& name : CommandNames()) script += "; hlo help " + name;
  EXPECT_EQ(RunShell(script + "; } | grep -E '.{81}| $'").out, "");
}

TEST(Help, EndsWithExamplesThatRun) {
  for (const std::string& name : CommandNames()) {
    const std::vector<std::string> examples = LinesPrintedBy(
        "hlo help " + name + " | sed '1,/^Examples:/d; /^  #/d'");
    EXPECT_FALSE(examples.empty()) << name;
    for (const std::string& example : examples) {
      const Outcome got = RunShell(kExampleFiles + example);
      // The modules differ, and no editor tells the server to shut down.
      const bool answers_no =
          name == "lsp" || example.find("hlo diff") != std::string::npos;
      EXPECT_EQ(got.exit_code, answers_no ? 1 : 0) << example << got.err;
      EXPECT_THAT(got.err, testing::Not(HasSubstr("error"))) << example;
    }
  }
}

}  // namespace
}  // namespace hlo::cli
