// Reads an instruction's backend config. That is the JSON of a proto, in which
// a key may be in camelCase, a number may be quoted, and what is empty may be
// left out; or else it is a dictionary of MLIR's.

#ifndef HLO_ANALYSIS_FACTS_BACKEND_CONFIG_H_
#define HLO_ANALYSIS_FACTS_BACKEND_CONFIG_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "hlo/analysis/facts/json_reader.h"
#include "hlo/ir/devices.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

// Returns nothing if the instruction has no config.
std::string_view ConfigText(Instruction instruction);

// Returns null if there is no such member, or no object. `key` is in
// snake_case.
const Json& Member(const Json& object, std::string_view key);

// Returns the member, or else the whole: older releases wrote a library's
// config with no wrapper around it.
const Json& Unwrapped(const Json& config, std::string_view wrapper);

// These give 0 for what is no integer.
int64_t IntegerIn(const Json& value);
IntList IntegersIn(const Json& list);

// Returns the value of `key` in a dictionary such as `{heads = 8 : i64}`.
std::optional<int64_t> IntegerInDictionary(std::string_view dictionary,
                                           std::string_view key);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_FACTS_BACKEND_CONFIG_H_
