#include <optional>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/editor/internal/checks.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/names.h"
#include "hlo/ir/module.h"
#include "hlo/parser/source_map/internal/map_data.h"
#include "hlo/parser/source_map/internal/symbols.h"
#include "hlo/parser/source_map/source_map.h"
#include "hlo/verifier/editing/editing.h"

namespace hlo::internal {
namespace {

absl::Status CheckNewNameOf(const SourceNode& definition,
                            std::string_view name) {
  if (const std::optional<Instruction> instruction = definition.instruction())
    return CheckNewName(instruction->parent(), name);
  if (const std::optional<Computation> computation = definition.computation())
    return CheckNewName(*Access::Record(*computation).module, name);
  return CheckLegalName(name);
}

}  // namespace

absl::StatusOr<std::vector<Fix>> RenamingOf(const SourceMap& map,
                                            const SourceNode& definition,
                                            std::string_view name) {
  if (name.starts_with('%')) name.remove_prefix(1);
  std::vector<Fix> edits;
  if (name == ParsedText(map, definition.range())) return edits;
  if (SourceMapData::Of(map).module->is_unescaped)
    return Refusal("a module in a string with escapes cannot be rewritten");
  HLO_REFUSE_UNLESS(CheckNewNameOf(definition, name));
  for (const SourceRange range : FindOccurrences(map, definition)) {
    const bool needs_percent =
        IsKeyword(name) && !map.TextOf({0, range.begin}).ends_with('%');
    edits.push_back({range, Cat(needs_percent ? "%" : "", name)});
  }
  return edits;
}

}  // namespace hlo::internal
