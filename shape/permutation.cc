#include "hlo/shape/permutation.h"

#include <cstddef>
#include <cstdint>
#include <iterator>

#include "absl/container/inlined_vector.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "hlo/shape/internal/errors.h"
#include "hlo/shape/layout.h"

namespace hlo {
namespace {

absl::Status RequirePermutation(absl::Span<const int64_t> values, size_t size) {
  if (values.size() == size && IsPermutation(values)) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(
      internal::ListText(values), " is not a permutation of length ", size));
}

}  // namespace

bool IsPermutation(absl::Span<const int64_t> values) {
  absl::InlinedVector<bool, 16> seen(values.size());
  for (const int64_t value : values) {
    if (value < 0 || value >= std::ssize(values) || seen[value]) return false;
    seen[value] = true;
  }
  return true;
}

bool IsIdentityPermutation(absl::Span<const int64_t> values) {
  for (int64_t i = 0; i < std::ssize(values); ++i) {
    if (values[i] != i) return false;
  }
  return true;
}

absl::StatusOr<DimensionVector> InversePermutation(
    absl::Span<const int64_t> permutation) {
  if (auto status = RequirePermutation(permutation, permutation.size());
      !status.ok())
    return status;
  DimensionVector inverse(permutation.size());
  for (int64_t i = 0; i < std::ssize(permutation); ++i)
    inverse[permutation[i]] = i;
  return inverse;
}

absl::StatusOr<DimensionVector> Permute(absl::Span<const int64_t> values,
                                        absl::Span<const int64_t> permutation) {
  if (auto status = RequirePermutation(permutation, values.size());
      !status.ok())
    return status;
  DimensionVector result;
  for (const int64_t from : permutation) result.push_back(values[from]);
  return result;
}

absl::StatusOr<DimensionVector> ComposePermutations(
    absl::Span<const int64_t> first, absl::Span<const int64_t> second) {
  if (auto status = RequirePermutation(first, first.size()); !status.ok())
    return status;
  return Permute(first, second);
}

}  // namespace hlo
