// A figure that knows whether it is exact.

#ifndef HLO_REPORT_AMOUNT_H_
#define HLO_REPORT_AMOUNT_H_

#include <cstdint>
#include <optional>

#include "hlo/report/quantity.h"

namespace hlo {

// A quantity that may be only a lower bound, since a part of it is unknown or
// it has overflowed. Sums and products keep that doubt, and reports show it.
class Amount {
 public:
  Amount() = default;
  // NOLINTBEGIN(*-explicit-*): formulas read as arithmetic.
  Amount(Quantity value, bool is_lower_bound = false)
      : value_(value),
        is_lower_bound_(is_lower_bound || value == Quantity::Max()) {}
  Amount(int64_t value) : value_(value) {}
  // NOLINTEND(*-explicit-*)

  static Amount AtLeast(Quantity value) { return {value, true}; }
  static Amount Unknown() { return AtLeast(0); }

  Quantity value() const { return value_; }
  bool is_lower_bound() const { return is_lower_bound_; }
  // Returns nothing for a bound, and above 2^63-1.
  std::optional<int64_t> Exactly() const {
    return is_lower_bound_ ? std::nullopt : value_.ToInt64();
  }

  friend Amount operator+(Amount a, Amount b) {
    return {a.value_ + b.value_, a.is_lower_bound_ || b.is_lower_bound_};
  }
  // What never happens stays exactly 0, however unknown the other factor is.
  friend Amount operator*(Amount a, Amount b) {
    if (a == Amount() || b == Amount()) return {};
    return {a.value_ * b.value_, a.is_lower_bound_ || b.is_lower_bound_};
  }
  Amount& operator+=(Amount other) { return *this = *this + other; }
  bool operator==(const Amount&) const = default;

 private:
  Quantity value_;
  bool is_lower_bound_ = false;
};

}  // namespace hlo

#endif  // HLO_REPORT_AMOUNT_H_
