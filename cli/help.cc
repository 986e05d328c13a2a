#include <cstddef>
#include <string>
#include <string_view>

#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/cli/command.h"

namespace hlo::cli {
namespace {

// A term too wide for its column has its meaning on the next line.
std::string Definition(std::string_view term, size_t width,
                       std::string_view meaning) {
  const std::string gap = term.size() < width
                              ? std::string(width - term.size(), ' ')
                              : "\n  " + std::string(width, ' ');
  return internal::Cat("  ", term, gap, meaning, "\n");
}

}  // namespace

std::string HelpFor(const Command& command) {
  std::string help =
      internal::Cat("Usage: hlo ", command.name, " [FLAGS] ", command.operands,
                    "\n\n", command.description, "\n\nFlags:\n");
  for (const Flag* flag : AllFlags(command)) {
    const std::string term = internal::Cat(
        flag->letter == 0 ? "" : internal::Cat('-', flag->letter, ", "), "--",
        flag->name, flag->value.empty() ? "" : "=", flag->value);
    help += Definition(term, 22, flag->help);
  }
  return help;
}

std::string Overview(absl::Span<const Command* const> commands) {
  std::string help =
      "Usage: hlo COMMAND [FLAGS] FILE...\n\n"
      "Reads, checks and writes HLO, the text form of XLA's compiler IR.\n\n"
      "Commands:\n";
  for (const Command* command : commands) {
    help += Definition(command->name, 10, command->summary);
  }
  help +=
      "\nA FILE of - is standard input. `hlo help COMMAND` describes a command,"
      "\nand `hlo --version` names the release.\n";
  return help;
}

}  // namespace hlo::cli
