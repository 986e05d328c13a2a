// Relations between shapes that are looser than ==.
//
// All are reflexive and symmetric, and ignore layouts. Tuples are related if
// they are as long and their elements are related, and buffers if their arrays
// are. A token or an opaque is related only to its own kind.

#ifndef HLO_SHAPE_COMPARE_H_
#define HLO_SHAPE_COMPARE_H_

#include <cstdint>

#include "hlo/shape/shape.h"

namespace hlo {
namespace internal {

enum class Relation : uint8_t {
  kEqualIgnoringLayout,
  kCompatible,
  kCompatibleIgnoringFpPrecision,
  kCompatibleIgnoringElementType,
};

bool ContentsRelated(const Shape& a, const Shape& b, Relation relation);

inline bool Related(const Shape& a, const Shape& b, Relation relation) {
  return a.identity() == b.identity() || ContentsRelated(a, b, relation);
}

}  // namespace internal

// Returns whether the shapes have the same element types, sizes and dynamic
// dimensions.
inline bool EqualIgnoringLayout(const Shape& a, const Shape& b) {
  return internal::Related(a, b, internal::Relation::kEqualIgnoringLayout);
}

// Returns whether the shapes have the same element types and sizes. `<=8`
// matches `8`, and `?` matches any size, so this relation and those below are
// not transitive.
inline bool Compatible(const Shape& a, const Shape& b) {
  return internal::Related(a, b, internal::Relation::kCompatible);
}

// Works as Compatible(), but takes all floating-point types as one. c64 still
// differs from c128.
inline bool CompatibleIgnoringFpPrecision(const Shape& a, const Shape& b) {
  return internal::Related(a, b,
                           internal::Relation::kCompatibleIgnoringFpPrecision);
}

// Works as Compatible(), but takes all array types as one.
inline bool CompatibleIgnoringElementType(const Shape& a, const Shape& b) {
  return internal::Related(a, b,
                           internal::Relation::kCompatibleIgnoringElementType);
}

// This is CompatibleIgnoringElementType() under a name that reads better with
// arrays.
inline bool SameDimensions(const Shape& a, const Shape& b) {
  return CompatibleIgnoringElementType(a, b);
}

}  // namespace hlo

#endif  // HLO_SHAPE_COMPARE_H_
