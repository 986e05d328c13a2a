// Keeps the `console` blocks of the docs true.

#include <cstddef>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "gtest/gtest.h"
#include "hlo/tests/cli/shell.h"

namespace hlo::cli {
namespace {

struct Transcript {
  std::string command;
  std::string output;
};

std::vector<Transcript> TranscriptsIn(const std::string& page) {
  std::vector<Transcript> transcripts;
  bool in_block = false;
  const std::vector<std::string> lines = absl::StrSplit(page, '\n');
  for (const std::string& line : lines) {
    if (line.starts_with("```")) {
      in_block = line == "```console";
    } else if (in_block && line.starts_with("$ ")) {
      transcripts.push_back({line.substr(2)});
    } else if (in_block && !transcripts.empty()) {
      transcripts.back().output += line + "\n";
    }
  }
  return transcripts;
}

std::string WithoutLastBreaks(const std::string& text) {
  return text.substr(0, text.find_last_not_of('\n') + 1);
}

TEST(Docs, ShowRealOutput) {
  for (const char* page :
       {"docs/cli.md", "docs/costs.md", "docs/dumps.md", "docs/json.md",
        "docs/pasted.md", "docs/patterns.md"}) {
    const std::vector<Transcript> transcripts = TranscriptsIn(FileText(page));
    EXPECT_FALSE(transcripts.empty()) << page;
    for (const auto& [command, output] : transcripts) {
      EXPECT_EQ(WithoutLastBreaks(RunShell("exec 2>&1\n" + command).out),
                WithoutLastBreaks(output))
          << page << ": " << command;
    }
  }
}

TEST(Docs, CoverEveryCommandAndFlag) {
  const std::string page = FileText("docs/cli.md");
  const Outcome words = RunShell(R"(
      for command in $(hlo help | sed -n 's/^  \([a-z]*\) .*/\1/p'); do
        echo "\$ hlo $command "
        hlo "$command" --help | sed -n 's/^  \(--[a-z-]*\).*/`\1/p'
      done)");
  const std::vector<std::string> wanted =
      absl::StrSplit(words.out, '\n', absl::SkipEmpty());
  EXPECT_GT(wanted.size(), size_t{40});
  for (const std::string& word : wanted) {
    EXPECT_NE(page.find(word), std::string::npos) << word;
  }
}

}  // namespace
}  // namespace hlo::cli
