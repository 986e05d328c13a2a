// Patterns over the graph: HLO with holes. docs/patterns.md has the language.
//
//   const auto square = Pattern::Parse("add(multiply(x, x), _)");
//   if (const auto match = square->Match(root)) Use(match->captures.at("x"));

#ifndef HLO_ANALYSIS_PATTERN_PATTERN_H_
#define HLO_ANALYSIS_PATTERN_PATTERN_H_

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/base/attributes.h"
#include "absl/status/statusor.h"
#include "hlo/ir/module.h"

namespace hlo {
namespace internal {
class PatternMatcher;
struct PatternTree;
}  // namespace internal

// The instruction that each name in a pattern stands for.
using Captures = std::map<std::string, Instruction, std::less<>>;

struct PatternMatch {
  Instruction instruction;
  Captures captures;
};

// A pattern is immutable. Copies share it, and any number of threads may match
// at once.
class Pattern {
 public:
  // Within these limits a search takes time linear in the module.
  static constexpr int kMaxInstructions = 256;
  static constexpr int kMaxDepth = 64;
  // The most commutative operations that may stand above a name that recurs.
  // Only for these may both orders have to be tried in every combination.
  static constexpr int kMaxChoices = 12;

  // An error is InvalidArgument. Its message shows the place with a caret.
  static absl::StatusOr<Pattern> Parse(std::string_view text);

  std::string_view text() const ABSL_ATTRIBUTE_LIFETIME_BOUND;

  // If there are several ways to match, returns the one that keeps to the
  // written order of operands for longest.
  std::optional<PatternMatch> Match(Instruction instruction) const;
  // Returns the matches in the order of the text. They may overlap.
  std::vector<PatternMatch> FindAll(const Module& module) const;

  // Says which part does not match, and what stands there. The result is empty
  // if all of it matches.
  std::string ExplainMismatch(Instruction instruction) const;

 private:
  friend class internal::PatternMatcher;

  explicit Pattern(std::shared_ptr<const internal::PatternTree> tree)
      : tree_(std::move(tree)) {}

  std::shared_ptr<const internal::PatternTree> tree_;
};

}  // namespace hlo

#endif  // HLO_ANALYSIS_PATTERN_PATTERN_H_
