#include "hlo/cli/commands.h"

#include <string_view>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/base/internal/suggestion.h"
#include "hlo/base/strings.h"
#include "hlo/base/version.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"

namespace hlo::cli {
namespace {

using internal::Cat;

constexpr const Command* kCommands[] = {
    &kFmtCommand,     &kCheckCommand,   &kShapeCommand,  &kUpgradeCommand,
    &kConvertCommand, &kRenameCommand,  &kLsCommand,     &kHistoryCommand,
    &kStatsCommand,   &kCostCommand,    &kMemoryCommand, &kCollectivesCommand,
    &kFindCommand,    &kExtractCommand, &kReduceCommand, &kAnonymizeCommand,
    &kDiffCommand,    &kJsonCommand,    &kDotCommand,    &kViewCommand,
    &kLspCommand,
};

ExitCode Answer(std::string_view text) {
  Console console;
  console.Write(text);
  return console.Finish(ExitCode::kSuccess);
}

ExitCode Refuse(std::string_view message, std::string_view help_command) {
  Console console;
  console.Fail(ExitCode::kTrouble, message);
  console.WriteError(Cat("See `", help_command, " --help`.\n"));
  return ExitCode::kTrouble;
}

const Command* FindCommand(std::string_view name) {
  for (const Command* command : kCommands) {
    if (command->name == name) return command;
  }
  return nullptr;
}

ExitCode RefuseUnknownCommand(std::string_view name) {
  internal::Suggestion suggestion(name);
  for (const char* word : {"help", "--help", "--version"}) {
    suggestion.Consider(word);
  }
  for (const Command* command : kCommands) suggestion.Consider(command->name);
  return Refuse(
      Cat("unknown command ", internal::Quoted(name), suggestion.ToClause()),
      "hlo");
}

ExitCode Run(const Command& command, absl::Span<char*> words) {
  const absl::StatusOr<Arguments> arguments = Arguments::Parse(command, words);
  if (!arguments.ok()) {
    return Refuse(internal::ToStd(arguments.status().message()),
                  Cat("hlo ", command.name));
  }
  if (arguments->Has(kHelpFlag)) return Answer(HelpFor(command));
  Console console(arguments->Text(kColorFlag).value_or("auto"));
  return console.Finish(command.run(*arguments, console));
}

}  // namespace

ExitCode Main(absl::Span<char*> words) {
  if (words.empty()) {
    Console().WriteError(Overview(kCommands));
    return ExitCode::kTrouble;
  }
  const std::string_view first = words[0];
  if (first == "--version") return Answer(Cat("hlo ", kVersion, "\n"));
  const bool wants_help = first == "help" || first == "--help" || first == "-h";
  if (wants_help && words.size() == 1) return Answer(Overview(kCommands));
  const std::string_view name = wants_help ? words[1] : first;
  const Command* command = FindCommand(name);
  if (command == nullptr) return RefuseUnknownCommand(name);
  return wants_help ? Answer(HelpFor(*command)) : Run(*command, words);
}

}  // namespace hlo::cli
