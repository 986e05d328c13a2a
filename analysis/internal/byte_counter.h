// Sizes and counts that may be unknown, or too large to hold.

#ifndef HLO_ANALYSIS_INTERNAL_BYTE_COUNTER_H_
#define HLO_ANALYSIS_INTERNAL_BYTE_COUNTER_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "hlo/base/json_writer.h"
#include "hlo/shape/internal/checked_int.h"
#include "hlo/shape/shape.h"
#include "hlo/shape/sizes.h"

namespace hlo::internal {

// As a CheckedInt, it makes any sum or product unknown too.
inline constexpr int64_t kUnknownAmount = -1;

inline std::optional<int64_t> IfKnown(CheckedInt amount) {
  return amount.overflowed() ? std::nullopt : std::optional(amount.value());
}

inline void WriteAmount(std::string_view key, std::optional<int64_t> amount,
                        JsonWriter& json) {
  amount ? json.Key(key).Int(*amount) : json.Key(key).Null();
}

// The sum of ByteSize() over a shape's leaves. Each distinct part is measured
// once, so tuples that share their elements cost no more than their text. The
// shapes must outlive the counter.
class ByteCounter {
 public:
  CheckedInt Of(const Shape& shape) {
    if (shape.depth() > Shape::kMaxDepth) return kUnknownAmount;
    const auto known = sizes_.find(shape.identity());
    if (known != sizes_.end()) return known->second;
    CheckedInt size = 0;
    for (const Shape& element : shape.tuple_shapes()) size = size + Of(element);
    if (!shape.is_tuple()) size = ByteSize(shape).value_or(kUnknownAmount);
    sizes_.emplace(shape.identity(), size);
    return size;
  }

 private:
  absl::flat_hash_map<const void*, CheckedInt> sizes_;
};

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_INTERNAL_BYTE_COUNTER_H_
