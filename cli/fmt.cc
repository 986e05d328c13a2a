#include <optional>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/cli/batch.h"
#include "hlo/cli/command.h"
#include "hlo/cli/commands.h"
#include "hlo/cli/console.h"
#include "hlo/cli/input.h"
#include "hlo/cli/output.h"
#include "hlo/cli/rewriting.h"
#include "hlo/ide/format_loss.h"
#include "hlo/ir/module.h"
#include "hlo/parser/highlight/highlight.h"
#include "hlo/parser/source_map/internal/map_data.h"
#include "hlo/printer/as_written/internal/whole_file.h"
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
  return {.keep_order = true, .keep_frame_ids = true};
}

// Text is read a second time, for its maps, only if it may have comments.
void Format(absl::Span<const Module> modules, const Arguments& arguments,
            const Console& console,
            absl::FunctionRef<void(std::string_view)> sink) {
  if (arguments.Has(kStyleFlag) || arguments.Has(kNoCommentsFlag) ||
      !internal::MayHaveComments(modules[0].source())) {
    PrintOptions options = StyleNamed(arguments.Text(kStyleFlag).value_or(""));
    options.keep_order |= arguments.Has(kKeepOrderFlag);
    options.jobs = JobsOfModule(arguments, console);
    return PrintModules(modules, options, sink);
  }
  const MappedFile file(modules, arguments);
  for (const auto& [module, map] : file.chosen()) {
    sink(internal::FormatInFile(module, map,
                                &module == &file.chosen()[0].module));
  }
}

// Colours are for the whole text, as a piece may end inside a token.
void WriteFormatted(absl::Span<const Module> modules,
                    const Arguments& arguments, Console& console) {
  std::string text;
  Format(modules, arguments, console, [&](std::string_view piece) {
    if (!console.colors_output()) return console.Write(piece);
    text += piece;
  });
  if (!text.empty())
    console.WriteRendered(internal::HighlightForTerminal(text));
}

// The text that -i would leave in the file.
std::string FormattedFile(absl::Span<const Module> modules,
                          const Arguments& arguments, const Console& console) {
  std::string text;
  Format(modules, arguments, console,
         [&](std::string_view piece) { text += piece; });
  return internal::SavedLike(modules[0].source().text(), text);
}

ExitCode NameIfUnformatted(absl::Span<const Module> modules,
                           const Arguments& arguments, Console& console) {
  const Source& source = modules.front().source();
  if (FormattedFile(modules, arguments, console) == source.text())
    return ExitCode::kSuccess;
  console.Write(internal::Cat(source.name(), "\n"));
  return ExitCode::kFailure;
}

// Only a style can drop comments unasked, or anything of a module.
std::optional<std::string> LossOfFormatting(absl::Span<const Module> modules,
                                            std::string_view formatted,
                                            const Arguments& arguments) {
  const MappedFile file(modules, arguments);
  if (file.chosen().size() < file.whole().modules.size())
    return "the modules that were not chosen";
  std::optional<std::string> loss = internal::LossOutsideModules(file.whole());
  if (loss || !arguments.Has(kStyleFlag)) return loss;
  if (!arguments.Has(kNoCommentsFlag))
    loss = internal::LossOfComments(file.whole());
  return loss ? *loss + ", as --no-comments would allow"
              : internal::LossInModules(file.whole(), formatted);
}

ExitCode FormatWholeFile(absl::Span<const Module> modules,
                         const Arguments& arguments, Console& console,
                         std::string& text) {
  text = FormattedFile(modules, arguments, console);
  if (text == modules[0].source().text()) return ExitCode::kSuccess;
  return RefuseLoss(LossOfFormatting(modules, text, arguments), modules[0],
                    arguments, console);
}

ExitCode RunFmt(const Arguments& arguments, Console& console) {
  if (arguments.Has(kCheckFlag)) {
    if (arguments.Has(kPartialFlag) || arguments.Has(kInPlaceFlag)) {
      return console.Fail(ExitCode::kTrouble,
                          "--check takes neither --partial nor -i");
    }
    return ForEachFile(
        arguments, console,
        [&](const std::string& path, Console& out) {
          return WithModules(path, arguments, out, [&](auto modules) {
            return NameIfUnformatted(modules, arguments, out);
          });
        },
        Forms::kTextOnly);
  }
  if (arguments.Has(kInPlaceFlag)) {
    return RewriteEachFile(
        arguments, console, [&](auto modules, Console& out, std::string& text) {
          return FormatWholeFile(modules, arguments, out, text);
        });
  }
  if (arguments.operands().size() > 1) {
    return console.Fail(
        ExitCode::kTrouble,
        "fmt prints one file; only --check and -i take several");
  }
  return WithModules(arguments.operands()[0], arguments, console,
                     [&](auto modules) {
                       WriteFormatted(modules, arguments, console);
                       return ExitCode::kSuccess;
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
