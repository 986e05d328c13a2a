// Output position o and kernel position k fall on input element i if
//
//   o * stride + k * window_dilation - padding_low = i * base_dilation.
//
// With j counting the input from its end, that is a*o + b*j + c*k = total for
// positive a, b and c, whose solutions can be counted without trying them.

#include "hlo/analysis/matrix/internal/window_pairs.h"

#include <bit>
#include <cstdint>
#include <numeric>
#include <optional>
#include <utility>

#include "absl/numeric/int128.h"
#include "hlo/ir/values.h"
#include "hlo/report/quantity.h"

namespace hlo::internal {
namespace {

using absl::int128;
using absl::uint128;

// The x in [1, modulus] for which x * value leaves the remainder 1. The two
// have no common divisor.
int64_t ModularInverse(int64_t value, int64_t modulus) {
  int128 inverse = 0;
  int128 next_inverse = 1;
  for (int64_t rest = modulus, next = value % modulus; next != 0;) {
    inverse = std::exchange(next_inverse, inverse - rest / next * next_inverse);
    rest = std::exchange(next, rest % next);
  }
  return static_cast<int64_t>(inverse <= 0 ? inverse + modulus : inverse);
}

// The sum of (first + n * step) / divisor, each rounded down, for n below
// `count`; modulo 2^128. It counts the points under a line, and swaps the axes
// as Euclid's algorithm does.
uint128 SumOfQuotients(uint128 first, uint128 step, uint128 count,
                       uint128 divisor) {
  uint128 sum = 0;
  while (count > 0) {
    sum += first / divisor * count + step / divisor * (count * (count - 1) / 2);
    step %= divisor;
    const uint128 end = first % divisor + step * count;
    count = end / divisor;
    first = end % divisor;
    std::swap(step, divisor);
  }
  return sum;
}

// How many x, y, z >= 0 have a*x + b*y + c*z = total.
uint128 SolutionCount(int64_t a, int64_t b, int64_t c, int64_t total) {
  const int64_t common = std::gcd(std::gcd(a, b), c);
  if (total % common != 0) return 0;
  // What z leaves must be a multiple of `shared`. Divided by that, the amounts
  // that it can leave are `c` apart.
  const int64_t shared = std::gcd(a, b) / common;
  a /= shared * common;
  b /= shared * common;
  c /= common;
  total /= common;
  const int128 least_z = int128(total) * ModularInverse(c, shared) % shared;
  if (least_z * c > total) return 0;
  const auto most_left = static_cast<int64_t>((total - least_z * c) / shared);
  const uint128 first = most_left % c;
  const uint128 count = most_left / c + 1;
  // Given a*u - b*v = 1, a*x + b*y = n has floor(n*u/b) - ceil(n*v/a) + 1
  // solutions.
  const uint128 u = ModularInverse(a, b);
  const uint128 v = (u * a - 1) / b;
  return SumOfQuotients(first * u, c * u, count, b) -
         SumOfQuotients(first * v + a - 1, c * v, count, a) + count;
}

}  // namespace

std::optional<Quantity> PairsOnInput(const WindowDimension& window,
                                     int64_t input_size, int64_t output_size) {
  if (window.stride < 1 || window.base_dilation < 1 ||
      window.window_dilation < 1) {
    return std::nullopt;
  }
  if (input_size < 1 || output_size < 1 || window.size < 1) return 0;
  const int128 total =
      int128(input_size - 1) * window.base_dilation + window.padding_low;
  if (total > int128(1) << 62) return std::nullopt;
  // Each of the three has an upper bound too: include and exclude.
  const int128 bounds[] = {int128(output_size) * window.stride,
                           int128(input_size) * window.base_dilation,
                           int128(window.size) * window.window_dilation};
  uint128 pairs = 0;
  for (unsigned exceeded = 0; exceeded < 8; ++exceeded) {
    int128 rest = total;
    for (unsigned i = 0; i < 3 && rest >= 0; ++i) {
      if ((exceeded >> i & 1) != 0) rest -= bounds[i];
    }
    if (rest < 0) continue;
    const uint128 count =
        SolutionCount(window.stride, window.base_dilation,
                      window.window_dilation, static_cast<int64_t>(rest));
    pairs += std::popcount(exceeded) % 2 == 0 ? count : -count;
  }
  return Quantity::Exactly(pairs);
}

}  // namespace hlo::internal
