#include "hlo/printer/as_written/internal/whole_file.h"

#include <algorithm>
#include <string>
#include <string_view>

#include "absl/strings/str_replace.h"
#include "hlo/base/strings.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/module.h"
#include "hlo/parser/source_map/source_map.h"
#include "hlo/printer/as_written/as_written.h"

namespace hlo::internal {
namespace {

bool StartsWithSeparator(const SourceMap& map) {
  return std::ranges::any_of(map.comments(), [&](const SourceComment& comment) {
    return comment.range.begin < map.nodes()[0].range().begin &&
           map.TextOf(comment.range).starts_with("// -----");
  });
}

}  // namespace

std::string FormatInFile(const Module& module, const SourceMap& map,
                         bool is_first) {
  std::string text = PrintWithComments(module, map);
  if (!is_first && !StartsWithSeparator(map)) text.insert(0, kSeparatorLine);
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

bool IsAmongOtherText(const Module& module) {
  return Access::Data(module).parsed_text.text() != module.source().text();
}

}  // namespace hlo::internal
