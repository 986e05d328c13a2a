#include <string>
#include <string_view>

#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/cli/batch.h"
#include "hlo/cli/command.h"
#include "hlo/cli/commands.h"
#include "hlo/cli/console.h"
#include "hlo/cli/input.h"
#include "hlo/cli/output.h"
#include "hlo/ir/module.h"
#include "hlo/printer/printer.h"

namespace hlo::cli {
namespace {

constexpr Flag kStyleFlag = {"style", "xla|short|canonical|full",
                             "print as XLA does, byte for byte"};
constexpr Flag kKeepOrderFlag = {"keep-order", "",
                                 "keep the order of the text"};
constexpr Flag kCheckFlag = {
    "check", "", "name the files that would change, and exit 1 if any would"};
constexpr const Flag* kFmtFlags[] = {&kStyleFlag,  &kKeepOrderFlag, &kCheckFlag,
                                     &kStrictFlag, &kPartialFlag,   &kJobsFlag};

PrintOptions StyleNamed(std::string_view style) {
  if (style == "xla") return PrintOptions::Xla();
  if (style == "short") return PrintOptions::Short();
  if (style == "canonical") return PrintOptions::Canonical();
  if (style == "full") return PrintOptions::Full();
  return {};
}

ExitCode NameIfUnformatted(absl::Span<const Module> modules,
                           const PrintOptions& options, Console& console) {
  const Source& source = modules.front().source();
  std::string_view rest = source.text();
  bool same = true;
  PrintModules(modules, options, [&](std::string_view piece) {
    same = same && rest.starts_with(piece);
    if (same) rest.remove_prefix(piece.size());
  });
  if (same && rest.empty()) return ExitCode::kSuccess;
  console.Write(internal::Cat(source.name(), "\n"));
  return ExitCode::kFailure;
}

ExitCode RunFmt(const Arguments& arguments, Console& console) {
  PrintOptions options = StyleNamed(arguments.Text(kStyleFlag).value_or(""));
  options.keep_order = arguments.Has(kKeepOrderFlag);
  if (arguments.Has(kCheckFlag)) {
    if (arguments.Has(kPartialFlag))
      return console.Fail(ExitCode::kTrouble,
                          "--check does not take --partial");
    return ForEachFile(
        arguments, console, [&](const std::string& path, Console& out) {
          return WithModules(path, arguments, out, [&](auto modules) {
            return NameIfUnformatted(modules, options, out);
          });
        });
  }
  if (arguments.operands().size() > 1) {
    return console.Fail(ExitCode::kTrouble,
                        "fmt prints one file; only --check takes several");
  }
  return WithModules(arguments.operands()[0], arguments, console,
                     [&](auto modules) {
                       WriteModules(modules, options, console);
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
        "that nothing is lost. Only --check takes several files, or a folder.",
    .flags = kFmtFlags,
    .run = RunFmt,
};

}  // namespace hlo::cli
