// Keeps the manual true: its `console` blocks, and the code that the guide
// quotes.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/tests/cli/shell.h"

namespace hlo::cli {
namespace {

std::vector<std::string> LinesOf(const std::string& text) {
  return absl::StrSplit(text, '\n');
}

std::vector<std::string> BlocksIn(const std::string& page,
                                  const std::string& language) {
  std::vector<std::string> blocks;
  bool in_block = false;
  for (const std::string& line : LinesOf(FileText(page))) {
    if (line.starts_with("```")) {
      in_block = line == "```" + language;
      if (in_block) blocks.emplace_back();
    } else if (in_block) {
      blocks.back() += line + "\n";
    }
  }
  return blocks;
}

std::vector<std::string> GuidePages() {
  return LinesPrintedBy("cd \"$root\"; ls docs/guide/*.md");
}

// Prints a command, and then its output with one line break at the end.
constexpr std::string_view kShow = R"sh(
exec 2>&1
show() {
  local output
  output=$(eval "$1" 2>&1)
  printf '%s\n' "\$ $1" ${output:+"$output"}
}
)sh";

// A page's commands run in order and in one folder, as a reader's would.
void ExpectRealOutput(const std::string& page, const std::string& set_up = "") {
  std::string script = set_up + std::string(kShow);
  std::string shown;
  for (const std::string& block : BlocksIn(page, "console")) shown += block;
  for (const std::string& line : LinesOf(shown)) {
    if (line.starts_with("$ "))
      script +=
          "read -r line <<'END'\n" + line.substr(2) + "\nEND\nshow \"$line\"\n";
  }
  EXPECT_NE(shown, "") << page;
  EXPECT_EQ(RunShell(script).out, shown) << page;
}

TEST(Docs, ShowRealOutput) {
  for (const char* page :
       {"docs/cli.md", "docs/costs.md", "docs/dumps.md", "docs/json.md",
        "docs/pasted.md", "docs/patterns.md", "tests/cli/transcripts.md"}) {
    ExpectRealOutput(page);
  }
}

TEST(Guide, ShowsRealOutput) {
  const std::string copy =
      "cp -RL \"$root/examples\" . && chmod -R u+w examples\n";
  ExpectRealOutput("README.md", copy);
  const std::vector<std::string> pages = GuidePages();
  EXPECT_FALSE(pages.empty());
  for (const std::string& page : pages) {
    // The output of a page that needs JAX is tested with the Python package.
    if (!BlocksIn(page, "console").empty())
      ExpectRealOutput(page, copy + "cd examples; PATH=$PWD:$PATH");
  }
}

std::string WithoutIndentation(const std::string& code) {
  std::string text;
  for (std::string& line : LinesOf(code)) {
    absl::StripLeadingAsciiWhitespace(&line);
    if (!line.empty()) text += line + "\n";
  }
  return text;
}

// The examples are built and run by tests of their own.
TEST(Guide, QuotesItsCodeFromTheExamples) {
  const std::string examples =
      WithoutIndentation(RunShell("cat \"$root\"/examples/*.{cc,py}").out);
  size_t quoted = 0;
  std::vector<std::string> pages = GuidePages();
  pages.emplace_back("README.md");
  for (const std::string& page : pages) {
    for (const char* language : {"cpp", "python"}) {
      for (const std::string& block : BlocksIn(page, language)) {
        const std::vector<std::string> parts =
            absl::StrSplit(WithoutIndentation(block), "\n...\n");
        for (const std::string& part : parts)
          EXPECT_NE(examples.find(part), std::string::npos) << page << part;
        ++quoted;
      }
    }
  }
  EXPECT_GT(quoted, size_t{0});
}

TEST(Docs, CoverEveryCommandAndFlag) {
  const std::string page = FileText("docs/cli.md");
  for (const std::string& name : CommandNames()) {
    EXPECT_NE(page.find("\n## " + name + "\n"), std::string::npos) << name;
    const std::vector<std::string> flags = LinesPrintedBy(
        "hlo help " + name + R"( | sed -nE 's/^  (-., )?(--[a-z-]+).*/`\2/p')");
    EXPECT_THAT(flags, testing::Contains("`--help"));
    for (const std::string& flag : flags)
      EXPECT_NE(page.find(flag), std::string::npos) << name << " " << flag;
  }
}

}  // namespace
}  // namespace hlo::cli
