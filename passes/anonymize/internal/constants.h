// Which constants tell something of the user's data, and what replaces them.

#ifndef HLO_PASSES_ANONYMIZE_INTERNAL_CONSTANTS_H_
#define HLO_PASSES_ANONYMIZE_INTERNAL_CONSTANTS_H_

#include <cstddef>

#include "hlo/ir/literal.h"

namespace hlo::internal {

// A larger array may be weights. XLA's own dumps leave out the same ones.
inline constexpr size_t kMostElementsKept = 10;

// False for integer scalars and the simplest numbers, which shape a program and
// tell nothing more.
bool IsData(const Literal& literal);

// What stands in for an array or a scalar that IsData().
Literal WithoutData(const Literal& array);

}  // namespace hlo::internal

#endif  // HLO_PASSES_ANONYMIZE_INTERNAL_CONSTANTS_H_
