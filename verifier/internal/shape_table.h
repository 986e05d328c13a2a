// What the verifier knows of each of a module's distinct shapes.

#ifndef HLO_VERIFIER_INTERNAL_SHAPE_TABLE_H_
#define HLO_VERIFIER_INTERNAL_SHAPE_TABLE_H_

#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/shape/shape.h"
#include "hlo/verifier/internal/checks.h"

namespace hlo::internal {

class ShapeTable {
 public:
  // Validates every shape of the module, once.
  explicit ShapeTable(const ModuleData& module);

  bool IsValid(const ShapeRecord& shape) const { return is_valid_[shape.id]; }
  bool has_buffers() const { return has_buffers_; }

  // What is wrong with `shape`, as the result of an instruction.
  Finding Check(const Shape& shape);

 private:
  std::vector<uint8_t> is_valid_;
  bool has_buffers_ = false;
  // Inferred tuples share their elements, however large those are.
  absl::flat_hash_map<const void*, Finding> large_tuples_;
};

}  // namespace hlo::internal

#endif  // HLO_VERIFIER_INTERNAL_SHAPE_TABLE_H_
