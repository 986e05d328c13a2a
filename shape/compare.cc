#include "hlo/shape/compare.h"

#include <algorithm>
#include <cstdint>

#include "hlo/shape/element_type.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {
namespace {

bool TypesRelated(ElementType a, ElementType b, Relation relation) {
  return a == b || relation == Relation::kCompatibleIgnoringElementType ||
         (relation == Relation::kCompatibleIgnoringFpPrecision &&
          IsFloating(a) && IsFloating(b));
}

bool DimensionsRelated(const Shape& a, const Shape& b, Relation relation) {
  if (relation == Relation::kEqualIgnoringLayout) {
    return a.dimensions() == b.dimensions() &&
           a.dynamic_dimensions() == b.dynamic_dimensions();
  }
  return std::equal(
      a.dimensions().begin(), a.dimensions().end(), b.dimensions().begin(),
      b.dimensions().end(), [](int64_t x, int64_t y) {
        return x == y || x == Shape::kUnbounded || y == Shape::kUnbounded;
      });
}

}  // namespace

bool ContentsRelated(const Shape& a, const Shape& b, Relation relation) {
  if (a.is_array() && b.is_array()) {
    return TypesRelated(a.element_type(), b.element_type(), relation) &&
           DimensionsRelated(a, b, relation);
  }
  if (a.element_type() != b.element_type()) return false;
  if (a.is_buffer())
    return Related(a.buffer_shape(), b.buffer_shape(), relation);
  return std::equal(a.tuple_shapes().begin(), a.tuple_shapes().end(),
                    b.tuple_shapes().begin(), b.tuple_shapes().end(),
                    [relation](const Shape& x, const Shape& y) {
                      return Related(x, y, relation);
                    });
}

}  // namespace hlo::internal
