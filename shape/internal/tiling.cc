#include "hlo/shape/internal/tiling.h"

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "hlo/shape/internal/checked_int.h"
#include "hlo/shape/layout.h"

namespace hlo::internal {

TiledArray::TiledArray(absl::Span<const int64_t> extents,
                       absl::Span<const int64_t> index)
    : element_count_(Product(extents)) {
  for (size_t i = 0; i < extents.size(); ++i)
    axes_.push_back({extents[i], index.empty() ? 0 : index[i]});
}

void TiledArray::Apply(const Tile& tile) {
  if (element_count_.overflowed()) return;
  const size_t rank = tile.dimensions.size();
  if (axes_.size() < rank)
    axes_.insert(axes_.begin(), rank - axes_.size(), Axis());
  const size_t first = axes_.size() - rank;

  std::vector<Axis> counts;
  std::vector<Axis> places;
  Axis merged;
  for (size_t i = 0; i < rank; ++i) {
    const Axis& axis = axes_[first + i];
    merged = {merged.extent * axis.extent,
              merged.position * axis.extent + axis.position};
    const bool combines = tile.dimensions[i] == Tile::kCombine;
    if (combines && i + 1 < rank) continue;
    // A last `*` has nothing to merge into, and leaves its axis whole.
    const int64_t size = combines ? 1 : tile.dimensions[i];
    counts.push_back(
        {merged.extent.CeilDiv(size), merged.position.value() / size});
    places.push_back({size, merged.position.value() % size});
    element_count_ = element_count_.CeilDiv(merged.extent.value()) *
                     merged.extent.RoundUp(size);
    merged = {};
  }
  axes_.resize(first);
  axes_.insert(axes_.end(), counts.begin(), counts.end());
  axes_.insert(axes_.end(), places.begin(), places.end());
}

CheckedInt TiledArray::Offset() const {
  CheckedInt offset = 0;
  for (const Axis& axis : axes_) offset = offset * axis.extent + axis.position;
  return offset;
}

}  // namespace hlo::internal
