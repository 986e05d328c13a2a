// The words of a sharding, in the order of their enumerators.

#ifndef HLO_IR_SHARDING_WORDS_H_
#define HLO_IR_SHARDING_WORDS_H_

#include <string_view>

#include "absl/types/span.h"

namespace hlo::internal {

// As JSON and Python name them.
inline constexpr std::string_view kShardingKindNames[] = {
    "replicated", "maximal", "manual", "unreduced",
    "unknown",    "tiled",   "named",  "tuple"};
// In the text, the later kinds have no word.
inline constexpr absl::Span<const std::string_view> kShardingKindWords = {
    kShardingKindNames, 5};

inline constexpr std::string_view kReductionWords[] = {"sum", "max", "min"};

}  // namespace hlo::internal

#endif  // HLO_IR_SHARDING_WORDS_H_
