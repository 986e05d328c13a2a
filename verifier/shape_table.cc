#include "hlo/verifier/internal/shape_table.h"

#include <cstdint>

namespace hlo::internal {

ShapeTable::ShapeTable(const ModuleData& module) {
  is_valid_.reserve(module.shapes.size());
  for (const ShapeRecord& record : module.shapes) {
    is_valid_.push_back(!Check(record.shape));
  }
}

Finding ShapeTable::Check(const Shape& shape) {
  constexpr int64_t kLarge = 16;
  has_buffers_ |= shape.is_buffer();
  if (!shape.is_tuple()) return CheckLeafShape(shape, Part::ResultShape());
  const bool is_large = shape.subshape_count() >= kLarge;
  if (is_large) {
    const auto known = large_tuples_.find(shape.identity());
    if (known != large_tuples_.end()) return known->second;
  }
  Finding finding;
  for (const Shape& element : shape.tuple_shapes()) {
    if ((finding = Check(element))) break;
  }
  // XLA refuses to put an array with a wrong layout in a tuple.
  if (finding) finding->severity = Severity::kError;
  if (is_large) large_tuples_.emplace(shape.identity(), finding);
  return finding;
}

}  // namespace hlo::internal
