// How an array's elements are arranged in memory.

#ifndef HLO_SHAPE_LAYOUT_H_
#define HLO_SHAPE_LAYOUT_H_

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "hlo/shape/element_type.h"

namespace hlo {

class Shape;

// One number for each dimension: sizes, an index, strides or a permutation.
using DimensionVector = absl::InlinedVector<int64_t, 6>;

enum class LayoutFormat : uint8_t {
  kNone,    // The shape is not an array.
  kDense,   // Every element is stored, in the order of `minor_to_major`.
  kSparse,  // Up to `max_sparse_elements` index-value pairs are stored.
};

// The value that fills the space that `Layout::padded_dimensions` adds.
enum class PaddingValue : uint8_t { kZero, kOne, kLowest, kHighest, kUnknown };

// A block of elements that are stored together. The last entry applies to the
// most minor dimension.
struct Tile {
  // This entry, written `*`, merges a dimension into the next more minor one.
  static constexpr int64_t kCombine = std::numeric_limits<int64_t>::min();

  DimensionVector dimensions;

  friend bool operator==(const Tile&, const Tile&) = default;
};

// Says where an array is cut into parts that live in different memories.
struct SplitConfig {
  int64_t dimension = 0;  // A position in memory order; 0 is the most major.
  DimensionVector split_indices;

  friend bool operator==(const SplitConfig&, const SplitConfig&) = default;
};

// Says how one dimension is stored, in the sparse arrays of 2022 to 2025.
struct DimensionLevel {
  enum class Kind : char {
    kDense = 'D',
    kCompressed = 'C',
    kSingleton = 'S',
    kLooseCompressed = 'H',
  };

  Kind kind = Kind::kDense;
  bool unique = true;   // The text has `+` if false.
  bool ordered = true;  // The text has `~` if false.

  friend bool operator==(const DimensionLevel&,
                         const DimensionLevel&) = default;
};

// A layout is a plain value: any field may hold anything, and ValidateLayout
// says whether the whole suits an array. The letters are the fields' names in
// HLO text.
struct Layout {
  LayoutFormat format = LayoutFormat::kDense;
  // The dimension that varies fastest comes first.
  DimensionVector minor_to_major;
  // The room that each dimension takes, or empty if there is no padding. HLO
  // text cannot express it.
  DimensionVector padded_dimensions;
  PaddingValue padding_value = PaddingValue::kZero;
  int64_t max_sparse_elements = 0;

  std::vector<Tile> tiles;                          // T
  int64_t tail_padding_alignment = 1;               // L, in elements
  std::optional<ElementType> index_type;            // #
  std::optional<ElementType> pointer_type;          // *
  int64_t element_size_in_bits = 0;                 // E; 0 means whole bytes
  int64_t memory_space = 0;                         // S
  std::vector<SplitConfig> split_configs;           // SC
  std::shared_ptr<const Shape> physical_shape;      // P; compared by value
  int64_t dynamic_shape_metadata_prefix_bytes = 0;  // M
  std::vector<DimensionLevel> dimension_levels;     // D
  // Fields of other dialects, as they were written: "Q(3)".
  std::vector<std::string> unknown_fields;

  // Returns {rank-1, ..., 0}, the row-major layout, which an array has unless
  // it says otherwise.
  static Layout Descending(int64_t rank);

  // Returns whether the text has a part after `:`.
  bool has_fields() const;
  // Returns whether every element has a place: the format is dense, and so is
  // every dimension level.
  bool is_dense() const;
  // Returns whether this is a dense layout in row-major order, whatever its
  // fields.
  bool is_descending() const;

  // Returns text such as "{1,0:T(8,128)}" or "sparse{10}", and "invalid{}" if
  // there is no format.
  std::string ToString() const;

  friend bool operator==(const Layout& a, const Layout& b);

  template <typename H>
  friend H AbslHashValue(H state, const Layout& layout) {
    return H::combine(std::move(state), layout.Hash());
  }

 private:
  size_t Hash() const;
};

// Appends layout.ToString().
void AppendLayout(const Layout& layout, std::string* out);
std::ostream& operator<<(std::ostream& out, const Layout& layout);

}  // namespace hlo

#endif  // HLO_SHAPE_LAYOUT_H_
