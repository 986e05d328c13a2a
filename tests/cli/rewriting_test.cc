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
  EXPECT_THAT(outcome.err,
              HasSubstr("cannot rewrite model.hlo: File too large"));
}

TEST(InPlace, RefusesToLoseWhatIsAroundAModule) {
  const Outcome outcome = RunShell(R"sh(
    { echo 'const char* k = R"('; echo HloModule m; cat commented.hlo; echo ')";'; } >t.cc; cp t.cc old.cc
    hlo fmt -i t.cc; echo $?; cmp old.cc t.cc
    hlo rename -i --from=once --to=one t.cc && sed s/once/one/ old.cc | cmp - t.cc && echo same
    gzip tiny.hlo; hlo fmt -i tiny.hlo.gz; echo $?)sh");
  EXPECT_EQ(outcome.out, "2\nsame\n2\n");
  EXPECT_THAT(outcome.err, HasSubstr("the rest would be lost"));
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
