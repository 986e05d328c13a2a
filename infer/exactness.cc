#include "hlo/infer/internal/exactness.h"

#include <algorithm>

#include "hlo/ir/module.h"
#include "hlo/shape/compare.h"
#include "hlo/shape/layout.h"
#include "hlo/shape/shape.h"
#include "hlo/shape/subshapes.h"

namespace hlo::internal {
namespace {

Layout WithoutDetails(Layout layout, ShapeDetails details) {
  if ((details & kTiles) != 0) layout.tiles.clear();
  if ((details & kTailPadding) != 0) layout.tail_padding_alignment = 1;
  if ((details & kElementSize) != 0) layout.element_size_in_bits = 0;
  if ((details & kMemorySpace) != 0) layout.memory_space = 0;
  if ((details & kSplitConfigs) != 0) layout.split_configs.clear();
  layout.dynamic_shape_metadata_prefix_bytes = 0;
  return layout;
}

ShapeDetails OptionalDetailsOfConstant(Instruction value) {
  ShapeDetails details = kNoDetails;
  if (value.opcode() != Opcode::kConstant) return details;
  ForEachLeaf(value.shape(), [&](const Shape& leaf, ShapeIndexView) {
    if (leaf.layout().element_size_in_bits != 0) details |= kElementSize;
    if (!leaf.is_static()) details |= kDynamism;
  });
  return details;
}

}  // namespace

bool EqualBut(const Shape& a, const Shape& b, ShapeDetails ignored) {
  if (a.identity() == b.identity()) return true;
  if (a.is_tuple() && b.is_tuple()) {
    return std::ranges::equal(a.tuple_shapes(), b.tuple_shapes(),
                              [&](const Shape& x, const Shape& y) {
                                return EqualBut(x, y, ignored);
                              });
  }
  if (!((ignored & kDynamism) != 0 ? Compatible : EqualIgnoringLayout)(a, b)) {
    return false;
  }
  const Layout& x = a.buffer_shape().layout();
  const Layout& y = b.buffer_shape().layout();
  return x == y || WithoutDetails(x, ignored) == WithoutDetails(y, ignored);
}

ShapeDetails OptionalDetailsOf(Instruction value) {
  ShapeDetails details = OptionalDetailsOfConstant(value);
  if (value.opcode() != Opcode::kTuple) return details;
  for (const Instruction element : value.operands())
    details |= OptionalDetailsOfConstant(element);
  return details;
}

}  // namespace hlo::internal
