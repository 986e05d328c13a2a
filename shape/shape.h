// The type of an HLO value: an array, a tuple, a token, an opaque or a buffer.

#ifndef HLO_SHAPE_SHAPE_H_
#define HLO_SHAPE_SHAPE_H_

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <limits>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/base/attributes.h"
#include "absl/container/inlined_vector.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/shape/element_type.h"
#include "hlo/shape/layout.h"

namespace hlo {

namespace internal {
class ShapeFactory;
}  // namespace internal

// Says for each dimension whether its size is only a bound (`<=8`). It is empty
// if none is.
using DynamicDimensions = absl::InlinedVector<bool, 6>;

// A shape is an immutable value. Copies share their contents, so copying and
// hashing take constant time, and any number of threads may read a shape.
//
// The makers below return only valid shapes, but text can spell invalid ones
// (`f32[2,3]{0,0}`), and a Shape holds those too: see ValidateShape.
class Shape {
 public:
  // The size of a dimension written `?`.
  static constexpr int64_t kUnbounded = std::numeric_limits<int64_t>::min();
  // The most that depth() and subshape_count() may be in a valid shape.
  static constexpr int64_t kMaxDepth = 256;
  static constexpr int64_t kMaxSubshapes = int64_t{1} << 24;

  // Makes the empty tuple.
  Shape() noexcept : rep_(EmptyTuple()) {}
  Shape(const Shape&) = default;
  Shape& operator=(const Shape&) = default;
  // `other` becomes the empty tuple.
  Shape(Shape&& other) noexcept
      : rep_(std::exchange(other.rep_, EmptyTuple())) {}
  Shape& operator=(Shape&& other) noexcept {
    rep_ = std::exchange(other.rep_, EmptyTuple());
    return *this;
  }
  ~Shape() = default;

  ElementType element_type() const { return rep_->element_type; }
  bool is_array() const { return IsArrayType(element_type()); }
  bool is_tuple() const { return element_type() == ElementType::kTuple; }
  bool is_token() const { return element_type() == ElementType::kToken; }
  bool is_opaque() const { return element_type() == ElementType::kOpaque; }
  bool is_buffer() const { return element_type() == ElementType::kBuffer; }
  bool is_scalar() const { return is_array() && rank() == 0; }

  // Only arrays have dimensions. A bounded one is given at its bound.
  int64_t rank() const { return static_cast<int64_t>(rep_->dimensions.size()); }
  absl::Span<const int64_t> dimensions() const ABSL_ATTRIBUTE_LIFETIME_BOUND {
    return rep_->dimensions;
  }
  // Returns true for `<=8` and `?`, and false if there is no such dimension.
  bool is_dynamic_dimension(int64_t dimension) const {
    const auto i = static_cast<size_t>(dimension);
    return i < rep_->dynamic.size() && rep_->dynamic[i];
  }
  const DynamicDimensions& dynamic_dimensions() const
      ABSL_ATTRIBUTE_LIFETIME_BOUND {
    return rep_->dynamic;
  }
  // Returns whether no dimension, at any depth, is dynamic.
  bool is_static() const { return rep_->is_static; }
  // Returns whether some dimension, at any depth, is `?`.
  bool is_unbounded() const { return rep_->is_unbounded; }

  // The layout's format is kNone if and only if this is not an array.
  const Layout& layout() const ABSL_ATTRIBUTE_LIFETIME_BOUND {
    return rep_->layout;
  }

  // Returns the elements of a tuple. Any other shape has none.
  absl::Span<const Shape> tuple_shapes() const ABSL_ATTRIBUTE_LIFETIME_BOUND {
    return is_tuple() ? rep_->children : absl::Span<const Shape>();
  }
  // Returns the array in a buffer. Any other shape gives itself.
  const Shape& buffer_shape() const ABSL_ATTRIBUTE_LIFETIME_BOUND {
    return is_buffer() ? rep_->children.front() : *this;
  }

  // Returns how many of the subshapes are not tuples: 0 for `()`, 1 for an
  // array.
  int64_t leaf_count() const { return rep_->leaf_count; }
  // Counts this shape and all that its tuples hold: 3 for `(f32[], ())`.
  int64_t subshape_count() const { return rep_->subshape_count; }
  // Returns how deeply tuples, buffers and physical shapes nest: 0 for
  // `f32[2]`, 1 for `()` and `(f32[2])`.
  int64_t depth() const { return rep_->depth; }

  // Returns an address that all copies of one shape have in common. It can be a
  // key for caches while a copy lives. Equal shapes that were made separately
  // differ in it.
  const void* identity() const { return rep_.get(); }

  // The With functions return changed copies. They are not validated, so that a
  // shape can be changed in several steps.
  //
  // Changes every array. `type` must be an array type, or nothing changes.
  Shape WithElementType(ElementType type) const;
  // Changes an array, or the array in a buffer, and no other shape.
  Shape WithLayout(Layout layout) const;
  // Gives every array the plain descending layout.
  Shape WithDefaultLayout() const;
  // Turns every `<=8` into `8`. A `?` stays.
  Shape WithStaticDimensions() const;

  // These return text such as "(f32[2,3]{1,0}, s32[])" and "(f32[2,3], s32[])".
  std::string ToString() const;
  std::string ToStringWithoutLayout() const;

  // Compares everything, layouts included. compare.h has looser relations.
  friend bool operator==(const Shape& a, const Shape& b) {
    return a.rep_ == b.rep_ ||
           (a.rep_->hash == b.rep_->hash && SameContents(a, b));
  }

  template <typename H>
  friend H AbslHashValue(H state, const Shape& shape) {
    return H::combine(std::move(state), shape.rep_->hash);
  }

 private:
  friend class internal::ShapeFactory;

  struct Rep {
    ElementType element_type = ElementType::kTuple;
    bool is_static = true;
    bool is_unbounded = false;
    size_t hash = 0;
    DimensionVector dimensions;
    DynamicDimensions dynamic;
    std::vector<Shape> children;
    int64_t leaf_count = 1;
    int64_t subshape_count = 1;
    int64_t depth = 0;
    Layout layout;
  };

  explicit Shape(std::shared_ptr<const Rep> rep) : rep_(std::move(rep)) {}

  static std::shared_ptr<const Rep> EmptyTuple() noexcept;
  static bool SameContents(const Shape& a, const Shape& b);

  std::shared_ptr<const Rep> rep_;  // Never null.
};

// Makes an array in the descending layout. A size may be Shape::kUnbounded.
absl::StatusOr<Shape> MakeArrayShape(ElementType type,
                                     absl::Span<const int64_t> dimensions);
// Makes an array in any layout. `dynamic` is empty or has an entry for each
// dimension.
absl::StatusOr<Shape> MakeArrayShape(ElementType type,
                                     absl::Span<const int64_t> dimensions,
                                     Layout layout,
                                     absl::Span<const bool> dynamic = {});
absl::StatusOr<Shape> MakeDenseShape(ElementType type,
                                     absl::Span<const int64_t> dimensions,
                                     absl::Span<const int64_t> minor_to_major);
absl::StatusOr<Shape> MakePaddedShape(
    ElementType type, absl::Span<const int64_t> dimensions,
    absl::Span<const int64_t> minor_to_major,
    absl::Span<const int64_t> padded_dimensions,
    PaddingValue padding_value = PaddingValue::kZero);
absl::StatusOr<Shape> MakeSparseShape(ElementType type,
                                      absl::Span<const int64_t> dimensions,
                                      int64_t max_sparse_elements);
absl::StatusOr<Shape> MakeScalarShape(ElementType type);
absl::StatusOr<Shape> MakeTupleShape(std::vector<Shape> elements);
absl::StatusOr<Shape> MakeBufferShape(Shape array);
Shape MakeTokenShape();
Shape MakeOpaqueShape();

// Appends shape.ToString() or shape.ToStringWithoutLayout().
void AppendShape(const Shape& shape, bool with_layout, std::string* out);
std::ostream& operator<<(std::ostream& out, const Shape& shape);

// The signature of a computation.
struct ProgramShape {
  std::vector<Shape> parameters;
  // This list may be shorter than `parameters`. An empty name means none.
  std::vector<std::string> parameter_names;
  Shape result;

  // Returns text such as "(x: f32[2]{0}, s32[]) -> f32[2]{0}", in which the
  // second parameter has no name.
  std::string ToString() const;
  std::string ToStringWithoutLayout() const;

  // Names are no part of a type: equality and the hash ignore them.
  friend bool operator==(const ProgramShape& a, const ProgramShape& b) {
    return a.parameters == b.parameters && a.result == b.result;
  }

  template <typename H>
  friend H AbslHashValue(H state, const ProgramShape& shape) {
    return H::combine(std::move(state), shape.parameters, shape.result);
  }
};

std::ostream& operator<<(std::ostream& out, const ProgramShape& shape);

}  // namespace hlo

#endif  // HLO_SHAPE_SHAPE_H_
