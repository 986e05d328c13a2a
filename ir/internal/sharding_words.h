// The words of a sharding, in the order of their enumerators.

#ifndef HLO_IR_INTERNAL_SHARDING_WORDS_H_
#define HLO_IR_INTERNAL_SHARDING_WORDS_H_

#include <string_view>

namespace hlo::internal {

// The later kinds have no word.
inline constexpr std::string_view kShardingKindWords[] = {
    "replicated", "maximal", "manual", "unreduced", "unknown"};

inline constexpr std::string_view kReductionWords[] = {"sum", "max", "min"};

}  // namespace hlo::internal

#endif  // HLO_IR_INTERNAL_SHARDING_WORDS_H_
