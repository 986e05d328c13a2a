// Pairs the lines of Python of two builds, though an edit may have moved them.

#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <ranges>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "hlo/analysis/compare/internal/changes.h"

namespace hlo::internal {
namespace {

using SourceLine = ModuleFigures::Line;
using SourceLines = std::vector<const SourceLine*>;

// Returns 0 for two that cannot be the same line.
int LikenessOf(const SourceLine& a, const SourceLine& b) {
  const int same_place = a.number == b.number ? 1 : 0;
  if (a.work != b.work) return same_place;
  return 2 + same_place +
         (a.amounts[Figure::kFlops] == b.amounts[Figure::kFlops] ? 2 : 0);
}

// Finds the pairs, in order, with the greatest sum of likeness.
void AlignLines(absl::Span<const SourceLine* const> a,
                absl::Span<const SourceLine* const> b,
                std::vector<LinePair>& pairs) {
  std::vector best(a.size() + 1, std::vector<int>(b.size() + 1));
  for (size_t i = a.size(); i-- > 0;) {
    for (size_t j = b.size(); j-- > 0;)
      best[i][j] = std::max({best[i + 1][j], best[i][j + 1],
                             best[i + 1][j + 1] + LikenessOf(*a[i], *b[j])});
  }
  for (size_t i = 0, j = 0; i < a.size() || j < b.size();) {
    const int likeness =
        i < a.size() && j < b.size() ? LikenessOf(*a[i], *b[j]) : 0;
    if (likeness > 0 && best[i][j] == best[i + 1][j + 1] + likeness) {
      pairs.emplace_back(a[i++], b[j++]);
    } else if (i < a.size() && best[i][j] == best[i + 1][j]) {
      pairs.emplace_back(a[i++], nullptr);
    } else {
      pairs.emplace_back(nullptr, b[j++]);
    }
  }
}

}  // namespace

std::vector<LinePair> PairLines(const ModuleFigures& before,
                                const ModuleFigures& after) {
  // Two checkouts may be in folders of different names.
  std::map<std::pair<std::string_view, std::string_view>,
           std::array<SourceLines, 2>>
      functions;
  for (size_t side = 0; side < 2; ++side) {
    for (const SourceLine& line : (side == 0 ? before : after).lines)
      functions[{std::string_view(line.file).substr(line.file.rfind('/') + 1),
                 line.function}][side]
          .push_back(&line);
  }
  // A longer function is aligned piece by piece, which keeps the time linear.
  constexpr size_t kLongestPiece = 500;
  std::vector<LinePair> pairs;
  for (const auto& [a, b] : std::views::values(functions)) {
    for (size_t at = 0; at < std::max(a.size(), b.size()); at += kLongestPiece)
      AlignLines(
          absl::MakeConstSpan(a).subspan(std::min(at, a.size()), kLongestPiece),
          absl::MakeConstSpan(b).subspan(std::min(at, b.size()), kLongestPiece),
          pairs);
  }
  return pairs;
}

}  // namespace hlo::internal
