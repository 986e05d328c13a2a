// A command is a table, which gives the parsing of its arguments, its help and
// its completion in a shell.

#ifndef HLO_CLI_COMMAND_H_
#define HLO_CLI_COMMAND_H_

#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/cli/console.h"
#include "hlo/cli/flags.h"

namespace hlo::cli {

// Every command takes these two.
inline constexpr Flag kColorFlag = {
    "color", "auto|always|never",
    "auto colours a terminal, unless NO_COLOR is set"};
inline constexpr Flag kHelpFlag = {"help", "", "show this help", 'h'};

// And every command that reads modules takes these.
inline constexpr RegexFlag kModuleFlag = {
    "module", "WHICH", "choose modules by id, or by a pattern for their name"};
inline constexpr Flag kStageFlag = {
    .name = "stage",
    .value = "STAGE",
    .help = "choose before, after, stablehlo, a pass or the number of a step",
    .usual_values = [] { return ChoicesIn("before|after|stablehlo"); }};

class Arguments;

struct Command {
  static constexpr size_t kAnyNumber = std::numeric_limits<size_t>::max();

  std::string_view name;
  // Help shows these, such as "FILE..." or the choice "a|b".
  std::string_view operands;
  size_t min_operands = 1;
  size_t max_operands = 1;
  bool reads_modules = true;
  std::string_view summary;
  std::string_view description;
  absl::Span<const Flag* const> flags;
  ExitCode (*run)(const Arguments& arguments, Console& console);
};

// The commands for one job, as `hlo --help` lists them.
struct CommandGroup {
  std::string_view job;
  absl::Span<const Command* const> commands;
};

// Returns the command's own flags, then those that every command takes.
std::vector<const Flag*> AllFlags(const Command& command);

// What follows a command's name, checked against its table.
class Arguments {
 public:
  // `words[0]` is the command's name.
  static absl::StatusOr<Arguments> Parse(const Command& command,
                                         absl::Span<char*> words);

  // Of a flag given twice, the last counts.
  std::optional<std::string_view> Text(const Flag& flag) const;
  template <auto kParse>
  auto Get(const TypedFlag<kParse>& flag) const {
    const std::optional<std::string_view> text = Text(flag);
    return text ? std::optional(*kParse(*text)) : std::nullopt;
  }
  // Returns the items between commas, of each time that it is given.
  std::vector<std::string_view> List(const Flag& flag) const;
  bool Has(const Flag& flag) const { return Text(flag).has_value(); }

  const std::vector<std::string>& operands() const { return operands_; }

 private:
  std::vector<std::pair<const Flag*, std::string_view>> values_;
  std::vector<std::string> operands_;
};

std::string HelpFor(const Command& command);
std::string Overview(absl::Span<const CommandGroup> groups);

}  // namespace hlo::cli

#endif  // HLO_CLI_COMMAND_H_
