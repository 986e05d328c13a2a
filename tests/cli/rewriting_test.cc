// The commands that keep a file's text.

#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/tests/cli/shell.h"

namespace hlo::cli {
namespace {

using ::testing::HasSubstr;

TEST(InPlace, KeepsPermissionsAndFollowsALink) {
  const Outcome outcome = RunShell(R"(
    chmod 640 commented.hlo && ln -s commented.hlo link.hlo && hlo fmt commented.hlo >want
    hlo fmt -i link.hlo && cmp want commented.hlo && test -L link.hlo && stat -c %a commented.hlo)");
  EXPECT_EQ(outcome.out, "640\n") << outcome.err;
}

TEST(InPlace, AFailedRunLeavesTheFileWhole) {
  const Outcome outcome = RunShell(R"(
    cp fail_typos.hlo bad; hlo fmt -i fail_typos.hlo 2>/dev/null; echo $?; cmp bad fail_typos.hlo
    cp model.hlo big; (trap '' XFSZ; ulimit -f 1; hlo fmt -i model.hlo); echo $?; cmp big model.hlo
    ls -A | grep -c '^\.hlo')");
  EXPECT_EQ(outcome.out, "1\n2\n0\n");
  EXPECT_THAT(outcome.err, HasSubstr("cannot write model.hlo: File too large"));
}

TEST(InPlace, RefusesToLoseWhatIsAroundAModule) {
  const Outcome outcome = RunShell(R"sh(
    { echo 'const char* k = R"('; echo HloModule m; cat commented.hlo; echo ')";'; } >t.cc; cp t.cc old.cc
    hlo fmt -i t.cc; echo $?; cmp old.cc t.cc
    hlo rename -i --from=once --to=one t.cc && sed s/once/one/ old.cc | cmp - t.cc && echo same
    gzip tiny.hlo; hlo fmt -i tiny.hlo.gz; echo $?)sh");
  EXPECT_EQ(outcome.out, "2\nsame\n2\n");
  EXPECT_THAT(outcome.err, HasSubstr("would lose the text around its modules"));
}

TEST(InPlace, KeepsHardLinksAlsoWhenItFails) {
  const Outcome outcome = RunShell(R"(
    ln model.hlo twin; cp model.hlo old
    (ulimit -f 1; hlo fmt -i model.hlo); echo $?; cmp old twin
    hlo fmt -i model.hlo && hlo fmt old | cmp - twin && stat -c %h twin)");
  EXPECT_EQ(outcome.out, "2\n2\n") << outcome.err;
}

TEST(InPlace, KeepsLineEndsAndTheByteOrderMark) {
  const Outcome outcome = RunShell(R"(
    saved() { printf '\xef\xbb\xbf'; sed 's/$/\r/'; }
    for style in '' --style=full; do
      saved <tiny.hlo >t.hlo; hlo fmt -i $style t.hlo && hlo fmt $style tiny.hlo | saved | cmp - t.hlo &&
        hlo fmt --check $style t.hlo; echo $?
    done)");
  EXPECT_EQ(outcome.out, "0\n0\n") << outcome.err;
}

TEST(InPlace, RefusesEachLossUnlessItIsAllowed) {
  const struct {
    std::string command;
    std::string root;
    const char* loss;
  } cases[] = {
      {"fmt --style=full", "abs(x) // why", "the comment on line 3"},
      {"fmt --style=xla", "s8[11] constant({1,2,3,4,5,6,7,8,9,10,11})",
       "first in 'ROOT %y = s8[11]"},
      {"fmt --style=short", "abs(x), control-predecessors={x}",
       "the style leaves out"},
      {"fmt --style=short", "abs(x), metadata={op_name=\"y\"}",
       "the style leaves out"},
      {"fmt --style=canonical", "abs(x)", "the style leaves out"},
      {"fmt", "abs(x), frontend_attributes={a=\"1\",a=\"2\"}", "on line 3"},
      {"fmt", "abs(x), metadata={preserve_layout=true}", "on line 3"},
      {"fmt --strict", "f32[2]{0:D(C)} parameter(1)", "on line 3"},
      {"upgrade", "abs(x), metadata={mine=1}", "on line 3"},
  };
  for (const auto& [command, root, loss] : cases) {
    const Outcome outcome =
        RunShell("printf 'e {\\nx = f32[] parameter(0)\\ny = " + root +
                 "\\n}' >t; cp t old; hlo " + command +
                 " -i t; echo $?; cmp old t; hlo " + command +
                 " -i --allow-loss t; echo $?; cmp -s old t || echo changed");
    EXPECT_EQ(outcome.out, "2\n0\nchanged\n") << command << root;
    EXPECT_THAT(outcome.err, HasSubstr(loss));
  }
}

TEST(InPlace, TakesAStyleThatLosesNothing) {
  const Outcome outcome = RunShell(R"(
    for name in a b; do echo HloModule $name; cat tiny.hlo; echo '// -----'; done >two
    hlo fmt -i --style=xla two && hlo fmt -i --style=xla --no-comments commented.hlo)");
  EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
}

TEST(InPlace, UpgradeKeepsCommentsAndSpacing) {
  EXPECT_EQ(RunShell(R"(
    printf 'e {\n  x  = f32[] parameter(0) // in\n  // CHECK: LT\n  y = pred[] less-than(x, x)\n}\n' >t.hlo
    hlo upgrade -i t.hlo 2>/dev/null && cat t.hlo)")
                .out,
            "e {\n  x  = f32[] parameter(0) // in\n  // CHECK: LT\n  y = "
            "pred[] compare(x, x), direction=LT\n}\n");
}

TEST(Fmt, SeparatesModulesOnce) {
  EXPECT_EQ(RunShell(R"(
    for name in a b; do echo HloModule $name; cat commented.hlo; done | hlo fmt - >once
    hlo fmt once | cmp - once && grep -c -- ----- once && hlo fmt --no-comments once | grep -c CHECK)")
                .out,
            "1\n0\n");
}

TEST(Rewriting, KeepsABrokenModuleThatWasNotChosen) {
  EXPECT_EQ(RunShell(R"(
    printf 'HloModule a\nENTRY e { x = f32[] parameter(0) }\nHloModule b\nENTRY e { x = f32[] abs(y) }\n' >t
    hlo upgrade -i --module=a t; hlo rename -i --module=a --from=x --to=z t; hlo fmt -i --module=a t
    grep -c 'z = \|abs(y)' t)")
                .out,
            "2\n");
}

TEST(Rename, RefusesAClashOrAnAmbiguousName) {
  const std::string setup =
      "echo 'f { f = f32[] parameter(0) x = abs(f) } e { x = f32[] "
      "parameter(0) }' >t; ";
  const auto run = [&](const std::string& flags) {
    return RunShell(setup + "hlo rename t " + flags);
  };
  EXPECT_THAT(run("--from=x --to=y").err,
              HasSubstr("an instruction in 'f', an instruction in 'e'"));
  EXPECT_THAT(run("--from=x --to=y --computation=e").out,
              HasSubstr("x = abs(f) } e { y ="));
  EXPECT_THAT(run("--from=f --to=g --kind=computation").out,
              HasSubstr("g { f ="));
  const Outcome clash = run("--from=x --to=f --computation=f");
  EXPECT_EQ(clash.exit_code, 1);
  EXPECT_EQ(clash.out, "");
  EXPECT_THAT(clash.err, HasSubstr("already has an instruction named 'f'"));
}

}  // namespace
}  // namespace hlo::cli
