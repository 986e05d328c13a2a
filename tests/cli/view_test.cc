// Where `view` puts its page. tests/viewer looks at the page in a browser.

#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/tests/cli/shell.h"

namespace hlo::cli::view_test {
namespace {

TEST(View, NamesThePageForItsInput) {
  const struct {
    const char* script;
    const char* page;
  } cases[] = {
      {"hlo view tiny.hlo", "tiny.html"},
      {"gzip <tiny.hlo >dump/a.b.hlo.gz; hlo view dump/a.b.hlo.gz", "a.b.html"},
      {"cp tiny.hlo log.1; hlo view log.1", "log.1.html"},
      {"hlo view - <step.hlo", "step.html"},
      {"cat tiny.hlo step.hlo >both; hlo view --module=step both", "step.html"},
      {"hlo view --output=page.html tiny.hlo", "page.html"},
      {"hlo view --output=- tiny.hlo >out.html", "out.html"},
  };
  for (const auto& [script, page] : cases) {
    EXPECT_EQ(
        RunShell(std::string(script) + " && grep -l '</html>' *.html").out,
        std::string(page) + "\n")
        << script;
  }
}

TEST(View, ShowsAModuleOfAProfileThatHasNoTimes) {
  for (const std::string input :
       {"run.xplane.pb", "- <run.xplane.pb", "trace"}) {
    const Outcome outcome = RunShell(
        "mkdir trace; cp run.xplane.pb trace; hlo view --output=- "
        "--module=jit_scale " +
        input);
    EXPECT_THAT(outcome.err,
                ::testing::HasSubstr("the page can have no times"));
    EXPECT_THAT(outcome.out, ::testing::EndsWith("</html>\n")) << input;
  }
}

TEST(View, RefusesAndLeavesTheInput) {
  const struct {
    const char* script;
    int exit_code;
    const char* message;
  } cases[] = {
      {"hlo view --output=./tiny.hlo tiny.hlo", 2, "is the input"},
      {"hlo view --output=tiny.hlo - <tiny.hlo", 2, "is the input"},
      {"ln -s tiny.hlo tiny.html; hlo view tiny.hlo", 2, "is the input"},
      {"hlo view --output=none/x tiny.hlo", 2, "No such file or directory"},
      {"hlo view --output=/dev/full tiny.hlo", 2, "No space left"},
      {"cat tiny.hlo step.hlo | hlo view -", 2, "holds 2 modules"},
      {"hlo view run.xplane.pb", 2, "holds 2 modules"},
      {"hlo view --module=none run.xplane.pb", 2, "fits that choice"},
      {"hlo view --mesh=data=3 step.hlo", 1, "the module runs on 8"},
      {"hlo view fail_typos.hlo", 1, "fail_typos.hlo:"},
  };
  for (const auto& [script, exit_code, message] : cases) {
    const Outcome outcome = RunShell(
        std::string(script) + "; code=$?; grep -s DOCTYPE *; exit $code");
    EXPECT_EQ(outcome.exit_code, exit_code) << script;
    EXPECT_THAT(outcome.err, ::testing::HasSubstr(message));
    EXPECT_EQ(outcome.out, "") << script;
  }
}

}  // namespace
}  // namespace hlo::cli::view_test
