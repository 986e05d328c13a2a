// Explains the parts of a module to a person. The wording may change. Long
// lists are cut short, so an answer does not grow with the module.

#ifndef HLO_IDE_IN_WORDS_IN_WORDS_H_
#define HLO_IDE_IN_WORDS_IN_WORDS_H_

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hlo/base/strings.h"
#include "hlo/ide/checking.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/module.h"
#include "hlo/parser/source_map/source_map.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

// A row of a table with two columns. One with no label continues the last.
struct Fact {
  std::string label;
  std::string text;
};
using Facts = std::vector<Fact>;

// Returns a list such as "a, b, c and 9 more".
template <typename Items, typename Show>
std::string BriefList(const Items& items, Show show, size_t most = 6) {
  std::string text;
  for (size_t i = 0; i < std::min(items.size(), most); ++i)
    Append(&text, i == 0 ? "" : ", ", show(items[i]));
  if (items.size() > most) Append(&text, " and ", items.size() - most, " more");
  return text;
}

// Each Explain function adds rows to `facts`, if it has anything to say.

// Adds all that is known of what a kDefinition names. For an instruction, it
// returns the one whose metadata says where it came from.
std::optional<Instruction> ExplainDefinition(CheckedText& text,
                                             const SourceNode& definition,
                                             Facts& facts);
void ExplainSize(const Shape& shape, Facts& facts);
// A caller that asks of many instructions passes IsPartitioned() of the module.
void ExplainSharding(Instruction instruction, Facts& facts,
                     std::optional<bool> is_partitioned = std::nullopt);
// Adds who takes part in a collective.
void ExplainGroups(Instruction instruction, Facts& facts);
// Adds the table's row for an opcode, or for what `op-start` runs.
void ExplainOpcode(std::string_view spelling, Facts& facts);
void ExplainOpcodeInBrief(Opcode opcode, Facts& facts);
// Adds what a kAttribute means.
void ExplainAttribute(const SourceNode& node, Facts& facts);

// These describe a kDefinition, as "f32[8] add" and as
// "ROOT sum = f32[8]{0} add(x, y)".
std::string DefinitionInBrief(const SourceNode& definition);
std::string DefinitionInFull(const SourceMap& map,
                             const SourceNode& definition);
// Returns words such as "2 operands; elementwise, commutative".
std::string OpcodeInBrief(Opcode opcode);
// Returns "required", "optional" or words such as "by default 1".
std::string PresenceInWords(const AttributeUse& use);

}  // namespace hlo::internal

#endif  // HLO_IDE_IN_WORDS_IN_WORDS_H_
