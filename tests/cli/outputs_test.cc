// Which files a command may replace, and what it leaves when it fails.

#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/tests/cli/shell.h"

namespace hlo::cli::outputs_test {
namespace {

using ::testing::HasSubstr;

const struct {
  std::string command;
  std::string file;
} kChosenNames[] = {
    {"hlo view layer.hlo", "layer.html"},
    {"hlo reduce layer.hlo -- true", "layer.reduced.hlo"},
    {"hlo extract --all-fusions --output=. layer.hlo", "output.hlo"},
};

TEST(ChosenName, ReplacesNoOtherFileAndFollowsNoLink) {
  for (const auto& [command, file] : kChosenNames) {
    for (const char* setup :
         {"cp mine ", "ln mine ", "ln -s mine ", "ln -s none "}) {
      const Outcome outcome =
          RunShell("echo mine >mine; " + (setup + file) + "; " + command +
                   "; echo $?; cat mine none; grep -sv mine " + file);
      EXPECT_EQ(outcome.out, "2\nmine\n") << setup << command;
      EXPECT_THAT(outcome.err, HasSubstr("--output"));
    }
  }
}

TEST(ChosenName, ReplacesOnlyWhatCanBeMadeAgain) {
  const auto twice = [](const std::string& command,
                        const std::string& between) {
    return RunShell(command + " && " + between + " && " + command).exit_code;
  };
  EXPECT_EQ(twice(kChosenNames[0].command, "cp tiny.hlo layer.hlo"), 0);
  EXPECT_EQ(twice(kChosenNames[1].command, "true"), 2);
  EXPECT_EQ(twice(kChosenNames[2].command, "sed -i s/512/64/g layer.hlo"), 0);
  EXPECT_EQ(twice(kChosenNames[2].command, "sed -i s/512/64/g output.hlo"), 2);
}

TEST(GivenName, IsWrittenUnlessThatWouldCostAModule) {
  const auto exit_codes = [](const std::string& setup) {
    return RunShell(setup + R"(
      for command in 'view --output' 'anonymize --map' 'extract --single-device --output'; do
        cp given old; hlo $command=given tiny.hlo >/dev/null; echo -n $?; cp old given
      done)")
        .out;
  };
  for (const char* holds_module :
       {"cp layer.hlo given", "ln -s layer.hlo given", "gzip <layer.hlo >given",
        "cp run.xplane.pb given", "head -c 500 model.hlo >given",
        "echo 'e { x = f32[] parameter(0) y = abs(z) }' >given",
        "iconv -t utf-16 layer.hlo >given"}) {
    EXPECT_EQ(exit_codes(holds_module), "220") << holds_module;
  }
  for (const char* holds_none :
       {"echo mine >given", "touch given", "hlo view --output=given layer.hlo",
        "hlo anonymize --map=given layer.hlo >/dev/null"}) {
    EXPECT_EQ(exit_codes(holds_none), "000") << holds_none;
  }
}

TEST(GivenName, MayBeALinkOrAnOpenStream) {
  const Outcome outcome = RunShell(R"(
    umask 027; ln -s new link; hlo view --output=link tiny.hlo; stat -c %a new
    echo first >log; hlo anonymize --map=/dev/stderr tiny.hlo 2>>log >/dev/null; head -n 2 log | cut -f1
    hlo anonymize --map=same --output=./same tiny.hlo; echo $?)");
  EXPECT_EQ(outcome.out, "640\nfirst\nkind\n2\n") << outcome.err;
}

TEST(Map, IsPrivateAndNeverGoesWhereTheModuleDoes) {
  const Outcome outcome = RunShell(R"(
    hlo anonymize --map=map tiny.hlo >/dev/null; stat -c %a map; cp map old
    hlo anonymize --map=map --output=no/x layer.hlo; echo $?; cmp map old
    ln map twin; hlo anonymize --map=map --output=twin layer.hlo; echo $?; cmp map old
    hlo anonymize --map=- --output=- tiny.hlo; echo $?
    hlo anonymize --map=/dev/stdout tiny.hlo | wc -c
    hlo anonymize --map=- tiny.hlo | cmp - old)");
  EXPECT_EQ(outcome.out, "600\n2\n2\n2\n0\n") << outcome.err;
}

TEST(InPlace, RefusesToLoseWhatTheParserPassesOver) {
  const Outcome outcome = RunShell(R"(
    twice='frontend_attributes={a="mine",a="2"}'
    echo "e { x = f32[] parameter(0) y = pred[] less-than(x, x), $twice }" >old
    hlo upgrade -i old; echo $?
    (echo 'e {'; for i in $(seq 120); do echo "x$i = f32[] constant(0), new$i=1"; done
     echo "y = abs(x1), $twice }") >many
    hlo fmt -i many; echo $?; grep -c mine old many)");
  EXPECT_EQ(outcome.out, "2\n2\nold:1\nmany:1\n") << outcome.err;
}

TEST(Output, ADashIsStandardOutput) {
  for (const char* command :
       {"view --output=- layer.hlo", "reduce --output=- layer.hlo -- true",
        "extract --all-fusions --output=- layer.hlo",
        "anonymize --map=- --output=/dev/null layer.hlo"}) {
    const Outcome outcome =
        RunShell(std::string("hlo ") + command + " && test ! -e ./-");
    EXPECT_EQ(outcome.exit_code, 0) << command << outcome.err;
    EXPECT_NE(outcome.out, "") << command;
  }
}

TEST(Output, AFailedWriteLeavesNothing) {
  for (const char* command :
       {"view ../layer.hlo", "anonymize --map=map ../layer.hlo",
        "extract --single-device --output=part ../layer.hlo",
        "extract --all-fusions --output=a/b ../layer.hlo"}) {
    const Outcome outcome =
        RunShell(std::string("mkdir empty; cd empty; (ulimit -f 0; hlo ") +
                 command + " &>/dev/null); echo $?; ls -A");
    EXPECT_EQ(outcome.out, "2\n") << command;
  }
}

}  // namespace
}  // namespace hlo::cli::outputs_test
