#include <optional>
#include <string>
#include <string_view>

#include "hlo/base/strings.h"
#include "hlo/cli/batch.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/cli/input.h"
#include "hlo/cli/rewriting.h"
#include "hlo/ide/format_loss.h"
#include "hlo/ide/formatting.h"
#include "hlo/ide/highlight.h"
#include "hlo/printer/printer.h"

namespace hlo::cli {
namespace {

constexpr Flag kStyleFlag = {"style", "xla|short|canonical|full",
                             "print as XLA does, byte for byte"};
constexpr Flag kKeepOrderFlag = {"keep-order", "",
                                 "keep the order of the text in a --style too"};
constexpr Flag kNoCommentsFlag = {"no-comments", "",
                                  "drop comments, as every --style does"};
constexpr Flag kCheckFlag = {
    "check", "", "name the files that would change, and exit 1 if any would"};
constexpr const Flag* kFmtFlags[] = {
    &kStyleFlag,   &kKeepOrderFlag, &kNoCommentsFlag,
    &kInPlaceFlag, &kAllowLossFlag, &kCheckFlag,
    &kStrictFlag,  &kPartialFlag,   &kJobsFlag};

PrintOptions StyleNamed(std::string_view style) {
  if (style == "xla") return PrintOptions::Xla();
  if (style == "short") return PrintOptions::Short();
  if (style == "canonical") return PrintOptions::Canonical();
  if (style == "full") return PrintOptions::Full();
  return kAsInText;
}

bool KeepsComments(const Arguments& arguments) {
  return !arguments.Has(kStyleFlag) && !arguments.Has(kNoCommentsFlag);
}

void Format(const LoadedFile& file, const Arguments& arguments,
            const Console& console, internal::TextSink sink) {
  if (KeepsComments(arguments) && !file.source_maps.empty())
    return internal::PrintModulesWithComments(file, sink);
  PrintOptions options = StyleNamed(arguments.Text(kStyleFlag).value_or(""));
  options.keep_order |= arguments.Has(kKeepOrderFlag);
  options.jobs =
      console.is_deferred() ? 1 : arguments.Get(kJobsFlag).value_or(0);
  internal::PrintModules(file.modules, options, sink);
}

// Colours are for the whole text, as a piece may end inside a token.
ExitCode WriteFormatted(const LoadedFile& file, const Arguments& arguments,
                        Console& console) {
  std::string text;
  Format(file, arguments, console, [&](std::string_view piece) {
    if (!console.colors_output()) return console.Write(piece);
    text += piece;
  });
  if (!text.empty())
    console.WriteRendered(internal::HighlightForTerminal(text));
  return ExitCode::kSuccess;
}

// Sets `text` to what -i would leave in the file, and returns whether that is
// new.
bool Reformat(const LoadedFile& file, const Arguments& arguments,
              const Console& console, std::string& text) {
  Format(file, arguments, console,
         [&](std::string_view piece) { text += piece; });
  text = internal::SavedLike(file.file.source().text(), text);
  return text != file.file.source().text();
}

// Only a style can drop comments unasked, or anything of a module.
std::optional<std::string> LossOfFormatting(const LoadedFile& file,
                                            std::string_view formatted,
                                            const Arguments& arguments) {
  if (!file.others.empty()) return "the modules that were not chosen";
  std::optional<std::string> loss = internal::LossOutsideModules(file);
  if (loss || !arguments.Has(kStyleFlag)) return loss;
  loss = internal::LossOfComments(file);
  return loss ? *loss + ", as --no-comments would allow"
              : internal::LossInModules(file, formatted);
}

ExitCode NameUnformatted(const Arguments& arguments, const LoadOptions& options,
                         Console& console) {
  if (arguments.Has(kPartialFlag) || arguments.Has(kInPlaceFlag))
    return console.Fail(ExitCode::kTrouble,
                        "--check takes neither --partial nor -i");
  const auto check = [&](const LoadedFile& file, Console& out) {
    if (file.file.form() == ModuleFile::Form::kStablehlo)
      return out.Fail(
          ExitCode::kTrouble,
          internal::Cat(file.name(),
                        " is StableHLO, which has no format of ours"));
    if (std::string text; !Reformat(file, arguments, out, text))
      return ExitCode::kSuccess;
    out.Write(internal::Cat(file.name(), "\n"));
    return ExitCode::kFailure;
  };
  return ForEachFile(arguments, options, console, check, Forms::kTextOnly);
}

ExitCode RunFmt(const Arguments& arguments, Console& console) {
  LoadOptions options = LoadOptionsOf(arguments);
  // In place, a style must find the comments too, so as to refuse to lose them.
  options.parse.maps_comments =
      KeepsComments(arguments) ||
      (arguments.Has(kInPlaceFlag) && !arguments.Has(kNoCommentsFlag));
  if (arguments.Has(kCheckFlag))
    return NameUnformatted(arguments, options, console);
  if (arguments.Has(kInPlaceFlag)) {
    return RewriteEachFile(
        arguments, options, console,
        [&](const LoadedFile& file, Console& out, std::string& text) {
          if (!Reformat(file, arguments, out, text)) return ExitCode::kSuccess;
          return RefuseLoss(LossOfFormatting(file, text, arguments), file,
                            arguments, out);
        });
  }
  if (arguments.operands().size() > 1)
    return console.Fail(
        ExitCode::kTrouble,
        "fmt prints one file; only --check and -i take several");
  return WithModules(arguments.operands()[0], options, console,
                     [&](const LoadedFile& file) {
                       return WriteFormatted(file, arguments, console);
                     });
}

}  // namespace

constinit const Command kFmtCommand = {
    .name = "fmt",
    .operands = "FILE...",
    .max_operands = Command::kAnyNumber,
    .summary = "print a module as XLA does",
    .description =
        "Prints each module in FILE. With no --style the text is XLA's, "
        "except\n"
        "that nothing is lost: comments and the order of the text stay too.\n"
        "Only --check and -i take several files, or a folder.",
    .flags = kFmtFlags,
    .run = RunFmt,
};

}  // namespace hlo::cli
