#include "hlo/cli/commands.h"

#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/base/suggestion.h"
#include "hlo/base/version.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"

namespace hlo::cli {
namespace {

using internal::Cat;

constexpr const Command* kTextCommands[] = {&kCheckCommand, &kFmtCommand,
                                            &kRenameCommand, &kUpgradeCommand,
                                            &kConvertCommand};
constexpr const Command* kLookingCommands[] = {&kStatsCommand, &kFindCommand,
                                               &kViewCommand,  &kDotCommand,
                                               &kJsonCommand,  &kShapeCommand};
constexpr const Command* kCostCommands[] = {
    &kCostCommand, &kMemoryCommand, &kCollectivesCommand, &kTimeCommand};
constexpr const Command* kAdviceCommands[] = {&kLintCommand, &kCompareCommand};
constexpr const Command* kDumpCommands[] = {&kLsCommand, &kHistoryCommand,
                                            &kDiffCommand};
constexpr const Command* kReproducerCommands[] = {
    &kExtractCommand, &kReduceCommand, &kAnonymizeCommand};
constexpr const Command* kSetUpCommands[] = {&kLspCommand, &kCompletionCommand};

constexpr CommandGroup kGroups[] = {
    {"Check and rewrite", kTextCommands},
    {"Look inside a module", kLookingCommands},
    {"See what it costs", kCostCommands},
    {"See what to change", kAdviceCommands},
    {"See what the compiler did", kDumpCommands},
    {"Make a reproducer", kReproducerCommands},
    {"Set up an editor or a shell", kSetUpCommands},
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
  for (const Command* command : AllCommands()) {
    if (command->name == name) return command;
  }
  return nullptr;
}

ExitCode RefuseUnknownCommand(std::string_view name) {
  internal::Suggestion suggestion(name);
  for (const char* word : {"help", "--help", "--version"}) {
    suggestion.Consider(word);
  }
  for (const Command* command : AllCommands())
    suggestion.Consider(command->name);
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

std::vector<const Command*> AllCommands() {
  std::vector<const Command*> commands;
  for (const CommandGroup& group : kGroups) {
    commands.insert(commands.end(), group.commands.begin(),
                    group.commands.end());
  }
  return commands;
}

ExitCode Main(absl::Span<char*> words) {
  if (words.empty()) {
    Console().WriteError(Overview(kGroups));
    return ExitCode::kTrouble;
  }
  const std::string_view first = words[0];
  if (first == "--version") return Answer(Cat("hlo ", kVersion, "\n"));
  const bool wants_help = first == "help" || first == "--help" || first == "-h";
  if (wants_help && words.size() == 1) return Answer(Overview(kGroups));
  const std::string_view name = wants_help ? words[1] : first;
  const Command* command = FindCommand(name);
  if (command == nullptr) return RefuseUnknownCommand(name);
  return wants_help ? Answer(HelpFor(*command)) : Run(*command, words);
}

}  // namespace hlo::cli
