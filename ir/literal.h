// The value of a constant.

#ifndef HLO_IR_LITERAL_H_
#define HLO_IR_LITERAL_H_

#include <complex>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/shape/element_type.h"
#include "hlo/shape/shape.h"

namespace hlo {
namespace internal {

// Returns whether an element of `type` is stored as a T.
template <typename T>
bool IsStoredAs(ElementType type) {
  if constexpr (std::is_same_v<T, bool>) {
    return type == ElementType::kPred;
  } else if constexpr (std::is_integral_v<T>) {
    return (std::is_signed_v<T> ? IsSignedIntegral(type)
                                : IsUnsignedIntegral(type)) &&
           ByteWidth(type) == sizeof(T);
  } else {
    return (std::is_same_v<T, float> && type == ElementType::kF32) ||
           (std::is_same_v<T, double> && type == ElementType::kF64) ||
           (std::is_same_v<T, std::complex<float>> &&
            type == ElementType::kC64) ||
           (std::is_same_v<T, std::complex<double>> &&
            type == ElementType::kC128);
  }
}

}  // namespace internal

// An array or a tuple of values, exact to the bit. Elements are in row-major
// order whatever the layout, each in ByteWidth(type) bytes; a narrow integer is
// extended to its byte.
class Literal {
 public:
  // Makes the empty tuple.
  Literal() = default;

  // Makes a value that the text left out with `{...}`. It costs no memory.
  static Literal Unknown(Shape shape);
  static absl::StatusOr<Literal> FromBytes(Shape shape,
                                           std::vector<std::byte> bytes);
  template <typename T>
  static absl::StatusOr<Literal> FromValues(Shape shape,
                                            absl::Span<const T> values) {
    const bool fits = internal::IsStoredAs<T>(shape.element_type());
    if (!fits) return WrongType(shape);
    const auto* first = reinterpret_cast<const std::byte*>(values.data());
    return FromBytes(std::move(shape),
                     {first, first + values.size() * sizeof(T)});
  }
  // Makes the value of text such as `f32[9] constant(5)`, which XLA reads as a
  // 5 and then zeros. It takes the memory of the whole array, and gives
  // ResourceExhausted over `max_bytes`.
  static absl::StatusOr<Literal> Abbreviated(Shape shape,
                                             std::vector<std::byte> first,
                                             size_t max_bytes);
  // Makes an array with a sparse layout. `indices` holds rank numbers for each
  // element.
  static absl::StatusOr<Literal> Sparse(Shape shape,
                                        std::vector<int64_t> indices,
                                        std::vector<std::byte> bytes);
  static absl::StatusOr<Literal> Tuple(std::vector<Literal> elements);

  const Shape& shape() const { return shape_; }
  bool is_known() const { return is_known_; }
  bool is_abbreviated() const { return is_abbreviated_; }
  absl::Span<const Literal> tuple_elements() const { return elements_; }
  absl::Span<const int64_t> sparse_indices() const { return sparse_indices_; }

  // Returns how many elements are held: none for a tuple or an unknown value.
  size_t size() const;
  absl::Span<const std::byte> bytes() const { return bytes_; }

  // Returns the elements, or nothing if the value is unknown or they are not of
  // type T. T is bool, a fixed-width integer, float, double or a std::complex.
  template <typename T>
  std::optional<absl::Span<const T>> values() const {
    if (!is_known_ || !internal::IsStoredAs<T>(shape_.element_type())) {
      return std::nullopt;
    }
    return absl::Span<const T>(reinterpret_cast<const T*>(bytes_.data()),
                               size());
  }

  // Returns one element of any real type, bf16 and the f8 family included.
  // Returns nothing for a complex type, or if there is no such element.
  std::optional<double> ElementAsDouble(size_t index) const;

  // Compares bits, so a NaN equals itself and 0 differs from -0.
  bool operator==(const Literal&) const = default;

 private:
  static absl::Status WrongType(const Shape& shape);

  Shape shape_;
  bool is_known_ = true;
  bool is_abbreviated_ = false;
  std::vector<std::byte> bytes_;
  std::vector<int64_t> sparse_indices_;
  std::vector<Literal> elements_;
};

}  // namespace hlo

#endif  // HLO_IR_LITERAL_H_
