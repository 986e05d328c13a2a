// What `rename` does to FileCheck's directives.

#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/tests/cli/shell.h"

namespace hlo::cli::check_lines_test {
namespace {

using ::testing::HasSubstr;

std::string Renamed(const std::string& flags, const std::string& text) {
  return RunShell("hlo rename " + flags + " - <<'END'\n" + text + "END").out;
}

TEST(CheckLines, FollowANameAndNothingThatLooksLikeIt) {
  const std::string module = R"(
// RUN: opt %s | FileCheck --check-prefixes=CHECK,GPU,\
// RUN:   TPU %s
sum { a = f32[] parameter(0) b = f32[] parameter(1) add.5 = add(a, b) }
ENTRY e {
  x = f32[] parameter(0)
  add = add(x, x)
  neg.1 = negate(add)
  sum = reduce(x, neg.1), dimensions={}, to_apply=sum
}
)";
  const struct {
    const char* from;
    std::string before;
    std::string after;
  } cases[] = {
      {"add", "CHECK: %add = f32[] add(%add.5, %add)",
       "CHECK: %n = f32[] add(%add.5, %n)"},
      {"add", "GPU-COUNT-2: add = f32[] add(add)",
       "GPU-COUNT-2: n = f32[] add(n)"},
      {"add", "CHECK-NOT: add", ""},
      {"add", "CHECK: op_name=\"a add, %add\"", ""},
      {"add", "CPU: %add", ""},
      {"add", "COM: CHECK: %add", ""},
      {"add", "%add is no directive", ""},
      {"add", "CHECK: %add{{.*}} =", "CHECK: %{{(add|n)}}{{.*}} ="},
      {"x", "CHECK: [[x:%x]] [[x]] {{[x]|%x}} (x: f32[])",
       "CHECK: [[x:%n]] [[x]] {{[x]|%n}} (n: f32[])"},
      {"x", "CHECK{LITERAL}: {{%x}} [[%x]]", "CHECK{LITERAL}: {{%n}} [[%n]]"},
      {"neg.1", "CHECK: [[N:%neg\\.1]] %neg.12", "CHECK: [[N:%n]] %neg.12"},
      {"neg.1", "CHECK: %neg.{{[0-9]+}} = %neg{{.*}}", "CHECK: %n = %n{{.*}}"},
      {"add", "CHECK: %[[V:add]] = ", "CHECK: %[[V:n]] = "},
      {"add", "CHECK: %[[V:add[^ ]*]] = ", "CHECK: %[[V:(add|n)[^ ]*]] = "},
      {"add", "CHECK: negate({{.*}}add{{.*}})",
       "CHECK: negate({{.*}}{{(add|n)}}{{.*}})"},
      {"add", "CHECK-SAME: add", "CHECK-SAME: {{(add|n)}}"},
      {"add", "TPU: %add", "TPU: %n"},
      {"x", "COM: CHECK: %x\n// CHECK: %x", "COM: CHECK: %x\n// CHECK: %n"},
      {"sum --kind=computation", "CHECK: %sum = reduce(%x), to_apply=%sum",
       "CHECK: %sum = reduce(%x), to_apply=%n"},
      {"sum --kind=instruction",
       "CHECK: %sum (a: f32[]) %sum =", "CHECK: %sum (a: f32[]) %n ="},
  };
  for (const auto& [from, before, after] : cases) {
    EXPECT_THAT(
        Renamed(std::string("--to=n --from=") + from,
                module + "// " + before + "\n"),
        testing::EndsWith("// " + (after.empty() ? before : after) + "\n"));
  }
}

TEST(CheckLines, ThoseThatCannotBeFollowedStayAndAreNamed) {
  for (const std::string directive :
       {"CHECK: %neg.[[N:[0-9]+]]", "CHECK: %neg{{\\.[0-9]+ = .*}}",
        "CHECK: %neg{{.*}}1 =", "CHECK: {{neg\\.[0-9]}}", "CHECK-NOT: minus"}) {
    const Outcome outcome =
        RunShell("hlo rename --from=neg.1 --to=minus - <<'END'\n// " +
                 directive + "\ne { neg.1 = f32[] parameter(0) }\nEND");
    EXPECT_THAT(outcome.out, testing::StartsWith("// " + directive + "\n"));
    EXPECT_THAT(outcome.err, HasSubstr("<stdin>:1: check that")) << directive;
  }
}

TEST(CheckLines, FollowTheNamesThatXlaMakesUnique) {
  const std::string text = R"(// CHECK: %x = f32[]
// CHECK: %x.1 = s32[]
f { x = f32[] parameter(0) }
g { x = s32[] parameter(0) }
)";
  EXPECT_THAT(Renamed("--from=x --to=n --computation=f", text),
              HasSubstr("%n = f32[]\n// CHECK: %x = s32[]"));
  EXPECT_THAT(Renamed("--from=x --to=n --computation=g", text),
              HasSubstr("%x = f32[]\n// CHECK: %n = s32[]"));
}

TEST(CheckLines, BelongToOneModuleOfATest) {
  const auto test = [](const std::string& module, const std::string& name) {
    return "Run(R\"(HloModule " + module + "\nENTRY e {\n" + name +
           " = f32[] parameter(0)\n})\",\n R\"(; CHECK: %" + name +
           " = )\");\n";
  };
  EXPECT_EQ(Renamed("--module=one --from=x --to=n",
                    test("one", "x") + test("two", "x")),
            test("one", "n") + test("two", "x"));
}

}  // namespace
}  // namespace hlo::cli::check_lines_test
