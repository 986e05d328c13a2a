#include <cstddef>
#include <string>
#include <string_view>

#include "absl/strings/str_split.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/cli/command.h"
#include "hlo/cli/examples.h"

namespace hlo::cli {
namespace {

using internal::Append;
using internal::Cat;

// The meaning starts at `column`, or below that if the term is too wide, and is
// wrapped to fit a terminal.
std::string Definition(std::string_view term, size_t column,
                       std::string_view meaning) {
  constexpr size_t kLineWidth = 80;
  std::string text;
  std::string line = Cat("  ", term);
  const auto break_line = [&] {
    Append(&text, line, "\n");
    line.clear();
  };
  if (line.size() >= column) break_line();
  line.resize(column - 1, ' ');
  for (const auto word : absl::StrSplit(internal::ToAbsl(meaning), ' ')) {
    if (line.size() + 1 + word.size() > kLineWidth) {
      break_line();
      line.resize(column - 1, ' ');
    }
    Append(&line, " ", internal::ToStd(word));
  }
  break_line();
  return text;
}

}  // namespace

std::string HelpFor(const Command& command) {
  std::string help = Cat("Usage: hlo ", command.name, " [FLAGS]",
                         command.operands.empty() ? "" : " ", command.operands,
                         "\n\n", command.description, "\n\nFlags:\n");
  for (const Flag* flag : AllFlags(command)) {
    const std::string term =
        Cat(flag->letter == 0 ? "" : Cat('-', flag->letter, ", "), "--",
            flag->name, flag->value.empty() ? "" : "=", flag->value);
    help += Definition(term, 24, flag->help);
  }
  help += "\nExamples:\n";
  for (const Example& example : ExamplesOf(command))
    Append(&help, "  # ", example.purpose, "\n  ", example.line, "\n");
  return help;
}

std::string Overview(absl::Span<const CommandGroup> groups) {
  std::string help =
      "Usage: hlo COMMAND [FLAGS] FILE...\n\n"
      "Reads, checks and writes HLO, the text form of XLA's compiler IR.\n";
  for (const CommandGroup& group : groups) {
    Append(&help, "\n", group.job, ":\n");
    for (const Command* command : group.commands)
      help += Definition(command->name, 15, command->summary);
  }
  help +=
      "\nA FILE is text, a proto, a profile or a dump folder, and - is "
      "standard input.\n`hlo help COMMAND` has flags and examples. "
      "`hlo --version` names the release.\n";
  return help;
}

}  // namespace hlo::cli
