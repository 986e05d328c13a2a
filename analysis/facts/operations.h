// Small facts about instructions and shapes that several analyses count with.
// A module need not be valid, so none of them trusts an index.

#ifndef HLO_ANALYSIS_FACTS_OPERATIONS_H_
#define HLO_ANALYSIS_FACTS_OPERATIONS_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/cost_rules.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/module.h"
#include "hlo/report/quantity.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

inline const CostRules& CostRulesOf(Instruction instruction) {
  return InfoOf(instruction.opcode()).cost;
}

// Returns 1 for a `?`, and for a dimension that is not there.
int64_t SizeAlong(const Shape& array, int64_t dimension);
// Returns a tuple's first element, and any other shape itself.
const Shape& FirstArray(const Shape& shape);
// Counts the elements of FirstArray(), with 1 for each `?`.
Quantity ElementsIn(const Shape& shape);

// These return the element of an async start's tuple that holds its operands,
// and the one that holds its result.
std::optional<size_t> OperandsElement(StartResult layout);
std::optional<size_t> ResultElement(StartResult layout);
// Returns the result, without what an async start carries beside it.
const Shape& ProperResultShape(Instruction instruction);

// Returns how many of its first operands it updates in place.
size_t UpdatedOperandCount(Instruction instruction);
// Looks through a few bitcasts and the like; not through any number, which
// many users could make quadratic.
Instruction Unaliased(Instruction value);
// Returns the number of the parameter that Unaliased(value) is.
std::optional<size_t> ParameterBehind(Instruction value);

// Returns the value of an instruction's or a module's frontend attribute, or
// nothing if it has none.
template <typename Owner>
std::string_view FrontendAttribute(const Owner& owner, std::string_view key) {
  const FrontendAttributes* all = owner.Get(attr::kFrontendAttributes);
  if (all == nullptr) return {};
  const auto entry = all->find(key);
  return entry == all->end() ? std::string_view() : entry->second;
}

bool HasAny(const Module& module, absl::FunctionRef<bool(Instruction)> holds);

// Whether the text had instructions that the module lacks, since they were cut
// short or their inputs are unknown.
bool LacksInstructions(const Module& module);

bool IsScheduled(const Module& module);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_FACTS_OPERATIONS_H_
