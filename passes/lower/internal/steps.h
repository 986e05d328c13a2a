// The steps of LowerForRun().

#ifndef HLO_PASSES_LOWER_INTERNAL_STEPS_H_
#define HLO_PASSES_LOWER_INTERNAL_STEPS_H_

#include <cstdint>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "hlo/ir/module.h"
#include "hlo/passes/internal/composer.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

void MakeSynchronous(const Module& module, Composer& composer);
// Each is a `bitcast-convert`, and the bitcast that it was made for.
using Reinterpretations = std::vector<std::pair<Instruction, Instruction>>;
// Replaces each bitcast with operations that move the elements as its layouts
// and tiles do.
Reinterpretations SpellOutBitcasts(const Module& module, Composer& composer);

// Returns the empty tuple, which no operation takes, if the sizes overflow.
inline Shape ArrayOf(ElementType type, absl::Span<const int64_t> sizes) {
  return MakeArrayShape(type, sizes).value_or(Shape());
}
InstructionList AllWithOpcode(const Module& module, Opcode opcode);

}  // namespace hlo::internal

#endif  // HLO_PASSES_LOWER_INTERNAL_STEPS_H_
