// Writes the tables of the commands as a script for a shell's completion.

#include "hlo/ide/completion.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_replace.h"
#include "hlo/base/strings.h"
#include "hlo/cli/command.h"
#include "hlo/cli/commands.h"
#include "hlo/cli/console.h"
#include "hlo/verifier/check.h"

namespace hlo::cli {
namespace {

using internal::Append;
using internal::Cat;

// What a shell offers for an operand or for the value of a flag.
struct Offer {
  enum Kind : uint8_t { kWords, kFiles, kFolders };

  Kind kind = kWords;
  std::string words;  // Parted by spaces. With none, nothing is offered.
};

Offer OfferOfWords(const std::vector<std::string_view>& words) {
  Offer offer;
  for (const std::string_view word : words)
    Append(&offer.words, offer.words.empty() ? "" : " ", word);
  return offer;
}

Offer OfferFor(const Flag& flag) {
  if (flag.check == PathFlag::Check) return {Offer::kFiles};
  return OfferOfWords(flag.usual_values != nullptr ? flag.usual_values()
                                                   : ChoicesIn(flag.value));
}

Offer OfferFor(const Command& command) {
  if (command.operands == "FOLDER") return {Offer::kFolders};
  if (command.reads_modules) return {Offer::kFiles};
  return OfferOfWords(ChoicesIn(command.operands));
}

bool RunsAProgram(const Command& command) {
  return command.operands.ends_with("-- COMMAND...");
}

// All three shells read it.
std::string ShellQuoted(std::string_view text) {
  return Cat("'", absl::StrReplaceAll(internal::ToAbsl(text), {{"'", "'\\''"}}),
             "'");
}

// Bash splits its words at `=` and `:`, so the flag is sought in the line.
constexpr std::string_view kBashDriver = R"sh(
_hlo() {
  local command=${COMP_WORDS[1]} word=$2 line=${COMP_LINE:0:COMP_POINT} prefix=
  local flag_and_value=' (--[a-z-]+)(=[^ ]*| +([^ -][^ ]*)?)$'
  COMPREPLY=()
  if ((COMP_CWORD == 1)); then
    _hlo_offer ''
  elif [[ $line == *' -- '* ]]; then
    compopt -o default
    [[ $3 != -- ]] || _hlo_offer "$command --"
  elif [[ $line =~ $flag_and_value ]] && _hlo_value "${BASH_REMATCH[1]}"; then
    return
  elif [[ $word == -* ]]; then
    _hlo_offer "$command -"
    [[ ${COMPREPLY[*]} != *= ]] || compopt -o nospace
  else
    _hlo_offer "$command"
  fi
}

# Fails if the flag is a switch.
_hlo_value() {
  [[ $word != "$1="* ]] || prefix=$1=
  _hlo_offer "$command $1"
}

_hlo_words() {
  mapfile -t COMPREPLY < <(compgen -P "$prefix" -W "$1" -- "${word#"$prefix"}")
}

_hlo_programs() {
  compopt -o filenames
  mapfile -t COMPREPLY < <(compgen -c -- "$word")
}

complete -F _hlo hlo
)sh";

std::string BashCase(std::string_view key, const Offer& offer) {
  return Cat("    ", ShellQuoted(key), ") ",
             offer.kind == Offer::kFiles ? "compopt -o default"
             : offer.kind == Offer::kFolders
                 ? "compopt -o dirnames"
                 : Cat("_hlo_words ", ShellQuoted(offer.words)),
             " ;;\n");
}

std::string BashCases(const Command& command) {
  std::string cases = BashCase(command.name, OfferFor(command));
  Offer flags;
  for (const Flag* flag : AllFlags(command)) {
    Append(&flags.words, "--", flag->name, flag->value.empty() ? " " : "= ");
    if (!flag->value.empty())
      cases += BashCase(Cat(command.name, " --", flag->name), OfferFor(*flag));
  }
  if (RunsAProgram(command))
    Append(&cases, "    '", command.name, " --') _hlo_programs ;;\n");
  return cases + BashCase(Cat(command.name, " -"), flags);
}

std::string BashScript() {
  std::string names;
  std::string cases;
  for (const Command* command : AllCommands()) {
    Append(&names, command->name, " ");
    cases += BashCases(*command);
  }
  return Cat("# Completion of hlo for bash.\n\n_hlo_offer() {\n  case $1 in\n",
             BashCase("", {.words = names + "help --help --version"}),
             BashCase("help", {.words = names}), cases,
             "    *) return 1 ;;\n  esac\n}\n", kBashDriver);
}

// The last lines let the script be either sourced or a file in $fpath.
constexpr std::string_view kZshDriver = R"sh(
# Completes the words after `--` as a command line. Fails if there are none.
_hlo_program() {
  local dashes=${words[(i)--]}
  ((dashes < CURRENT)) || return
  shift $dashes words
  ((CURRENT -= dashes))
  _normal
  return 0
}

_hlo() {
  if ((CURRENT > 2)); then
    shift words
    ((CURRENT--))
    _hlo_arguments
  else
    _arguments '--help[list the commands]' '--version[name the release]' \
      ':command:_hlo_commands'
  fi
}

if [[ $funcstack[1] == _hlo ]]; then
  _hlo "$@"
else
  compdef _hlo hlo
fi
)sh";

// The `:MESSAGE:ACTION` that ends a specification for _arguments.
std::string ZshValue(std::string_view name, const Offer& offer) {
  return Cat(":", absl::StrReplaceAll(internal::ToAbsl(name), {{":", "\\:"}}),
             ":",
             offer.kind == Offer::kFiles     ? "_files"
             : offer.kind == Offer::kFolders ? "_path_files -/"
             : offer.words.empty()           ? " "
                                             : Cat("(", offer.words, ")"));
}

std::vector<std::string> ZshSpecifications(const Command& command) {
  std::vector<std::string> specifications;
  for (const Flag* flag : AllFlags(command)) {
    const std::string help = Cat(
        "[", absl::StrReplaceAll(internal::ToAbsl(flag->help), {{"]", "\\]"}}),
        "]");
    specifications.push_back(flag->value.empty()
                                 ? Cat("--", flag->name, help)
                                 : Cat("--", flag->name, "=", help,
                                       ZshValue(flag->value, OfferFor(*flag))));
    if (flag->letter != 0)
      specifications.push_back(Cat('-', flag->letter, help));
  }
  if (command.max_operands > 0) {
    specifications.push_back(
        Cat(command.max_operands > 1 ? "*" : "",
            ZshValue(command.operands, OfferFor(command))));
  }
  return specifications;
}

std::string ZshScript() {
  std::string names;
  std::string cases;
  for (const Command* command : AllCommands()) {
    Append(&names, "    ",
           ShellQuoted(Cat(command->name, ":", command->summary)), "\n");
    Append(&cases, "    ", command->name, ") ",
           RunsAProgram(*command) ? "_hlo_program || " : "", "_arguments -S");
    for (const std::string& specification : ZshSpecifications(*command))
      Append(&cases, " \\\n      ", ShellQuoted(specification));
    cases += " ;;\n";
  }
  return Cat("#compdef hlo\n\n_hlo_commands() {\n  local -a names=(\n", names,
             "    'help:describe a command'\n  )\n"
             "  _describe command names\n}\n\n"
             "_hlo_arguments() {\n  case $words[1] in\n",
             cases, "    help) _arguments ':command:_hlo_commands' ;;\n",
             "  esac\n}\n", kZshDriver);
}

constexpr std::string_view kFishDriver = R"sh(# Completion of hlo for fish.

# Whether the word after hlo is one of the arguments.
function __hlo_in
    set -l words (commandline -opc)
    contains -- "$words[2]" $argv
end

# Completes the words after `--` as a command line.
function __hlo_program
    set -l words (commandline -opc)
    set -l dashes (contains -i -- -- $words); or return
    set -e words[1..$dashes]
    complete -C (string join -- ' ' (string escape -- $words) (commandline -ct))
end

complete -c hlo -n '__hlo_in ""' -f -a help -d 'describe a command'
complete -c hlo -n '__hlo_in ""' -l help -d 'list the commands'
complete -c hlo -n '__hlo_in ""' -l version -d 'name the release'
)sh";

// Fish offers files unless it is told not to.
std::string FishOptions(const Offer& offer) {
  if (offer.kind == Offer::kFiles) return "";
  if (offer.kind == Offer::kFolders)
    return " -f -a '(__fish_complete_directories)'";
  return offer.words.empty() ? " -f" : Cat(" -f -a ", ShellQuoted(offer.words));
}

std::string FishLines(const Command& command) {
  const std::string start =
      Cat("complete -c hlo -n '__hlo_in ", command.name, "'");
  std::string lines =
      Cat("\ncomplete -c hlo -n '__hlo_in \"\" help' -f -a ", command.name,
          " -d ", ShellQuoted(command.summary), "\n");
  if (const std::string operands = FishOptions(OfferFor(command));
      !operands.empty())
    Append(&lines, start, operands, "\n");
  if (RunsAProgram(command)) Append(&lines, start, " -a '(__hlo_program)'\n");
  for (const Flag* flag : AllFlags(command)) {
    Append(&lines, start, flag->letter == 0 ? "" : Cat(" -s ", flag->letter),
           " -l ", flag->name,
           flag->value.empty() ? "" : " -r" + FishOptions(OfferFor(*flag)),
           " -d ", ShellQuoted(flag->help), "\n");
  }
  return lines;
}

std::string FishScript() {
  std::string script(kFishDriver);
  for (const Command* command : AllCommands()) script += FishLines(*command);
  return script;
}

ExitCode RunCompletion(const Arguments& arguments, Console& console) {
  const std::string& shell = arguments.operands()[0];
  console.Write(shell == "bash"  ? BashScript()
                : shell == "zsh" ? ZshScript()
                                 : FishScript());
  return ExitCode::kSuccess;
}

}  // namespace

constinit const Command kCompletionCommand = {
    .name = "completion",
    .operands = "bash|zsh|fish",
    .reads_modules = false,
    .summary = "write a script with which a shell completes these commands",
    .description =
        "Writes a script that completes commands, flags, their values and "
        "paths.",
    .run = RunCompletion,
};

}  // namespace hlo::cli
