// Tiling, as a step from one row-major array to another.

#ifndef HLO_SHAPE_INTERNAL_TILING_H_
#define HLO_SHAPE_INTERNAL_TILING_H_

#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "hlo/shape/internal/checked_int.h"
#include "hlo/shape/layout.h"

namespace hlo::internal {

// A row-major array that has elements, and the position of one of them.
class TiledArray {
 public:
  // Both are in memory order. An empty `index` stands for the first element.
  explicit TiledArray(absl::Span<const int64_t> extents,
                      absl::Span<const int64_t> index = {});

  // Cuts each of the most minor axes into a count of tiles and a place in the
  // tile, and makes the places the most minor: (8,128) takes [5,130] to
  // [1,2,8,128]. `tile` is valid.
  void Apply(const Tile& tile);

  // With the padding that fills the last tiles.
  CheckedInt element_count() const { return element_count_; }
  CheckedInt Offset() const;

 private:
  struct Axis {
    CheckedInt extent = 1;
    CheckedInt position = 0;
  };

  std::vector<Axis> axes_;
  CheckedInt element_count_;
};

}  // namespace hlo::internal

#endif  // HLO_SHAPE_INTERNAL_TILING_H_
