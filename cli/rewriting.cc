#include "hlo/cli/rewriting.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "hlo/base/strings.h"
#include "hlo/cli/batch.h"
#include "hlo/cli/input.h"
#include "hlo/io/write_file.h"

namespace hlo::cli {
namespace {

// Reading it again also notices an editor that has saved it meanwhile.
ExitCode ReplaceIfAsRead(const std::string& path, std::string_view old_text,
                         std::string_view text, Console& console) {
  const absl::StatusOr<Source> now = Source::FromFile(path);
  if (!now.ok()) return console.Fail(ExitCode::kTrouble, now.status());
  if (now->text() != old_text) {
    return console.Fail(
        ExitCode::kTrouble,
        internal::Cat("cannot rewrite ", path,
                      ": it is compressed, or has changed since it was read"));
  }
  const absl::Status status =
      text == old_text ? absl::OkStatus()
                       : WriteFile(path, text, {MayReplace::kAnyFile});
  return status.ok() ? ExitCode::kSuccess
                     : console.Fail(ExitCode::kTrouble, status);
}

}  // namespace

MappedFile::MappedFile(absl::Span<const Module> chosen,
                       const Arguments& arguments)
    : parsed_(Parse(chosen[0].source(), {.strict = arguments.Has(kStrictFlag),
                                         .partial = arguments.Has(kPartialFlag),
                                         .source_maps = true})) {
  const auto place_of = [](const Module& module) {
    return module.entry().root().source_range();
  };
  for (size_t i = 0; i < parsed_.modules.size() && !chosen.empty(); ++i) {
    if (place_of(parsed_.modules[i]) != place_of(chosen[0])) continue;
    chosen_.push_back({parsed_.modules[i], parsed_.source_maps[i]});
    chosen.remove_prefix(1);
  }
}

absl::StatusOr<std::string> MappedFile::Text(
    absl::FunctionRef<absl::StatusOr<std::string>(const Part&)> print) const {
  std::string text;
  auto next = chosen_.begin();
  for (const SourceMap& map : parsed_.source_maps) {
    if (next == chosen_.end() || &next->map != &map) {
      text += map.TextOf(map.extent());
      continue;
    }
    absl::StatusOr<std::string> printed = print(*next++);
    if (!printed.ok()) return printed;
    text += *printed;
  }
  return text;
}

ExitCode RefuseLoss(const std::optional<std::string>& loss,
                    const Module& module, const Arguments& arguments,
                    Console& console) {
  if (!loss || arguments.Has(kAllowLossFlag)) return ExitCode::kSuccess;
  return console.Fail(
      ExitCode::kTrouble,
      internal::Cat("cannot rewrite ", module.source().name(),
                    ": it would lose ", *loss,
                    "; print it without -i, or add --", kAllowLossFlag.name));
}

ExitCode RewriteEachFile(
    const Arguments& arguments, Console& console,
    absl::FunctionRef<ExitCode(absl::Span<Module>, Console&, std::string& text)>
        use) {
  if (std::ranges::count(arguments.operands(), "-") > 0 ||
      arguments.Has(kPartialFlag)) {
    return console.Fail(ExitCode::kTrouble,
                        "-i takes neither standard input nor --partial");
  }
  return ForEachFile(
      arguments, console,
      [&](const std::string& path, Console& out) {
        return WithModules(
            path, arguments, out, [&](absl::Span<Module> modules) {
              if (!HasText(modules[0])) {
                return out.Fail(
                    ExitCode::kTrouble,
                    internal::Cat("cannot rewrite ", path, ": it is not text"));
              }
              std::string text;
              const ExitCode code = use(modules, out, text);
              return code != ExitCode::kSuccess
                         ? code
                         : ReplaceIfAsRead(path, modules[0].source().text(),
                                           text, out);
            });
      },
      Forms::kTextOnly);
}

}  // namespace hlo::cli
