#include "hlo/base/suggestion.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "absl/strings/ascii.h"
#include "hlo/base/strings.h"

namespace hlo::internal {
namespace {

constexpr size_t kMaxEdits = 3;

// Case, and the choice between `-` and `_`, are the commonest slips.
char Folded(char c) { return c == '-' ? '_' : absl::ascii_tolower(c); }

// The insertions, deletions, replacements and swaps that turn `a` into `b`, or
// more than `limit`.
size_t EditDistance(std::string_view a, std::string_view b, size_t limit) {
  while (!a.empty() && !b.empty() && Folded(a[0]) == Folded(b[0])) {
    a.remove_prefix(1);
    b.remove_prefix(1);
  }
  if (a.empty() || b.empty()) return a.size() + b.size();
  const size_t gap =
      std::max(a.size(), b.size()) - std::min(a.size(), b.size());
  if (limit == 0 || gap > limit) return limit + 1;
  const auto after = [&](size_t from_a, size_t from_b) {
    return 1 + EditDistance(a.substr(from_a), b.substr(from_b), limit - 1);
  };
  const size_t best = std::min({after(1, 1), after(1, 0), after(0, 1)});
  const bool swapped =
      a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0];
  return swapped ? std::min(best, after(2, 2)) : best;
}

}  // namespace

Suggestion::Suggestion(std::string_view written)
    : written_(written),
      best_distance_(std::min((written.size() + 1) / 3, kMaxEdits)) {}

void Suggestion::Consider(std::string_view candidate) {
  if (candidate == written_) return;
  size_t distance = EditDistance(written_, candidate, best_distance_);
  // An abbreviation, such as `exp` or `mul`, counts as one slip.
  if (written_.size() >= 3 && candidate.starts_with(written_)) {
    const bool beats_best = best_.empty() || candidate.size() < best_.size();
    if (beats_best) distance = std::min<size_t>(distance, 1);
  }
  if (distance > best_distance_) return;
  best_ = candidate;
  best_distance_ = distance;
}

std::string Suggestion::ToClause() const {
  return best_.empty() ? "" : Cat("; did you mean ", Quoted(best_), "?");
}

}  // namespace hlo::internal
