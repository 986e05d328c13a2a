#include "hlo/shape/shape.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/hash/hash.h"
#include "hlo/shape/element_type.h"
#include "hlo/shape/internal/unchecked.h"
#include "hlo/shape/layout.h"

namespace hlo {
namespace {

int64_t SaturatingAdd(int64_t a, int64_t b) {
  return a + std::min(b, std::numeric_limits<int64_t>::max() - a);
}

// Gives equal shapes equal flags: none if all are static, else one a dimension.
void NormalizeDynamic(const DimensionVector& dimensions,
                      DynamicDimensions& dynamic) {
  dynamic.resize(dimensions.size());
  bool any = false;
  for (size_t i = 0; i < dimensions.size(); ++i) {
    if (dimensions[i] == Shape::kUnbounded) dynamic[i] = true;
    any |= dynamic[i];
  }
  if (!any) dynamic.clear();
}

using ArrayChange = absl::FunctionRef<Shape(const Shape&)>;

// `changed` has the result for each tuple met so far, so that what was shared
// stays shared, and does not grow exponentially.
Shape MapArrays(const Shape& shape, ArrayChange change,
                absl::flat_hash_map<const void*, Shape>& changed) {
  if (shape.is_array()) return change(shape);
  if (shape.is_buffer())
    return internal::UncheckedBuffer(
        MapArrays(shape.buffer_shape(), change, changed));
  if (!shape.is_tuple()) return shape;
  if (const auto it = changed.find(shape.identity()); it != changed.end())
    return it->second;
  std::vector<Shape> elements;
  elements.reserve(shape.tuple_shapes().size());
  for (const Shape& element : shape.tuple_shapes()) {
    elements.push_back(MapArrays(element, change, changed));
  }
  return changed[shape.identity()] =
             internal::UncheckedTuple(std::move(elements));
}

Shape MapArrays(const Shape& shape, ArrayChange change) {
  absl::flat_hash_map<const void*, Shape> changed;
  return MapArrays(shape, change, changed);
}

Shape Rebuilt(const Shape& array, ElementType type, DynamicDimensions dynamic,
              Layout layout) {
  return internal::UncheckedArray(
      type, {array.dimensions().begin(), array.dimensions().end()},
      std::move(dynamic), std::move(layout));
}

}  // namespace

namespace internal {

// Fills in a Rep and all that it caches.
class ShapeFactory {
 public:
  static Shape Array(ElementType type, DimensionVector&& dimensions,
                     DynamicDimensions&& dynamic, Layout&& layout) {
    NormalizeDynamic(dimensions, dynamic);
    auto rep = std::make_shared<Shape::Rep>();
    rep->element_type = type;
    rep->is_static = dynamic.empty();
    rep->is_unbounded =
        std::count(dimensions.begin(), dimensions.end(), Shape::kUnbounded) > 0;
    rep->hash = absl::HashOf(type, dimensions, dynamic, layout);
    if (layout.physical_shape) rep->depth = layout.physical_shape->depth() + 1;
    rep->dimensions = std::move(dimensions);
    rep->dynamic = std::move(dynamic);
    rep->layout = std::move(layout);
    return Shape(std::move(rep));
  }

  static Shape NonArray(ElementType type, std::vector<Shape> children) {
    auto rep = std::make_shared<Shape::Rep>();
    rep->element_type = type;
    rep->layout.format = LayoutFormat::kNone;
    rep->hash = absl::HashOf(type, children);
    const bool is_tuple = type == ElementType::kTuple;
    if (is_tuple) {
      rep->leaf_count = 0;
      rep->depth = 1;
    }
    for (const Shape& child : children) {
      rep->is_static &= child.is_static();
      rep->is_unbounded |= child.is_unbounded();
      rep->depth = std::max(rep->depth, child.depth() + 1);
      if (!is_tuple) continue;
      rep->leaf_count = SaturatingAdd(rep->leaf_count, child.leaf_count());
      rep->subshape_count =
          SaturatingAdd(rep->subshape_count, child.subshape_count());
    }
    rep->children = std::move(children);
    return Shape(std::move(rep));
  }
};

Shape UncheckedArray(ElementType type, DimensionVector dimensions,
                     DynamicDimensions dynamic, Layout layout) {
  if (type == ElementType::kToken) return MakeTokenShape();
  if (type == ElementType::kOpaque) return MakeOpaqueShape();
  if (!IsArrayType(type)) return {};
  if (layout.format == LayoutFormat::kNone)
    layout = Layout::Descending(std::ssize(dimensions));
  return ShapeFactory::Array(type, std::move(dimensions), std::move(dynamic),
                             std::move(layout));
}

Shape UncheckedArray(ElementType type, DimensionVector dimensions,
                     DynamicDimensions dynamic) {
  Layout layout = Layout::Descending(std::ssize(dimensions));
  return UncheckedArray(type, std::move(dimensions), std::move(dynamic),
                        std::move(layout));
}

Shape UncheckedTuple(std::vector<Shape> elements) {
  return ShapeFactory::NonArray(ElementType::kTuple, std::move(elements));
}

Shape UncheckedBuffer(Shape array) {
  return ShapeFactory::NonArray(ElementType::kBuffer, {std::move(array)});
}

}  // namespace internal

Shape MakeTokenShape() {
  return internal::ShapeFactory::NonArray(ElementType::kToken, {});
}

Shape MakeOpaqueShape() {
  return internal::ShapeFactory::NonArray(ElementType::kOpaque, {});
}

std::shared_ptr<const Shape::Rep> Shape::EmptyTuple() noexcept {
  static const auto* const empty = new Shape(internal::UncheckedTuple({}));
  // A pointer that owns nothing has no count for threads to contend over.
  return {std::shared_ptr<const Rep>(), empty->rep_.get()};
}

bool Shape::SameContents(const Shape& a, const Shape& b) {
  const Rep& x = *a.rep_;
  const Rep& y = *b.rep_;
  if (x.element_type != y.element_type) return false;
  if (!a.is_array()) return x.children == y.children;
  return x.dimensions == y.dimensions && x.dynamic == y.dynamic &&
         x.layout == y.layout;
}

Shape Shape::WithElementType(ElementType type) const {
  if (!IsArrayType(type) || type == element_type()) return *this;
  return MapArrays(*this, [type](const Shape& array) {
    return Rebuilt(array, type, array.dynamic_dimensions(), array.layout());
  });
}

Shape Shape::WithLayout(Layout layout) const {
  if (is_buffer())
    return internal::UncheckedBuffer(
        buffer_shape().WithLayout(std::move(layout)));
  if (!is_array()) return *this;
  return Rebuilt(*this, element_type(), dynamic_dimensions(),
                 std::move(layout));
}

Shape Shape::WithDefaultLayout() const {
  return MapArrays(*this, [](const Shape& array) {
    Layout layout = Layout::Descending(array.rank());
    return layout == array.layout() ? array
                                    : array.WithLayout(std::move(layout));
  });
}

Shape Shape::WithStaticDimensions() const {
  if (is_static()) return *this;
  return MapArrays(*this, [](const Shape& array) {
    return Rebuilt(array, array.element_type(), {}, array.layout());
  });
}

}  // namespace hlo
