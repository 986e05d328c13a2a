#include "hlo/shape/subshapes.h"

#include <cstdint>
#include <iterator>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/shape/internal/errors.h"
#include "hlo/shape/internal/unchecked.h"
#include "hlo/shape/shape.h"
#include "hlo/shape/shape_index.h"
#include "hlo/shape/validate.h"

namespace hlo {
namespace {

void Visit(const Shape& shape, ShapeIndex& index, SubshapeVisitor visit) {
  visit(shape, index);
  index.push_back(0);
  for (const Shape& element : shape.tuple_shapes()) {
    Visit(element, index, visit);
    ++index.back();
  }
  index.pop_back();
}

Shape Replaced(const Shape& shape, ShapeIndexView index,
               const Shape& replacement) {
  if (index.empty()) return replacement;
  std::vector<Shape> elements(shape.tuple_shapes().begin(),
                              shape.tuple_shapes().end());
  Shape& element = elements[index.front()];
  element = Replaced(element, index.subspan(1), replacement);
  return internal::UncheckedTuple(std::move(elements));
}

}  // namespace

absl::StatusOr<Shape> GetSubshape(const Shape& shape, ShapeIndexView index) {
  const Shape* subshape = &shape;
  for (const int64_t i : index) {
    if (i < 0 || i >= std::ssize(subshape->tuple_shapes())) {
      return internal::ShapeError(
          shape, "there is no subshape at " + index.ToString());
    }
    subshape = &subshape->tuple_shapes()[i];
  }
  return *subshape;
}

absl::StatusOr<Shape> ReplaceSubshape(const Shape& shape, ShapeIndexView index,
                                      const Shape& replacement) {
  if (auto old = GetSubshape(shape, index); !old.ok()) return old;
  Shape result = Replaced(shape, index, replacement);
  if (auto status = ValidateShape(result); !status.ok()) return status;
  return result;
}

void ForEachSubshape(const Shape& shape, SubshapeVisitor visit) {
  ShapeIndex index;
  Visit(shape, index, visit);
}

void ForEachLeaf(const Shape& shape, SubshapeVisitor visit) {
  ForEachSubshape(shape, [visit](const Shape& subshape, ShapeIndexView index) {
    if (!subshape.is_tuple()) visit(subshape, index);
  });
}

}  // namespace hlo
