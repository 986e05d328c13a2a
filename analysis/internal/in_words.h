// Parts of a module, explained to a person. The wording may change. Long lists
// are cut short, so the length of an answer does not follow the module's size.

#ifndef HLO_ANALYSIS_INTERNAL_IN_WORDS_H_
#define HLO_ANALYSIS_INTERNAL_IN_WORDS_H_

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hlo/base/strings.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/parser/source_map/source_map.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

// A row of a table with two columns. No label continues the row before.
struct Fact {
  std::string label;
  std::string text;
};
using Facts = std::vector<Fact>;

// "a, b, c and 9 more".
template <typename Items, typename Show>
std::string BriefList(const Items& items, Show show, size_t most = 6) {
  std::string text;
  for (size_t i = 0; i < std::min(items.size(), most); ++i)
    Append(&text, i == 0 ? "" : ", ", show(items[i]));
  if (items.size() > most) Append(&text, " and ", items.size() - most, " more");
  return text;
}

// Each adds nothing if it has nothing to say.
void ExplainSize(const Shape& shape, Facts& facts);
// Whoever asks of many instructions passes IsPartitioned() of their module.
void ExplainSharding(Instruction instruction, Facts& facts,
                     std::optional<bool> is_partitioned = std::nullopt);
// Who takes part in a collective.
void ExplainGroups(Instruction instruction, Facts& facts);
// The row of an opcode, or of what `op-start` runs.
void ExplainOpcode(std::string_view spelling, Facts& facts);
void ExplainOpcodeInBrief(Opcode opcode, Facts& facts);
// Of a kAttribute.
void ExplainAttribute(const SourceNode& node, Facts& facts);
// The users or the callers of a kDefinition.
void ExplainUses(const SourceMap& map, const SourceNode& definition,
                 Facts& facts);

// Of a kDefinition: "f32[8] add", and "ROOT sum = f32[8]{0} add(x, y)".
std::string DefinitionInBrief(const SourceNode& definition);
std::string DefinitionInFull(const SourceMap& map,
                             const SourceNode& definition);

// "2 operands; elementwise, commutative".
std::string OpcodeInBrief(Opcode opcode);
// "required", "optional" or "by default 1".
std::string PresenceInWords(const AttributeUse& use);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_INTERNAL_IN_WORDS_H_
