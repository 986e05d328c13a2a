// Measures shapes, whose sizes may be unknown or too large to hold.

#ifndef HLO_ANALYSIS_FACTS_BYTE_COUNTER_H_
#define HLO_ANALYSIS_FACTS_BYTE_COUNTER_H_

#include <cstdint>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/ir/module.h"
#include "hlo/report/amount.h"
#include "hlo/shape/shape.h"
#include "hlo/shape/sizes.h"

namespace hlo::internal {

// Sums ByteSize() over a shape's leaves. Each distinct part is measured once,
// so tuples that share their elements cost no more than their text. The shapes
// must outlive the counter.
class ByteCounter {
 public:
  Amount Of(const Shape& shape) {
    if (shape.depth() > Shape::kMaxDepth) return Amount::Unknown();
    const auto known = sizes_.find(shape.identity());
    if (known != sizes_.end()) return known->second;
    Amount size;
    for (const Shape& element : shape.tuple_shapes()) size += Of(element);
    if (!shape.is_tuple()) {
      const absl::StatusOr<int64_t> bytes = ByteSize(shape);
      size = bytes.ok() ? *bytes : Amount::Unknown();
    }
    sizes_.emplace(shape.identity(), size);
    return size;
  }
  Amount Of(absl::Span<const Instruction> values) {
    Amount size;
    for (const Instruction value : values) size += Of(value.shape());
    return size;
  }

 private:
  absl::flat_hash_map<const void*, Amount> sizes_;
};

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_FACTS_BYTE_COUNTER_H_
