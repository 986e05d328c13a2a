#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "hlo/base/strings.h"
#include "hlo/cli/command.h"
#include "hlo/cli/input.h"
#include "hlo/cli/rewriting.h"
#include "hlo/ide/renaming.h"

namespace hlo::cli {
namespace {

constexpr Flag kOldNameFlag = {"from", "OLD", "the name that it has"};
constexpr Flag kNewNameFlag = {"to", "NEW", "the name that it is to have"};
constexpr Flag kScopeFlag = {
    "computation", "NAME",
    "look only at this computation and its instructions"};
constexpr Flag kNamedKindFlag = {
    "kind", "instruction|computation",
    "what to rename, if both an instruction and a computation have the name"};
constexpr const Flag* kRenameFlags[] = {&kOldNameFlag, &kNewNameFlag,
                                        &kScopeFlag,   &kNamedKindFlag,
                                        &kInPlaceFlag, &kStrictFlag};

ExitCode Rename(LoadedFile& file, const Arguments& arguments, Console& console,
                std::string& text) {
  if (file.file.form() == ModuleFile::Form::kStablehlo)
    return console.Fail(
        ExitCode::kTrouble,
        internal::Cat(
            file.name(),
            " is StableHLO, and only HLO can be renamed in its text"));
  const internal::NameQuery query = {
      .name = *arguments.Text(kOldNameFlag),
      .computation = arguments.Text(kScopeFlag).value_or(""),
      .may_be_instruction = arguments.Text(kNamedKindFlag) != "computation",
      .may_be_computation = arguments.Text(kNamedKindFlag) != "instruction"};
  absl::StatusOr<internal::RenamedFile> renamed = internal::RenameInFile(
      file, file.all_maps, query, *arguments.Text(kNewNameFlag));
  if (!renamed.ok()) return console.Fail(ExitCode::kFailure, renamed.status());
  for (const SourceRange range : renamed->doubts) {
    console.Note(internal::Cat(file.name(), ":",
                               file.file.source().LineNumberAt(range.begin),
                               ": check that this directive still holds"));
  }
  text = std::move(renamed->text);
  return ExitCode::kSuccess;
}

ExitCode RunRename(const Arguments& arguments, Console& console) {
  if (!arguments.Has(kOldNameFlag) || !arguments.Has(kNewNameFlag))
    return console.Fail(ExitCode::kTrouble, "rename needs --from and --to");
  LoadOptions options = LoadOptionsOf(arguments);
  options.parse.source_maps = true;
  if (arguments.Has(kInPlaceFlag)) {
    return RewriteEachFile(
        arguments, options, console,
        [&](LoadedFile& file, Console& out, std::string& text) {
          return Rename(file, arguments, out, text);
        });
  }
  return WithModules(
      arguments.operands()[0], options, console, [&](LoadedFile& file) {
        std::string text;
        const ExitCode code = Rename(file, arguments, console, text);
        console.Write(text);
        return code;
      });
}

}  // namespace

constinit const Command kRenameCommand = {
    .name = "rename",
    .operands = "FILE",
    .summary = "rename an instruction or computation, and change nothing else",
    .description =
        "Prints FILE with one name changed wherever it is defined or used, and "
        "in\n"
        "FileCheck's directives. Every other byte stays, other comments "
        "included.\n"
        "A name that is taken, or that several have, is refused.",
    .flags = kRenameFlags,
    .run = RunRename,
};

}  // namespace hlo::cli
