#include "hlo/ide/formatting.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "absl/strings/str_replace.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/ir/module.h"
#include "hlo/parser/pasted/line_forms.h"
#include "hlo/parser/source_map/source_map.h"
#include "hlo/printer/as_written/as_written.h"

namespace hlo::internal {
namespace {

bool StartsWithSeparator(const SourceMap& map) {
  return std::ranges::any_of(map.comments(), [&](const SourceComment& comment) {
    return comment.range.begin < map.nodes()[0].range().begin &&
           map.TextOf(comment.range).starts_with(kModuleSeparator);
  });
}

}  // namespace

std::string SeparatorLines() { return Cat(kModuleSeparator, "\n\n"); }

void PrintModules(absl::Span<const Module> modules, const PrintOptions& options,
                  TextSink sink) {
  for (const Module& module : modules) {
    if (&module != modules.data()) sink(SeparatorLines());
    Print(module, options, sink);
  }
}

std::string PrintModules(absl::Span<const Module> modules,
                         const PrintOptions& options) {
  std::string text;
  PrintModules(modules, options,
               [&](std::string_view piece) { text += piece; });
  return text;
}

void PrintModulesWithComments(const ParseResult& file, TextSink sink) {
  for (size_t i = 0; i < file.modules.size(); ++i) {
    const SourceMap& map = file.source_maps[i];
    if (i > 0 && !StartsWithSeparator(map)) sink(SeparatorLines());
    PrintWithComments(file.modules[i], map, sink);
  }
}

absl::StatusOr<std::string> PrintFileMinimal(
    const ParseResult& chosen, absl::Span<const SourceMap> all_maps,
    const MinimalPrintOptions& options) {
  std::string text;
  size_t next = 0;
  for (const SourceMap& map : all_maps) {
    if (next == chosen.modules.size() ||
        chosen.source_maps[next].extent() != map.extent()) {
      text += map.TextOf(map.extent());
      continue;
    }
    absl::StatusOr<std::string> printed =
        PrintMinimal(chosen.modules[next++], map, options);
    if (!printed.ok()) return printed;
    text += *printed;
  }
  return text;
}

std::string SavedLike(std::string_view original, std::string_view printed) {
  // In a file with several kinds of line end, the commonest wins.
  const auto returns = std::ranges::count(original, '\r');
  const auto feeds = std::ranges::count(original, '\n');
  const char* line_end = returns > 2 * feeds   ? "\r"
                         : 2 * returns > feeds ? "\r\n"
                                               : "\n";
  return Cat(original.starts_with("\ufeff") ? "\ufeff" : "",
             absl::StrReplaceAll(ToAbsl(printed),
                                 {{"\r\n", "\r\n"}, {"\n", line_end}}));
}

}  // namespace hlo::internal
