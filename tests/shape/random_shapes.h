// Seeded random shapes for property tests.

#ifndef HLO_TESTS_SHAPE_RANDOM_SHAPES_H_
#define HLO_TESTS_SHAPE_RANDOM_SHAPES_H_

#include <cstdint>

#include "hlo/shape/element_type.h"
#include "hlo/shape/layout.h"
#include "hlo/shape/shape.h"

namespace hlo::test {

// Makes valid shapes. A seed gives the same shapes on every platform.
class RandomShapes {
 public:
  explicit RandomShapes(uint64_t seed) : state_(seed) {}

  // Any shape whose text says all about it, so none with padded dimensions.
  // Some have the layouts of older dialects: `sparse{10}`, and D with #, * and
  // P.
  Shape Next() { return Any(/*depth=*/3, /*old_dialects=*/true); }
  // The same without those layouts, for the strict mode.
  Shape NextModern() { return Any(/*depth=*/3, /*old_dialects=*/false); }

  // A static dense array, in any order, that is small enough to walk. It has no
  // layout fields, and may have padded dimensions if `allow_padding`.
  Shape SmallArray(bool allow_padding);

  DimensionVector Permutation(int64_t size);
  // From 0 to limit - 1.
  int64_t Below(int64_t limit);
  bool OneIn(int64_t n) { return Below(n) == 0; }
  ElementType ArrayType();

 private:
  Shape Any(int depth, bool old_dialects);
  Shape Array(bool old_dialects);
  void AddFields(const DimensionVector& dimensions, Layout& layout);
  void AddLevels(Layout& layout);

  uint64_t state_;
};

}  // namespace hlo::test

#endif  // HLO_TESTS_SHAPE_RANDOM_SHAPES_H_
