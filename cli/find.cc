#include "hlo/analysis/find.h"

#include <atomic>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/cli/batch.h"
#include "hlo/cli/command.h"
#include "hlo/cli/commands.h"
#include "hlo/cli/console.h"
#include "hlo/cli/input.h"
#include "hlo/ir/module.h"
#include "re2/re2.h"

namespace hlo::cli {
namespace {

constexpr Flag kOpcodeFlag = {"opcode", "RE", "match the opcode"};
constexpr Flag kNameFlag = {"name", "RE",
                            "match the instruction's name, without %"};
constexpr Flag kOpNameFlag = {"op-name", "RE", "match op_name in the metadata"};
constexpr Flag kShapePatternFlag = {
    "shape", "RE", "match the result's shape, with its layout"};
constexpr Flag kMinBytesFlag = {
    "min-bytes", "SIZE", "match results at least this large, such as 64MiB"};
constexpr Flag kJsonMatchesFlag = {"json", "",
                                   "write a line of JSON for each match"};
constexpr const Flag* kFindFlags[] = {
    &kOpcodeFlag,       &kNameFlag,     &kOpNameFlag,
    &kShapePatternFlag, &kMinBytesFlag, &kJsonMatchesFlag,
    &kStrictFlag,       &kPartialFlag,  &kJobsFlag};

// Sets `test` if the flag was given. False if its pattern is wrong.
bool CompilePattern(const Flag& flag, const Arguments& arguments,
                    Console& console, FindOptions::TextTest& test) {
  const auto text = arguments.Text(flag);
  if (!text) return true;
  const auto pattern =
      std::make_shared<const RE2>(std::string(*text), RE2::Quiet);
  if (!pattern->ok()) {
    console.Fail(
        ExitCode::kTrouble,
        internal::Cat("--", flag.name,
                      " is not a regular expression: ", pattern->error()));
    return false;
  }
  test = [pattern](std::string_view subject) {
    return RE2::PartialMatch({subject.data(), subject.size()}, *pattern);
  };
  return true;
}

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
  FindOptions options = {.min_bytes =
                             arguments.Count(kMinBytesFlag).value_or(0)};
  if (!CompilePattern(kOpcodeFlag, arguments, console, options.opcode) ||
      !CompilePattern(kNameFlag, arguments, console, options.name) ||
      !CompilePattern(kOpNameFlag, arguments, console, options.op_name) ||
      !CompilePattern(kShapePatternFlag, arguments, console, options.shape)) {
    return ExitCode::kTrouble;
  }
  const bool json = arguments.Has(kJsonMatchesFlag);
  std::atomic<bool> found = false;
  const ExitCode code = ForEachFile(
      arguments, console, [&](const std::string& path, Console& out) {
        return WithModules(path, arguments, out,
                           [&](absl::Span<Module> modules) {
                             for (const Module& module : modules) {
                               if (WriteMatches(module, options, json, out))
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
    .summary = "list instructions by opcode, name, shape or size",
    .description =
        "Prints the instructions that meet every condition, as FILE:LINE: "
        "TEXT.\n"
        "An RE is a re2 pattern, and matches anywhere unless it has ^ or $. A\n"
        "FILE may be a folder made by --xla_dump_to. Exits 0 if there is a "
        "match,\n"
        "1 if there is none and 2 on any error.",
    .flags = kFindFlags,
    .run = RunFind,
};

}  // namespace hlo::cli
