#include <getopt.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/base/suggestion.h"
#include "hlo/cli/command.h"
#include "hlo/parser/parser.h"

namespace hlo::cli {
namespace {

using internal::Cat;
using internal::Quoted;

// getopt_long returns this plus a flag's index; lower values are characters.
constexpr int kFirstFlagCode = 256;

template <typename... Pieces>
absl::Status Misuse(const Pieces&... pieces) {
  return absl::InvalidArgumentError(Cat(pieces...));
}

// Any value is accepted if `accepted` is not a choice.
absl::Status CheckChoice(std::string_view taker, std::string_view accepted,
                         std::string_view value) {
  const std::vector<std::string_view> choices = ChoicesIn(accepted);
  if (choices.empty()) return absl::OkStatus();
  internal::Suggestion suggestion(value);
  for (const std::string_view choice : choices) {
    if (choice == value) return absl::OkStatus();
    suggestion.Consider(choice);
  }
  return Misuse(taker, " takes ", accepted, ", not ", Quoted(value),
                suggestion.ToClause());
}

absl::Status CheckValue(const Flag& flag, std::string_view value) {
  const std::string name = Cat("--", flag.name);
  absl::Status status = CheckChoice(name, flag.value, value);
  if (!status.ok() || flag.check == nullptr) return status;
  status = flag.check(value);
  return status.ok() ? status : Misuse(name, " ", status.message());
}

absl::Status UnknownFlag(std::string_view word,
                         absl::Span<const Flag* const> flags) {
  word = word.substr(0, word.find('='));
  std::vector<std::string> spellings;
  for (const Flag* flag : flags) spellings.push_back(Cat("--", flag->name));
  internal::Suggestion suggestion(word);
  for (const std::string& spelling : spellings) suggestion.Consider(spelling);
  return Misuse("unknown flag ", Quoted(word), suggestion.ToClause());
}

// Says why getopt_long refused `word`.
absl::Status Refusal(std::string_view word,
                     absl::Span<const Flag* const> flags) {
  if (optopt < kFirstFlagCode) return UnknownFlag(word, flags);
  const Flag& flag = *flags[optopt - kFirstFlagCode];
  return flag.value.empty()
             ? Misuse("--", flag.name, " takes no value")
             : Misuse("--", flag.name, " needs a value: ", flag.value);
}

std::vector<option> OptionsFor(absl::Span<const Flag* const> flags) {
  std::vector<option> options;
  for (const Flag* flag : flags) {
    options.push_back(
        {flag->name, flag->value.empty() ? no_argument : required_argument,
         nullptr, kFirstFlagCode + static_cast<int>(options.size())});
  }
  options.push_back({});
  return options;
}

absl::Status CheckOperands(const Command& command,
                           absl::Span<const std::string> operands) {
  if (operands.size() < command.min_operands) {
    return Misuse(command.name, " needs ", command.operands);
  }
  if (operands.size() > command.max_operands) {
    return Misuse(command.name, " takes ",
                  command.operands.empty() ? "only flags" : command.operands,
                  ", so ", Quoted(operands[command.max_operands]),
                  " is one too many");
  }
  return operands.empty()
             ? absl::OkStatus()
             : CheckChoice(command.name, command.operands, operands[0]);
}

}  // namespace

std::vector<const Flag*> AllFlags(const Command& command) {
  std::vector<const Flag*> flags(command.flags.begin(), command.flags.end());
  if (command.reads_modules)
    flags.insert(flags.end(), {&kModuleFlag, &kStageFlag});
  flags.push_back(&kColorFlag);
  flags.push_back(&kHelpFlag);
  return flags;
}

absl::StatusOr<Arguments> Arguments::Parse(const Command& command,
                                           absl::Span<char*> words) {
  const std::vector<const Flag*> flags = AllFlags(command);
  const std::vector<option> options = OptionsFor(flags);
  // The leading `-` has operands returned in place, with the code 1.
  std::string letters = "-";
  for (const Flag* flag : flags) {
    if (flag->letter != 0) letters += flag->letter;
  }
  Arguments arguments;
  opterr = 0;
  while (true) {
    const auto at = static_cast<size_t>(optind);
    // NOLINTNEXTLINE(concurrency-mt-unsafe)
    const int code = getopt_long(static_cast<int>(words.size()), words.data(),
                                 letters.c_str(), options.data(), nullptr);
    if (code == -1) break;
    if (code == '?') return Refusal(words[at], flags);
    if (code == 1) {
      arguments.operands_.emplace_back(optarg);
      continue;
    }
    const Flag* flag = code >= kFirstFlagCode
                           ? flags[code - kFirstFlagCode]
                           : *std::ranges::find(flags, code, &Flag::letter);
    const std::string_view value = optarg == nullptr ? "" : optarg;
    if (absl::Status s = CheckValue(*flag, value); !s.ok()) return s;
    arguments.values_.emplace_back(flag, value);
  }
  // What follows `--`.
  arguments.operands_.insert(arguments.operands_.end(), words.begin() + optind,
                             words.end());
  if (arguments.Has(kHelpFlag)) return arguments;
  if (absl::Status s = CheckOperands(command, arguments.operands_); !s.ok()) {
    return s;
  }
  return arguments;
}

std::optional<std::string_view> Arguments::Text(const Flag& flag) const {
  for (const auto& [given, value] : std::views::reverse(values_)) {
    if (given == &flag) return value;
  }
  return std::nullopt;
}

std::vector<std::string_view> Arguments::List(const Flag& flag) const {
  std::vector<std::string_view> items;
  for (const auto& [given, value] : values_) {
    if (given != &flag) continue;
    for (const auto item : absl::StrSplit(internal::ToAbsl(value), ','))
      items.push_back(internal::ToStd(absl::StripAsciiWhitespace(item)));
  }
  return items;
}

}  // namespace hlo::cli
