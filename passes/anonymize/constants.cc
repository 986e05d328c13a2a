#include "hlo/passes/anonymize/internal/constants.h"

#include <algorithm>
#include <cmath>

#include "hlo/ir/literal.h"
#include "hlo/passes/internal/composer.h"
#include "hlo/shape/element_type.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

bool IsData(const Literal& literal) {
  const Shape& shape = literal.shape();
  if (shape.is_tuple())
    return std::ranges::any_of(literal.tuple_elements(), IsData);
  if (!shape.is_scalar()) return literal.size() > 0;
  if (IsComplex(shape.element_type()))
    return literal.is_known() && literal != PlainScalar(shape.element_type());
  const double size = std::abs(literal.ElementAsDouble(0).value_or(0));
  return IsFloating(shape.element_type()) && std::isfinite(size) && size != 0 &&
         size != 1;
}

// XLA does not read `{...}` for a scalar.
Literal WithoutData(const Literal& array) {
  const Shape& shape = array.shape();
  return shape.is_scalar() ? PlainScalar(shape.element_type())
                           : Literal::Unknown(shape);
}

}  // namespace hlo::internal
