// Permutations of 0, ..., n-1, as `transpose` and layouts use them.

#ifndef HLO_SHAPE_PERMUTATION_H_
#define HLO_SHAPE_PERMUTATION_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/shape/layout.h"

namespace hlo {

// Returns whether each of 0, ..., size-1 occurs once.
bool IsPermutation(absl::Span<const int64_t> values);
bool IsIdentityPermutation(absl::Span<const int64_t> values);

// Returns the inverse, in which result[permutation[i]] = i.
absl::StatusOr<DimensionVector> InversePermutation(
    absl::Span<const int64_t> permutation);

// Reorders `values` so that result[i] = values[permutation[i]].
absl::StatusOr<DimensionVector> Permute(absl::Span<const int64_t> values,
                                        absl::Span<const int64_t> permutation);

// Returns the one permutation that does what `first` and then `second` do.
absl::StatusOr<DimensionVector> ComposePermutations(
    absl::Span<const int64_t> first, absl::Span<const int64_t> second);

}  // namespace hlo

#endif  // HLO_SHAPE_PERMUTATION_H_
