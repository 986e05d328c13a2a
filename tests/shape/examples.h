// Short ways to write shapes, valid or not, and to read results.

#ifndef HLO_TESTS_SHAPE_EXAMPLES_H_
#define HLO_TESTS_SHAPE_EXAMPLES_H_

#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/shape/element_type.h"
#include "hlo/shape/internal/errors.h"
#include "hlo/shape/internal/unchecked.h"
#include "hlo/shape/layout.h"
#include "hlo/shape/shape.h"

namespace hlo::test {

inline constexpr int64_t kAny = Shape::kUnbounded;

constexpr int64_t TwoTo(int power) { return int64_t{1} << power; }

inline Shape Array(ElementType type, DimensionVector dimensions,
                   Layout layout = {.format = LayoutFormat::kNone}) {
  return internal::UncheckedArray(type, std::move(dimensions), {},
                                  std::move(layout));
}

inline Shape F32(DimensionVector dimensions,
                 Layout layout = {.format = LayoutFormat::kNone}) {
  return Array(ElementType::kF32, std::move(dimensions), std::move(layout));
}

inline Shape Bounded(DimensionVector dimensions, DynamicDimensions dynamic) {
  return internal::UncheckedArray(ElementType::kF32, std::move(dimensions),
                                  std::move(dynamic));
}

inline Shape Tuple(std::vector<Shape> elements) {
  return internal::UncheckedTuple(std::move(elements));
}

inline Shape Buffer(Shape array) {
  return internal::UncheckedBuffer(std::move(array));
}

inline Layout Order(DimensionVector order) {
  return {.minor_to_major = std::move(order)};
}

inline Layout Padded(DimensionVector order, DimensionVector padded) {
  return {.minor_to_major = std::move(order),
          .padded_dimensions = std::move(padded)};
}

inline Layout Tiled(DimensionVector order, DimensionVector tile,
                    DimensionVector next = {}) {
  Layout layout = Order(std::move(order));
  layout.tiles.push_back({std::move(tile)});
  if (!next.empty()) layout.tiles.push_back({std::move(next)});
  return layout;
}

inline Layout Sparse(int64_t capacity) {
  return {.format = LayoutFormat::kSparse, .max_sparse_elements = capacity};
}

// "ok", or an error's message.
inline std::string Show(const absl::Status& status) {
  return status.ok() ? "ok" : std::string(status.message());
}

// A result as text, or an error's message.
template <typename T>
std::string Show(const absl::StatusOr<T>& result) {
  if (!result.ok()) return Show(result.status());
  if constexpr (std::is_same_v<T, Shape>) {
    return result->ToString();
  } else if constexpr (std::is_same_v<T, DimensionVector>) {
    return internal::ListText(*result);
  } else if constexpr (std::is_same_v<T, bool>) {
    return *result ? "true" : "false";
  } else if constexpr (std::is_same_v<T, std::string>) {
    return *result;
  } else {
    return std::to_string(*result);
  }
}

// A row of a table: a result, and how it should be shown.
struct Example {
  template <typename Result>
  Example(const Result& result, const char* text,
          int source_line = __builtin_LINE())
      : shown(Show(result)), expected(text), line(source_line) {}

  std::string shown;
  std::string expected;
  int line;
};

// A line for each row that is not as expected.
inline std::string Mismatches(const std::vector<Example>& examples) {
  std::string text;
  for (const Example& example : examples) {
    if (example.shown == example.expected) continue;
    text += "line " + std::to_string(example.line) +
            " gives: " + example.shown + "\n";
  }
  return text;
}

}  // namespace hlo::test

#endif  // HLO_TESTS_SHAPE_EXAMPLES_H_
