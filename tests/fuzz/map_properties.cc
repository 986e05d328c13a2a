// What holds of the source maps of any text, sound or not.

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "hlo/hlo.h"
#include "hlo/tests/fuzz/properties.h"

namespace hlo::test {
namespace {

std::string CheckNesting(const SourceMap& map) {
  const SourceNode* previous = nullptr;
  for (const SourceNode& node : map.nodes()) {
    const SourceRange range = node.range();
    const SourceRange outer =
        node.parent() ? node.parent()->range() : map.extent();
    // The sibling before it, if there is one.
    while (previous != nullptr && previous != node.parent() &&
           previous->parent() != node.parent()) {
      previous = previous->parent();
    }
    const uint32_t least =
        previous == node.parent() ? outer.begin : previous->range().end;
    if (range.begin < least || range.begin > range.end ||
        range.end > outer.end || outer.end > map.source().text().size()) {
      return "this node is out of place: " + std::string(map.TextOf(range));
    }
    previous = &node;
  }
  uint32_t end = map.extent().begin;
  for (const SourceComment& comment : map.comments()) {
    if (comment.range.begin < end || comment.range.end > map.extent().end)
      return "a comment is out of place";
    end = comment.range.end;
  }
  return "";
}

std::string CheckPrinting(const Module& module, const SourceMap& map) {
  const absl::StatusOr<std::string> minimal = PrintMinimal(module, map);
  if (minimal.ok() && *minimal != map.TextOf(map.extent()))
    return "with no edit, the text became\n" + *minimal;
  if (HasAbbreviatedConstant(module)) return "";
  const std::string formatted = PrintWithComments(module, map);
  const absl::StatusOr<MappedModule> reread = ParseModuleWithMap(formatted);
  if (!reread.ok()) return formatted + reread.status().ToString();
  if (reread->map.comments().size() != map.comments().size())
    return "comments were lost or added:\n" + formatted;
  const std::string again = PrintWithComments(reread->module, reread->map);
  return again == formatted ? "" : formatted + "was reformatted as\n" + again;
}

}  // namespace

std::string CheckSourceMaps(std::string_view text) {
  const Source source = *Source::FromText(text);
  const ParseResult result =
      internal::ParseKeepingDamagedModules(source, {.source_maps = true});
  if (result.source_maps.size() != result.modules.size())
    return "a module has no map";
  if (result.diagnostics.ToString() != Parse(source).diagnostics.ToString())
    return "the map changed the diagnostics";
  std::string failure;
  for (size_t i = 0; i < result.modules.size(); ++i) {
    failure += CheckNesting(result.source_maps[i]);
    if (result.ok())
      failure += CheckPrinting(result.modules[i], result.source_maps[i]);
  }
  return failure;
}

}  // namespace hlo::test
