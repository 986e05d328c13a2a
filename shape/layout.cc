#include "hlo/shape/layout.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <tuple>

#include "absl/hash/hash.h"
#include "hlo/shape/shape.h"

namespace hlo {
namespace {

// Every member but the physical shape, which is held by pointer.
auto PlainMembers(const Layout& layout) {
  return std::tie(
      layout.format, layout.minor_to_major, layout.padded_dimensions,
      layout.padding_value, layout.max_sparse_elements, layout.tiles,
      layout.tail_padding_alignment, layout.index_type, layout.pointer_type,
      layout.element_size_in_bits, layout.memory_space, layout.split_configs,
      layout.dynamic_shape_metadata_prefix_bytes, layout.dimension_levels,
      layout.unknown_fields);
}

}  // namespace

Layout Layout::Descending(int64_t rank) {
  Layout layout;
  for (int64_t left = rank; left > 0; --left)
    layout.minor_to_major.push_back(left - 1);
  return layout;
}

bool Layout::has_fields() const {
  return !tiles.empty() || tail_padding_alignment != 1 || index_type ||
         pointer_type || element_size_in_bits != 0 || memory_space != 0 ||
         !split_configs.empty() || physical_shape ||
         dynamic_shape_metadata_prefix_bytes != 0 ||
         !dimension_levels.empty() || !unknown_fields.empty();
}

bool Layout::is_dense() const {
  return format == LayoutFormat::kDense &&
         std::all_of(dimension_levels.begin(), dimension_levels.end(),
                     [](const DimensionLevel& level) {
                       return level.kind == DimensionLevel::Kind::kDense;
                     });
}

bool Layout::is_descending() const {
  return is_dense() && std::is_sorted(minor_to_major.begin(),
                                      minor_to_major.end(), std::greater<>());
}

bool operator==(const Layout& a, const Layout& b) {
  if (PlainMembers(a) != PlainMembers(b)) return false;
  if (!a.physical_shape || !b.physical_shape)
    return a.physical_shape == b.physical_shape;
  return *a.physical_shape == *b.physical_shape;
}

size_t Layout::Hash() const {
  size_t hash =
      absl::HashOf(minor_to_major, padded_dimensions, max_sparse_elements);
  if (!has_fields()) return hash;
  hash = absl::HashOf(hash, tail_padding_alignment, element_size_in_bits,
                      memory_space, dynamic_shape_metadata_prefix_bytes,
                      unknown_fields);
  for (const Tile& tile : tiles) hash = absl::HashOf(hash, tile.dimensions);
  for (const SplitConfig& split : split_configs)
    hash = absl::HashOf(hash, split.dimension, split.split_indices);
  for (const DimensionLevel& level : dimension_levels)
    hash = absl::HashOf(hash, level.kind, level.unique, level.ordered);
  return physical_shape ? absl::HashOf(hash, *physical_shape) : hash;
}

}  // namespace hlo
