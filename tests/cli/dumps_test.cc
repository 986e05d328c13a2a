// Folders from the command line, beyond the transcripts of docs/dumps.md.

#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/tests/cli/shell.h"

namespace hlo::cli {
namespace {

using testing::HasSubstr;

TEST(Dumps, EveryCommandThatReadsModulesChooses) {
  const Outcome outcome = RunShell(R"(
      for command in $(hlo help | sed -n 's/^  \([a-z]*\) .*/\1/p'); do
        hlo "$command" --help | grep -q -e --stage || echo "$command"
      done
      for command in fmt json dot upgrade check 'extract --instruction=t' 'find --name=t'; do
        hlo $command dump --module=2 --stage=layout-assignment >chosen || echo "$command failed"
        hlo $command dump/*after_layout-assignment* | cmp - chosen
      done)");
  EXPECT_EQ(outcome.out, "shape\nlsp\ncompletion\n") << outcome.err;
}

TEST(Dumps, ChoosesWithinAFile) {
  const std::string two = "cat layer.hlo fail_typos.hlo >two.hlo\n";
  EXPECT_EQ(RunShell(two + "hlo check two.hlo --module=^layer").exit_code, 0);
  EXPECT_EQ(RunShell(two + "hlo check two.hlo --module=typos").exit_code, 1);
  EXPECT_EQ(RunShell(two + "hlo fmt - --module=^layer <two.hlo").out,
            RunShell("hlo fmt layer.hlo").out);
}

TEST(Dumps, SaysWhenNothingOrTooMuchFits) {
  for (const char* command :
       {"ls", "fmt", "check", "stats", "history", "diff dump"}) {
    const Outcome outcome =
        RunShell(std::string("hlo ") + command + " dump --module=9");
    EXPECT_EQ(outcome.exit_code, 2) << command;
    EXPECT_THAT(outcome.err, HasSubstr("no module in dump")) << command;
  }
  EXPECT_THAT(RunShell("hlo fmt tiny.hlo --stage=after").err,
              HasSubstr("no module in tiny.hlo"));
  EXPECT_THAT(RunShell("hlo fmt dump").err,
              HasSubstr("jit_step   before, 4 passes, after"));
  EXPECT_THAT(RunShell("hlo ls dump --module='('").err,
              HasSubstr("not a regular expression"));
  EXPECT_EQ(RunShell("hlo history dump --opcode=sort").exit_code, 1);
}

TEST(Dumps, ReadsOtherFormsButEachStageOnce) {
  const Outcome outcome = RunShell(R"(
      hlo ls --json dump | grep -o '"stage":' | wc -l
      for file in dump/*step*optimizations.txt; do echo unread >"${file%.txt}.hlo.pb"; done
      gzip dump/*zeros* dump/*.0001.*
      hlo ls --json dump | grep -o '"stage":' | wc -l
      hlo stats --json dump | wc -l)");
  EXPECT_EQ(outcome.out, "9\n9\n7\n");
  EXPECT_EQ(outcome.err, "");
}

TEST(Dumps, StatsOfOneModuleAreInFull) {
  EXPECT_EQ(RunShell("hlo stats dump --module=step").out,
            RunShell("hlo stats dump/*cpu_after*").out);
}

TEST(Dumps, ShowProgressOnATerminal) {
  for (const char* command :
       {"ls dump", "stats dump", "history dump", "diff dump dump"}) {
    EXPECT_THAT(RunShellOnTerminal(std::string("hlo ") + command).out,
                HasSubstr("\r2 of "))
        << command;
  }
}

}  // namespace
}  // namespace hlo::cli
