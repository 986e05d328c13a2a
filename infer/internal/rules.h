// The shape rules, and what they have in common.

#ifndef HLO_INFER_INTERNAL_RULES_H_
#define HLO_INFER_INTERNAL_RULES_H_

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "hlo/infer/internal/operation.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

#define HLO_SHAPE_RULE(Name) Inferred Infer##Name(Operation& op);
#include "hlo/ir/internal/shape_rules.def"
#undef HLO_SHAPE_RULE

// Making shapes.

// One dimension of an array.
struct Extent {
  bool is_unbounded() const { return size == Shape::kUnbounded; }

  int64_t size = 0;
  bool is_dynamic = false;
};
using Extents = absl::InlinedVector<Extent, 6>;

inline Extent ExtentOf(const Shape& array, int64_t dimension) {
  return {array.dimensions()[dimension], array.is_dynamic_dimension(dimension)};
}
Extents ExtentsOf(const Shape& array);
// What two dimensions of matching sizes say together.
Extent Unified(Extent a, Extent b);

Shape ArrayIn(ElementType type, absl::Span<const Extent> extents,
              Layout layout);
// In the descending layout.
Shape ArrayOf(ElementType type, absl::Span<const Extent> extents);
Shape ScalarOf(ElementType type);
// `array` with other dimensions. It keeps its layout.
Shape Resized(const Shape& array, absl::Span<const Extent> extents);
// `array` with another type. It keeps its layout, but for the element size.
Shape Retyped(const Shape& array, ElementType type);
// The only shape, or else a tuple of them all.
Shape OneOrTuple(std::vector<Shape> shapes);
std::vector<Shape> OperandShapes(const Operation& op);
// The elements of a tuple, or else the shape alone.
inline absl::Span<const Shape> AsList(const Shape& shape) {
  return shape.is_tuple() ? shape.tuple_shapes()
                          : absl::Span<const Shape>(&shape, 1);
}

// The tuple of a `-start`. What is declared after the output is the backend's.
Shape StartTuple(const Operation& op, const Shape& input, const Shape& output);

// Questions.

// `?` matches any size.
inline bool SizesMatch(int64_t a, int64_t b) {
  return a == b || a == Shape::kUnbounded || b == Shape::kUnbounded;
}
inline bool FitsIn(int64_t size, Extent whole) {
  return whole.is_unbounded() || size <= whole.size;
}
inline bool SameTypeButForPrecision(ElementType a, ElementType b) {
  return a == b || (IsFloating(a) && IsFloating(b));
}
inline bool IsScalarOf(const Shape& shape, ElementType type) {
  return shape.is_scalar() && shape.element_type() == type;
}
// The one of greater range, and then of greater precision.
ElementType WiderType(ElementType a, ElementType b);

// How many devices an all-gather or reduce-scatter with a valid `dimensions`
// spans, going by its declared result or else by its groups.
std::optional<int64_t> ShardCount(const Operation& op);

// Some of an array's dimensions.
class DimensionSet {
 public:
  explicit DimensionSet(int64_t rank) : members_(rank, false) {}

  int64_t rank() const { return std::ssize(members_); }
  bool Contains(int64_t dimension) const { return members_[dimension]; }
  void Insert(int64_t dimension) { members_[dimension] = true; }
  // The others, in order.
  DimensionVector Complement() const;

 private:
  absl::InlinedVector<bool, 16> members_;
};

// Checks. Each records a fault and gives false unless what it names holds.

bool RequireDeclared(Operation& op);
bool RequireDeclaredArray(Operation& op);
bool RequireArray(Operation& op, size_t operand);
// Of every operand.
bool RequireArrays(Operation& op);
// `role` is what the message calls the operand.
bool RequireScalar(Operation& op, size_t operand, std::string_view role);
bool RequireRankAtLeast(Operation& op, size_t operand, int64_t rank);
bool RequireToken(Operation& op, size_t operand);
// An array of one of `families`, a set of TypeFamily.
bool RequireType(Operation& op, size_t operand, uint8_t families);
// Floating-point types count as one.
bool RequireSameType(Operation& op, size_t operand, size_t model);
bool RequireSameDimensions(Operation& op, size_t operand, size_t model);
// The list `id`, of `length`, has an entry for each dimension of the operand.
bool RequireOnePerDimension(Operation& op, AttributeId id, size_t length,
                            size_t operand);
// `dimension`, from the attribute `id`, is one of `array`.
bool RequireDimension(Operation& op, AttributeId id, int64_t dimension,
                      const Shape& array);
// `dimensions` has one entry, which is a dimension of `array`.
bool RequireSoleDimension(Operation& op, const Shape& array);
inline int64_t SoleDimension(const Operation& op) {
  return op.Get(attr::kDimensions).front();
}
// Adds the list `key` to `set`, which must not have any of it yet. `owner` says
// whose dimensions they are.
bool CollectDimensions(Operation& op, AttributeKey<IntList> key,
                       std::string_view owner, DimensionSet& set);
// The callee in `id` has `count` parameters, for the reason `why`.
bool RequireParameterCount(Operation& op, AttributeId id, Computation callee,
                           size_t count, std::string_view why);
// Its parameter `number` is a scalar of `type`, in any precision.
bool RequireScalarParameter(Operation& op, AttributeId id, Computation callee,
                            size_t number, ElementType type);
// The operands suit its parameters.
bool RequireArguments(Operation& op, AttributeKey<Computation> key);
bool RequirePredicateRoot(Operation& op, AttributeId id, Computation callee);

// Replaces `extents` by the number of positions of the attribute `window`.
bool SlideWindow(Operation& op, Extents& extents);

// Of a dot or a convolution: the declared element type, or else the wider
// of operand 0's and `rhs`.
Inferred ContractionResult(Operation& op, ElementType rhs,
                           const Extents& extents);

// `to_apply` or `scatter` folds scalars of the types `inputs` into accumulators
// that start as `initial`.
bool RequireReducer(Operation& op, AttributeKey<Computation> key,
                    absl::Span<const ElementType> initial,
                    absl::Span<const ElementType> inputs);

}  // namespace hlo::internal

#endif  // HLO_INFER_INTERNAL_RULES_H_
