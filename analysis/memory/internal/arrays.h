// The leaves of a module's shapes, and the limits on how many are followed.

#ifndef HLO_ANALYSIS_MEMORY_INTERNAL_ARRAYS_H_
#define HLO_ANALYSIS_MEMORY_INTERNAL_ARRAYS_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/types/span.h"
#include "hlo/ir/module.h"
#include "hlo/shape/internal/checked_int.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

// A leaf of some shape. A token has no bytes.
struct Array {
  const Shape* shape;
  int64_t bytes = 0;
  int64_t padding_bytes = 0;
  // This is a position in ArrayTable::spaces().
  size_t space = 0;
};

inline constexpr int64_t kHostSpace = 5;

// Some of a list of leaves.
struct LeafRange {
  uint32_t first = 0;
  uint32_t count = 0;
};

class ArrayTable {
 public:
  explicit ArrayTable(const Module& module);

  // Visits each leaf. Their number and their bytes count towards the limits.
  void ForEach(const Shape& shape, absl::FunctionRef<void(const Array&)> visit);
  // Returns the same array in the host's memory.
  const Array& OnHost(const Array& array);
  // Returns an array that takes as much as `count` of this one.
  const Array& Repeated(const Array& array, int64_t count);
  // Counts work on so many leaves. Returns false if a limit has been reached.
  bool Spend(int64_t leaves);
  // Returns the leaves under `index`, or none if there is no such place.
  LeafRange Under(const Shape& shape, absl::Span<const int64_t> index);

  const absl::Status& status() const { return status_; }
  // Returns the ids of the memory spaces, main memory's first.
  const std::vector<int64_t>& spaces() const { return spaces_; }
  bool has_unknown_sizes() const { return has_unknown_sizes_; }

 private:
  const Array& Measured(const Shape& leaf);
  size_t PositionOfSpace(int64_t id);
  void Refuse(std::string_view why);

  absl::Status status_;
  int64_t budget_;
  // While this holds, no sum of live buffers can overflow.
  CheckedInt all_bytes_ = 0;
  bool has_unknown_sizes_ = false;
  std::vector<int64_t> spaces_ = {0};
  std::deque<Array> arrays_;
  // These are keyed by the shape's identity.
  absl::flat_hash_map<const void*, const Array*> measured_;
  absl::flat_hash_map<const void*, std::vector<uint32_t>> element_starts_;
};

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_MEMORY_INTERNAL_ARRAYS_H_
