// Gives a module's arrays other sizes, and makes the rest follow.

#ifndef HLO_PASSES_REDUCE_INTERNAL_RESIZER_H_
#define HLO_PASSES_REDUCE_INTERNAL_RESIZER_H_

#include <cstdint>

#include "absl/container/flat_hash_map.h"
#include "hlo/ir/module.h"
#include "hlo/passes/internal/composer.h"

namespace hlo::internal::reduce {

// From an old size to a new one. Those that it lacks stay.
using SizeMap = absl::flat_hash_map<int64_t, int64_t>;

// `array` with other dimensions, and all else the same.
Shape WithDimensions(const Shape& array, DimensionVector dimensions);

// Infers each shape anew from the operands. What they leave free, as for a
// parameter, a broadcast or a slice, is put through `sizes`. The result need
// not be valid.
void Resize(Module& module, const SizeMap& sizes, Composer& composer);

}  // namespace hlo::internal::reduce

#endif  // HLO_PASSES_REDUCE_INTERNAL_RESIZER_H_
