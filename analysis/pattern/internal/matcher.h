// Matches one pattern against any number of instructions of one module.
//
// First the structure is matched as if no name recurred, and each answer is
// remembered. Only where that succeeds does a search bind the names, among the
// orders of operands that the structure allows.

#ifndef HLO_ANALYSIS_PATTERN_INTERNAL_MATCHER_H_
#define HLO_ANALYSIS_PATTERN_INTERNAL_MATCHER_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "hlo/analysis/pattern/internal/tree.h"
#include "hlo/analysis/pattern/pattern.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

class PatternMatcher {
 public:
  // `pattern` must outlive it.
  explicit PatternMatcher(const Pattern& pattern) : tree_(*pattern.tree_) {}

  std::optional<Captures> Match(Instruction instruction);
  std::string ExplainMismatch(Instruction instruction);

 private:
  // That an instruction match a node.
  struct Goal {
    const PatternNode* node;
    Instruction instruction;
  };
  using Goals = absl::InlinedVector<Goal, 4>;

  // What is wrong with an instruction itself, whatever its operands are.
  struct Flaw {
    enum Kind : uint8_t {
      kOpcode,
      kOperandCount,
      kShape,
      kNotRoot,
      kMetadata,
      kAttribute
    };

    Kind kind;
    const AttributePattern* attribute = nullptr;
  };

  // A name that had to stand for a second instruction.
  struct Clash {
    Goal goal;
    Instruction first;
    size_t goals_met;
  };

  // The instruction that holds the attribute, which for `add-start` may be the
  // add, and its id there.
  static std::optional<std::pair<Instruction, AttributeId>> Locate(
      Goal goal, const AttributePattern& attribute);
  // What must match below a goal that has no flaw: one list for each order in
  // which its operands may be taken.
  static absl::InlinedVector<Goals, 2> OrdersOf(Goal goal);

  std::optional<Flaw> FindFlaw(Goal goal);
  bool HasAttribute(Goal goal, const AttributePattern& attribute);
  bool Fits(Goal goal);
  bool AllFit(const Goals& goals);
  bool BindPending(size_t goals_met);
  bool BindBelow(Goal goal, size_t goals_met);

  // explanation.cc
  static std::string Describe(Goal goal, Flaw flaw);
  int Closeness(Goal goal, int depth);
  Goal ClosestMisfitBelow(Goal goal);

  const PatternTree& tree_;
  absl::flat_hash_map<std::pair<const PatternNode*, Instruction>, bool> fits_;
  // A module shares the values that are spelled alike.
  absl::flat_hash_map<std::pair<const AttributePattern*, const AttributeValue*>,
                      bool>
      values_;

  std::vector<Goal> pending_;                      // The last is next.
  std::vector<std::optional<Instruction>> bound_;  // By name.
  std::optional<Clash> latest_clash_;
};

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_PATTERN_INTERNAL_MATCHER_H_
