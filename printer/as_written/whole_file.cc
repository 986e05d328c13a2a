#include "hlo/printer/as_written/internal/whole_file.h"

#include <algorithm>
#include <string>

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

bool IsAmongOtherText(const Module& module) {
  return Access::Data(module).parsed_text.text() != module.source().text();
}

}  // namespace hlo::internal
