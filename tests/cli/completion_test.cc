// Presses Tab in the real shells. zsh and fish are tried where they are
// installed.

#include <string>
#include <string_view>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/tests/cli/shell.h"

namespace hlo::cli {
namespace {

// Each reads the lines of the file `typed`, and prints them as they are after
// a Tab at their end. Ctrl-A then goes to the start of the line.
constexpr std::string_view kTabInBash = R"sh(
{
  echo 'eval "$(hlo completion bash)"'
  sed 's/$/\t\x01echo /' typed
} | INPUTRC=/dev/null setsid --wait bash --norc -i 2>/dev/null
)sh";

constexpr std::string_view kTabInZsh = R"sh(
mkdir functions; hlo completion zsh >functions/_hlo
{
  echo 'fpath+=$PWD/functions; autoload compinit; compinit -uD; bindkey -e'
  sed 's/$/\t\x01>>completed echo /' typed
  echo exit
} >keys
zsh -fc 'zmodload zsh/zpty; zpty shell zsh -fi
  zpty -r shell prompt "*[#%] *"; zpty -w shell "$(<keys)"; zpty -r shell' >/dev/null
cat completed
)sh";

constexpr std::string_view kTabInFish = R"sh(
fish --no-config -c 'hlo completion fish | source
  while read -l line
    set -l offers (complete -C $line | string split -f1 \t)
    test (count $offers) = 1; and set line (string replace -r "[^ ]*\$" -- $offers $line)
    echo $line
  end <typed'
)sh";

struct Tab {
  std::string_view typed;
  std::string_view added;
};

constexpr Tab kTabs[] = {
    {"hlo colle", "ctives"},
    {"hlo --vers", "ion"},
    {"hlo help anon", "ymize"},
    {"hlo completion z", "sh"},
    {"hlo check --synt", "ax-only"},
    {"hlo fmt --synt", ""},
    {"hlo fmt --style=can", "onical"},
    {"hlo fmt tiny.hlo --style can", "onical"},
    {"hlo fmt --strict --style=can", "onical"},
    {"hlo cost --color=nev", "er"},
    {"hlo find --opcode=triang", "ular-solve"},
    {"hlo history --opcode triang", "ular-solve"},
    {"hlo ls --stage=bef", "ore"},
    {"hlo fmt tin", "y.hlo"},
    {"hlo fmt --strict tin", "y.hlo"},
    {"hlo fmt --style=xla tin", "y.hlo"},
    {"hlo fmt --style xla tin", "y.hlo"},
    {"hlo fmt -- tin", "y.hlo"},
    {"hlo diff layer.hlo tin", "y.hlo"},
    {"hlo view --output=tin", "y.hlo"},
    {"hlo view --output tin", "y.hlo"},
    {"hlo check --jobs tin", ""},
    {"hlo check --jobs=tin", ""},
    {"hlo shape tin", ""},
    {"hlo history fail_ty", ""},
    {"hlo reduce tiny.hlo -- sha256s", "um"},
    {"hlo reduce tiny.hlo -- cmp tin", "y.hlo"},
};

void ExpectCompletions(const std::string& shell, std::string_view press_tab) {
  if (RunShell("command -v " + shell).exit_code != 0)
    GTEST_SKIP() << shell << " is not installed";
  std::string script = "export HOME=$PWD; cat >typed <<END\n";
  std::string completed;
  for (const auto& [typed, added] : kTabs) {
    script.append(typed).append("\n");
    completed.append(typed).append(added).append("\n");
  }
  const Outcome got = RunShell(script.append("END").append(press_tab));
  EXPECT_EQ(got.out, completed);
  EXPECT_EQ(got.err, "");
}

TEST(Completion, WorksInBash) { ExpectCompletions("bash", kTabInBash); }
TEST(Completion, WorksInZsh) { ExpectCompletions("zsh", kTabInZsh); }
TEST(Completion, WorksInFish) { ExpectCompletions("fish", kTabInFish); }

TEST(Completion, LetsAValueFollowItsFlagInBash) {
  EXPECT_EQ(RunShell(R"(export HOME=$PWD; mkdir 'a folder'; touch 'a file'
                        printf 'hlo fmt --sty\tsh\nhlo history a\n' >typed)" +
                     std::string(kTabInBash))
                .out,
            "hlo fmt --style=short\nhlo history a folder/\n");
}

TEST(Completion, NamesTheShellsThatItKnows) {
  const Outcome got = RunShell("hlo completion bsah");
  EXPECT_EQ(got.exit_code, 2);
  EXPECT_THAT(got.err, testing::HasSubstr("takes bash|zsh|fish, not 'bsah'"));
}

}  // namespace
}  // namespace hlo::cli
