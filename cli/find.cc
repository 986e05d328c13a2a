#include "hlo/analysis/find.h"

#include <atomic>
#include <cstddef>
#include <optional>
#include <string>

#include "hlo/base/strings.h"
#include "hlo/base/utf8.h"
#include "hlo/cli/batch.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/cli/filters.h"
#include "hlo/cli/input.h"
#include "hlo/ide/highlight.h"
#include "hlo/ir/module.h"

namespace hlo::cli {
namespace {

constexpr Flag kJsonMatchesFlag = {"json", "",
                                   "write a line of JSON for each match"};
constexpr auto kFindFlags =
    FiltersAnd(&kJsonMatchesFlag, &kStrictFlag, &kPartialFlag, &kJobsFlag);

// A module that was read from a proto has no lines.
std::string MatchText(const FoundInstruction& match, bool colors) {
  const std::string place =
      internal::Cat(match.instruction.parent().module().source().name(),
                    match.line ? internal::Cat(":", *match.line) : "", ": ");
  return colors ? internal::EscapeForTerminal(place) +
                      internal::HighlightForTerminal(match.Text())
                : place + match.Text();
}

// Returns whether there are any.
bool WriteMatches(const Module& module, const FindOptions& options, bool json,
                  Console& console) {
  constexpr size_t kPieceSize = size_t{64} << 10;
  const auto matches = FindInstructions(module, options);
  const bool colors = console.colors_output() && !json;
  std::string piece;
  const auto flush = [&] {
    colors ? console.WriteRendered(piece) : console.Write(piece);
    piece.clear();
  };
  for (const FoundInstruction& match : matches) {
    piece += json ? match.ToJson() : MatchText(match, colors);
    piece += '\n';
    if (piece.size() >= kPieceSize) flush();
  }
  flush();
  return !matches.empty();
}

ExitCode RunFind(const Arguments& arguments, Console& console) {
  const std::optional<FindOptions> options = ReadFilters(arguments, console);
  if (!options) return ExitCode::kTrouble;
  const bool json = arguments.Has(kJsonMatchesFlag);
  std::atomic<bool> found = false;
  const ExitCode code =
      ForEachFile(arguments, LoadOptionsOf(arguments), console,
                  [&](const LoadedFile& file, Console& out) {
                    for (const Module& module : file.modules) {
                      if (WriteMatches(module, *options, json, out))
                        found = true;
                    }
                    return ExitCode::kSuccess;
                  });
  if (code != ExitCode::kSuccess) return ExitCode::kTrouble;
  return found ? ExitCode::kSuccess : ExitCode::kFailure;
}

}  // namespace

constinit const Command kFindCommand = {
    .name = "find",
    .operands = "FILE...",
    .max_operands = Command::kAnyNumber,
    .summary = "list instructions by pattern, opcode, name, shape or size",
    .description =
        "Prints the instructions that meet every condition, as FILE:LINE: "
        "TEXT.\n"
        "An RE is a re2 pattern, and matches anywhere unless it has ^ or $. A\n"
        "FILE may be a folder made by --xla_dump_to. Exits 0 if there is a "
        "match,\n"
        "1 if there is none and 2 on any error.\n\n"
        "In a --pattern, _ is anything, ... is any further operands, and a "
        "name\n"
        "that recurs is one instruction. Shapes and attributes that are "
        "written\n"
        "must hold: 'f32[_,16] dot(_, convert(w)), lhs_contracting_dims={1}'.",
    .flags = kFindFlags,
    .run = RunFind,
};

}  // namespace hlo::cli
