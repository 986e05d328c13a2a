// Paths into nested tuples.

#ifndef HLO_SHAPE_SHAPE_INDEX_H_
#define HLO_SHAPE_SHAPE_INDEX_H_

#include <concepts>
#include <cstdint>
#include <iosfwd>
#include <string>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"

namespace hlo {

// A path that does not own its entries. {1,0} is the first element of a tuple's
// second element, and {} is the whole shape.
class ShapeIndexView : public absl::Span<const int64_t> {
 public:
  using Span::Span;
  ShapeIndexView() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): so that subspan() gives a
  // view.
  ShapeIndexView(absl::Span<const int64_t> entries) : Span(entries) {}

  // Returns text such as "{1,0}".
  std::string ToString() const;
};

// A path that owns its entries. It converts to a view, and compares with one.
class ShapeIndex : public absl::InlinedVector<int64_t, 2> {
 public:
  using InlinedVector::InlinedVector;
  ShapeIndex() = default;
  explicit ShapeIndex(ShapeIndexView view)
      : InlinedVector(view.begin(), view.end()) {}

  std::string ToString() const { return ShapeIndexView(*this).ToString(); }
};

namespace internal {
template <typename T>
concept AnyShapeIndex =
    std::same_as<T, ShapeIndex> || std::same_as<T, ShapeIndexView>;
}  // namespace internal

// These match every pair of index types exactly, since the operators of the
// bases are ambiguous.
template <internal::AnyShapeIndex A, internal::AnyShapeIndex B>
bool operator==(const A& a, const B& b) {
  return absl::MakeConstSpan(a.data(), a.size()) ==
         absl::MakeConstSpan(b.data(), b.size());
}
template <internal::AnyShapeIndex A, internal::AnyShapeIndex B>
bool operator!=(const A& a, const B& b) {
  return !(a == b);
}

std::ostream& operator<<(std::ostream& out, ShapeIndexView index);
std::ostream& operator<<(std::ostream& out, const ShapeIndex& index);

}  // namespace hlo

#endif  // HLO_SHAPE_SHAPE_INDEX_H_
