// A count of operations, bytes or executions that cannot overflow.

#ifndef HLO_REPORT_QUANTITY_H_
#define HLO_REPORT_QUANTITY_H_

#include <compare>
#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>

#include "absl/numeric/int128.h"

namespace hlo {

// It is exact up to 2^128-1, where sums and products stop.
class Quantity {
 public:
  Quantity() = default;
  // A negative number gives 0.
  Quantity(int64_t value)  // NOLINT(*-explicit-*): formulas read as arithmetic.
      : value_(value < 0 ? 0 : static_cast<uint64_t>(value)) {}

  static Quantity Max() { return Exactly(absl::Uint128Max()); }
  static Quantity Exactly(absl::uint128 value) {
    Quantity quantity;
    quantity.value_ = value;
    return quantity;
  }

  absl::uint128 value() const { return value_; }
  double ToDouble() const { return static_cast<double>(value_); }
  // Returns nothing above 2^63-1.
  std::optional<int64_t> ToInt64() const;
  // Returns every decimal digit.
  std::string ToString() const;

  friend Quantity operator+(Quantity a, Quantity b) {
    const absl::uint128 sum = a.value_ + b.value_;
    return sum < a.value_ ? Max() : Exactly(sum);
  }
  // A difference stops at 0.
  friend Quantity operator-(Quantity a, Quantity b) {
    return a < b ? Quantity() : Exactly(a.value_ - b.value_);
  }
  friend Quantity operator*(Quantity a, Quantity b) {
    const bool is_small = absl::Uint128High64(a.value_ | b.value_) == 0;
    const bool fits =
        is_small || b == 0 || a.value_ <= absl::Uint128Max() / b.value_;
    return fits ? Exactly(a.value_ * b.value_) : Max();
  }
  // A quotient is rounded down, and division by 0 gives 0.
  friend Quantity operator/(Quantity a, Quantity b) {
    return b == 0 ? Quantity() : Exactly(a.value_ / b.value_);
  }
  Quantity& operator+=(Quantity other) { return *this = *this + other; }
  Quantity& operator*=(Quantity other) { return *this = *this * other; }

  friend bool operator==(Quantity a, Quantity b) {
    return a.value_ == b.value_;
  }
  friend std::strong_ordering operator<=>(Quantity a, Quantity b) {
    if (a.value_ < b.value_) return std::strong_ordering::less;
    return a == b ? std::strong_ordering::equal : std::strong_ordering::greater;
  }

 private:
  absl::uint128 value_ = 0;
};

std::ostream& operator<<(std::ostream& out, Quantity quantity);

}  // namespace hlo

#endif  // HLO_REPORT_QUANTITY_H_
