#include "hlo/cli/rewriting.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/base/strings.h"
#include "hlo/cli/batch.h"
#include "hlo/cli/input.h"
#include "hlo/io/write_file.h"

namespace hlo::cli {
namespace {

ExitCode CannotRewrite(const LoadedFile& file, std::string_view why,
                       Console& console) {
  return console.Fail(ExitCode::kTrouble,
                      internal::Cat("cannot rewrite ", file.name(), ": ", why));
}

// Looking at the file again notices an editor that has saved it meanwhile.
ExitCode ReplaceIfAsRead(const LoadedFile& file, std::string_view text,
                         Console& console) {
  const std::string path(file.name());
  const absl::StatusOr<Source> now = Source::FromFile(path);
  if (!now.ok()) return console.Fail(ExitCode::kTrouble, now.status());
  if (now->text() != file.file.source().text())
    return CannotRewrite(file, "it has changed since it was read", console);
  const absl::Status status =
      text == now->text() ? absl::OkStatus()
                          : WriteFile(path, text, {MayReplace::kAnyFile});
  return status.ok() ? ExitCode::kSuccess
                     : console.Fail(ExitCode::kTrouble, status);
}

}  // namespace

ExitCode RefuseLoss(const std::optional<std::string>& loss,
                    const LoadedFile& file, const Arguments& arguments,
                    Console& console) {
  if (!loss || arguments.Has(kAllowLossFlag)) return ExitCode::kSuccess;
  return CannotRewrite(
      file,
      internal::Cat("it would lose ", *loss, "; print it without -i, or add --",
                    kAllowLossFlag.name),
      console);
}

ExitCode RewriteEachFile(
    const Arguments& arguments, const LoadOptions& options, Console& console,
    absl::FunctionRef<ExitCode(LoadedFile&, Console&, std::string& text)> use) {
  if (std::ranges::count(arguments.operands(), "-") > 0 ||
      arguments.Has(kPartialFlag))
    return console.Fail(ExitCode::kTrouble,
                        "-i takes neither standard input nor --partial");
  const auto rewrite = [&](LoadedFile& file, Console& out) {
    if (file.file.form() == ModuleFile::Form::kStablehlo)
      return CannotRewrite(file, "it is StableHLO, and would become HLO", out);
    if (file.file.form() != ModuleFile::Form::kText)
      return CannotRewrite(file, "it is not text", out);
    if (file.file.is_compressed())
      return CannotRewrite(file, "it is compressed", out);
    std::string text;
    const ExitCode code = use(file, out, text);
    return code == ExitCode::kSuccess ? ReplaceIfAsRead(file, text, out) : code;
  };
  return ForEachFile(arguments, options, console, rewrite, Forms::kTextOnly);
}

}  // namespace hlo::cli
