// Equality of shapes, layouts included, but for some of their details.

#ifndef HLO_INFER_INTERNAL_EXACTNESS_H_
#define HLO_INFER_INTERNAL_EXACTNESS_H_

#include <cstdint>

#include "hlo/ir/module.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

// To be joined with `|`.
enum ShapeDetail : uint8_t {
  kNoDetails = 0,
  kTiles = 1 << 0,
  kTailPadding = 1 << 1,
  kElementSize = 1 << 2,
  kMemorySpace = 1 << 3,
  kSplitConfigs = 1 << 4,
  kDynamism = 1 << 5,  // Whether a size is `8` or `<=8`.
  kLayoutFields =
      kTiles | kTailPadding | kElementSize | kMemorySpace | kSplitConfigs,
};
using ShapeDetails = uint8_t;

// As in XLA, the `M(...)` of a layout never counts.
bool EqualBut(const Shape& a, const Shape& b, ShapeDetails ignored);

// XLA forgets the element size and the dynamism of a constant as it reads one,
// so what receives the constant, or a tuple of it, may have them or not.
ShapeDetails OptionalDetailsOf(Instruction value);

}  // namespace hlo::internal

#endif  // HLO_INFER_INTERNAL_EXACTNESS_H_
