// Taking what the user wrote out of backend configs and frontend attributes,
// which are text that HLO gives no structure.

#ifndef HLO_PASSES_ANONYMIZE_INTERNAL_FREE_TEXT_H_
#define HLO_PASSES_ANONYMIZE_INTERNAL_FREE_TEXT_H_

#include <optional>
#include <string>
#include <string_view>

#include "hlo/passes/anonymize/internal/names.h"

namespace hlo::internal {

// A config without the entries that are not XLA's, at any depth. What stays is
// spelt as it was. It is empty if the config has no entries to tell apart.
std::string WithoutUserEntries(std::string_view config);

// Whether it is the few small integers that JAX, until 2024, packed into the
// config of a library call.
bool IsPackedDescriptor(std::string_view config);

// Shardy's text with new names for its meshes and axes. Absent if it holds
// anything else that is not Shardy's syntax.
std::optional<std::string> RenamedShardyText(std::string_view text,
                                             Pseudonyms& names);

}  // namespace hlo::internal

#endif  // HLO_PASSES_ANONYMIZE_INTERNAL_FREE_TEXT_H_
