#include "hlo/analysis/find.h"

#include <atomic>
#include <cstddef>
#include <optional>
#include <string>

#include "absl/types/span.h"
#include "hlo/cli/batch.h"
#include "hlo/cli/command.h"
#include "hlo/cli/commands.h"
#include "hlo/cli/console.h"
#include "hlo/cli/filters.h"
#include "hlo/cli/input.h"
#include "hlo/ir/module.h"

namespace hlo::cli {
namespace {

constexpr Flag kJsonMatchesFlag = {"json", "",
                                   "write a line of JSON for each match"};
constexpr auto kFindFlags =
    FiltersAnd(&kJsonMatchesFlag, &kStrictFlag, &kPartialFlag, &kJobsFlag);

// Returns whether there are any.
bool WriteMatches(const Module& module, const FindOptions& options, bool json,
                  Console& console) {
  constexpr size_t kPieceSize = size_t{64} << 10;
  const auto matches = FindInstructions(module, options);
  std::string piece;
  for (const FoundInstruction& match : matches) {
    piece += json ? match.ToJson() : match.ToString();
    piece += '\n';
    if (piece.size() < kPieceSize) continue;
    console.Write(piece);
    piece.clear();
  }
  console.Write(piece);
  return !matches.empty();
}

ExitCode RunFind(const Arguments& arguments, Console& console) {
  const std::optional<FindOptions> options = ReadFilters(arguments, console);
  if (!options) return ExitCode::kTrouble;
  const bool json = arguments.Has(kJsonMatchesFlag);
  std::atomic<bool> found = false;
  const ExitCode code = ForEachFile(
      arguments, console, [&](const std::string& path, Console& out) {
        return WithModules(path, arguments, out,
                           [&](absl::Span<Module> modules) {
                             for (const Module& module : modules) {
                               if (WriteMatches(module, *options, json, out))
                                 found = true;
                             }
                             return ExitCode::kSuccess;
                           });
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
