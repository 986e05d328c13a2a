// What `reduce` promises about the command that it runs, and the files that it,
// `anonymize` and `extract` write.

#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/tests/cli/shell.h"

namespace hlo::cli {
namespace {

using ::testing::HasSubstr;

TEST(Reduce, GivesOneResultForAnyJobsAndLeavesNoFilesBehind) {
  const Outcome outcome = RunShell(R"(
    mkdir scratch; export TMPDIR=$PWD/scratch
    hlo reduce layer.hlo -- grep -q ' maximum(' &&
    hlo reduce layer.hlo --jobs=3 --output=three.hlo --matches='^found$' -- \
      sh -c 'grep -q " maximum(" "$0" && echo found >&2; exit 3' &&
    cmp layer.reduced.hlo three.hlo && grep -c ' = ' three.hlo; ls scratch)");
  EXPECT_EQ(outcome.out, "2\n") << outcome.err;
}

TEST(Reproducers, ComeFromWhatIsWholeOfACutText) {
  const Outcome outcome = RunShell(R"(
    head -n 19 model.hlo >cut.hlo
    hlo reduce --partial cut.hlo -- grep -q ' all-gather(' &&
    hlo check cut.reduced.hlo && grep -c ' = ' cut.reduced.hlo
    hlo anonymize --partial cut.hlo | grep -c ' all-gather(')");
  EXPECT_EQ(outcome.out, "2\n1\n") << outcome.err;
}

TEST(Reduce, SaysWhyItCannotStart) {
  const auto error = [](const std::string& words) {
    return RunShell("hlo reduce " + words + "; echo $? *.reduced.hlo >&2").err;
  };
  EXPECT_EQ(
      error("layer.hlo -- sh -c 'printf \"no\\033luck\"; exit 7'"),
      "hlo: error: the input does not pass the test, which exited with 7; "
      "it must exit with 0 while the fault shows\n  | no\\x1bluck\n"
      "1 *.reduced.hlo\n");
  EXPECT_THAT(error("layer.hlo --matches=x -- true"),
              HasSubstr("printed no match\n1"));
  EXPECT_THAT(error("layer.hlo -- 'grep -q dot'"),
              HasSubstr("there is no shell"));
  EXPECT_THAT(error("layer.hlo --output=./layer.hlo -- true"),
              HasSubstr("is the input"));
  EXPECT_THAT(error("- --output=layer.hlo -- true <layer.hlo"),
              HasSubstr("is the input"));
  EXPECT_THAT(error("layer.hlo --timeout=0 -- true"), HasSubstr("above 0"));
  EXPECT_THAT(error("run.xplane.pb -- true"),
              HasSubstr("choose one with --module"));
}

// The child holds the lock for as long as it lives.
constexpr char kHangsWithoutDot[] = R"(
    cat >test.sh <<'END'
grep -q ' dot(' "$1" && exit
exec 9>lock; flock 9; sleep 600 & touch hung; wait
END
)";

TEST(Reduce, EndsATestThatHangsWithItsChildren) {
  const Outcome outcome = RunShell(std::string(kHangsWithoutDot) + R"sh(
    hlo reduce layer.hlo --timeout=1 -- sh test.sh && flock -w 60 lock grep -c ' dot(' layer.reduced.hlo)sh");
  EXPECT_EQ(outcome.out, "1\n");
  EXPECT_THAT(outcome.err, HasSubstr("ran out of time"));
}

TEST(Reduce, KeepsTheBestWhenItIsStopped) {
  const Outcome outcome = RunShell(std::string(kHangsWithoutDot) + R"(
    mkdir scratch; TMPDIR=$PWD/scratch hlo reduce layer.hlo --timeout=600 -- sh test.sh &
    until [ -e hung ]; do sleep 0.05; done
    kill $!; wait $!; echo $?
    flock -w 60 lock hlo find --opcode=dot layer.reduced.hlo | wc -l; ls scratch)");
  EXPECT_EQ(outcome.out, "143\n1\n");
  EXPECT_THAT(outcome.err, HasSubstr("layer.reduced.hlo has "));
}

TEST(Anonymize, NeverWritesItsMapOverTheInput) {
  const Outcome outcome = RunShell("hlo anonymize --map=layer.hlo layer.hlo");
  EXPECT_EQ(outcome.exit_code, 2);
  EXPECT_EQ(outcome.out, "");
}

TEST(Extract, WritesFusionsThatStandAlone) {
  const Outcome outcome = RunShell(R"(
    hlo extract --all-fusions --single-device --output=a/b layer.hlo >/dev/null &&
    hlo check a && head -n 1 a/b/output.hlo && ! grep num_partitions a/b/*
    hlo extract --all-fusions layer.hlo; echo $?)");
  EXPECT_EQ(outcome.out, "// count: 1\n2\n");
}

}  // namespace
}  // namespace hlo::cli
