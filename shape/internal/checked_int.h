// Arithmetic on sizes that remembers an overflow.

#ifndef HLO_SHAPE_INTERNAL_CHECKED_INT_H_
#define HLO_SHAPE_INTERNAL_CHECKED_INT_H_

#include <cstdint>

#include "absl/types/span.h"

namespace hlo::internal {

// A non-negative int64, or the mark that some step towards it overflowed.
class CheckedInt {
 public:
  // NOLINTNEXTLINE(google-explicit-constructor): formulas read as arithmetic.
  CheckedInt(int64_t value) : value_(value) {}

  static CheckedInt Overflow() { return kOverflow; }

  bool overflowed() const { return value_ < 0; }
  int64_t value() const { return value_; }

  friend CheckedInt operator+(CheckedInt a, CheckedInt b) {
    int64_t sum = 0;
    const bool fails = a.overflowed() || b.overflowed() ||
                       __builtin_add_overflow(a.value_, b.value_, &sum);
    return fails ? kOverflow : sum;
  }

  friend CheckedInt operator*(CheckedInt a, CheckedInt b) {
    int64_t product = 0;
    const bool fails = a.overflowed() || b.overflowed() ||
                       __builtin_mul_overflow(a.value_, b.value_, &product);
    return fails ? kOverflow : product;
  }

  // `divisor` and `multiple` are positive.
  CheckedInt CeilDiv(int64_t divisor) const {
    return overflowed() ? kOverflow
                        : value_ / divisor + (value_ % divisor != 0 ? 1 : 0);
  }
  CheckedInt RoundUp(int64_t multiple) const {
    return CeilDiv(multiple) * multiple;
  }

 private:
  static constexpr int64_t kOverflow = -1;

  int64_t value_;
};

// From left to right, so a zero does not undo an earlier overflow.
inline CheckedInt Product(absl::Span<const int64_t> factors) {
  CheckedInt product = 1;
  for (const int64_t factor : factors) product = product * factor;
  return product;
}

}  // namespace hlo::internal

#endif  // HLO_SHAPE_INTERNAL_CHECKED_INT_H_
