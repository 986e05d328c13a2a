// A change disturbs the `up` hash of all that follows it and the `down` hash of
// all that precedes it, so one of the two still identifies every other node.
// Between two changes, near hashes and the neighbours of known pairs take over.
// Evidence is tried from strong to weak, and a match is never undone.

#include "hlo/analysis/diff/internal/matcher.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/hash/hash.h"
#include "absl/types/span.h"
#include "hlo/analysis/diff/internal/graph.h"
#include "hlo/ir/module.h"

namespace hlo::internal {
namespace {

using Context = DiffGraph::Context;
using Edge = DiffGraph::Edge;

// The two hashes in which nodes must agree.
struct Evidence {
  uint64_t Context::* first;
  uint64_t Context::* second;
};

constexpr Evidence kBothEnds = {&Context::up, &Context::down};
constexpr Evidence kUsersOnly = {&Context::down, &Context::down};
constexpr Evidence kEvidenceByStrength[] = {
    kBothEnds,
    {&Context::up, &Context::near_down},
    {&Context::down, &Context::near_up},
    {&Context::near_up, &Context::near_down},
    kUsersOnly,
    {&Context::up, &Context::up},
};

// Each round is linear, and later ones find little.
constexpr int kMaxRounds = 3;

class Matcher {
 public:
  Matcher(DiffGraph& before_graph, Computation before, DiffGraph& after_graph,
          Computation after)
      : sides_{{before_graph, NodesOf(before)}, {after_graph, NodesOf(after)}} {
    for (Side& side : sides_) {
      for (const uint32_t node : side.unmatched) side.graph.SetPair(node, 0);
    }
  }

  void MatchAlike(Likeness likeness) {
    SetLikeness(likeness);
    for (int round = 0; round < kMaxRounds && !IsDone(); ++round) {
      const size_t known = pairs_.size();
      for (const Evidence evidence : kEvidenceByStrength) MatchUnique(evidence);
      Spread();
      MatchTwins(kBothEnds);
      if (pairs_.size() == known) break;
    }
  }

  // Equal instructions that no root needs, and whose operands have changed.
  void MatchUnusedTwins() {
    SetLikeness(Likeness::kEverything);
    MatchTwins(kUsersOnly);
  }

  // What is left in the same place with the same shape has a new opcode.
  void MatchReplaced() {
    SetLikeness(Likeness::kShape);
    MatchUnique(kBothEnds);
  }

  void MatchIfFree(uint32_t a, uint32_t b) {
    if (sides_[0].graph.pair(a) > 0 || sides_[1].graph.pair(b) > 0) return;
    pairs_.emplace_back(a, b);
    sides_[0].graph.SetPair(a, static_cast<uint32_t>(pairs_.size()));
    sides_[1].graph.SetPair(b, static_cast<uint32_t>(pairs_.size()));
    contexts_are_stale_ = true;
  }

 private:
  struct Side {
    DiffGraph& graph;
    std::vector<uint32_t> unmatched;  // As of the last Refresh().
  };

  // A node that may be matched with another of the same key.
  struct Candidate {
    uint64_t key;
    uint32_t node;
  };
  using Candidates = std::vector<Candidate>;

  void SetLikeness(Likeness likeness) {
    likeness_ = likeness;
    contexts_are_stale_ = true;
    spread_count_ = 0;
  }

  bool IsDone() const {
    return sides_[0].unmatched.empty() || sides_[1].unmatched.empty();
  }

  void Refresh() {
    if (!std::exchange(contexts_are_stale_, false)) return;
    for (Side& side : sides_) {
      std::erase_if(side.unmatched,
                    [&](uint32_t node) { return side.graph.pair(node) > 0; });
      side.graph.UpdateContexts(side.unmatched, likeness_);
    }
  }

  // With nothing on that side, a hash says no more than the label, and a loose
  // label is too little to go on.
  bool IsVacuous(Evidence evidence, const DiffGraph& graph,
                 uint32_t node) const {
    if (evidence.first != evidence.second) return false;
    if (likeness_ <= Likeness::kAttributes) return false;
    return evidence.first == &Context::up
               ? graph.inputs(node).empty()
               : graph.uses(node).empty() && !graph.is_root(node);
  }

  Candidates UnmatchedNodes(const Side& side, Evidence evidence) const {
    Candidates candidates;
    for (const uint32_t node : side.unmatched) {
      if (IsVacuous(evidence, side.graph, node)) continue;
      const Context& context = side.graph.context(node);
      candidates.push_back(
          {absl::HashOf(context.*evidence.first, context.*evidence.second),
           node});
    }
    return candidates;
  }

  // Matches where a key belongs to one node on each side.
  void MatchUniqueKeys(const Candidates& before, const Candidates& after) {
    if (before.empty() || after.empty()) return;
    constexpr int64_t kNone = -1;
    constexpr int64_t kSeveral = -2;
    struct Owners {
      int64_t before = kNone;
      int64_t after = kNone;
    };
    absl::flat_hash_map<uint64_t, Owners> owners(before.size());
    const auto claim = [](int64_t& owner, int64_t node) {
      owner = owner == kNone || owner == node ? node : kSeveral;
    };
    for (const auto [key, node] : before) claim(owners[key].before, node);
    for (const auto [key, node] : after) {
      const auto found = owners.find(key);
      if (found != owners.end()) claim(found->second.after, node);
    }
    for (const auto [key, node] : before) {
      const Owners& owner = owners[key];
      if (owner.before >= 0 && owner.after >= 0) {
        MatchIfFree(node, static_cast<uint32_t>(owner.after));
      }
    }
  }

  void MatchUnique(Evidence evidence) {
    if (IsDone()) return;
    Refresh();
    MatchUniqueKeys(UnmatchedNodes(sides_[0], evidence),
                    UnmatchedNodes(sides_[1], evidence));
  }

  Candidates UnmatchedNeighbours(const DiffGraph& graph,
                                 absl::Span<const Edge> edges,
                                 bool by_slot) const {
    Candidates candidates;
    for (const Edge edge : edges) {
      if (graph.pair(edge.node) > 0) continue;
      candidates.push_back({absl::HashOf(graph.label(edge.node, likeness_),
                                         by_slot ? edge.slot : 0),
                            edge.node});
    }
    return candidates;
  }

  void MatchNeighbours(absl::Span<const Edge> a, absl::Span<const Edge> b,
                       bool by_slot) {
    MatchUniqueKeys(UnmatchedNeighbours(sides_[0].graph, a, by_slot),
                    UnmatchedNeighbours(sides_[1].graph, b, by_slot));
  }

  // `a` and `b` fill the same slot. One of them may be the other's partner with
  // a copy, a convert or the like put around it.
  void MatchPastWrapper(uint32_t a, uint32_t b) {
    const DiffGraph& before = sides_[0].graph;
    const DiffGraph& after = sides_[1].graph;
    if (before.pair(a) > 0 || after.pair(b) > 0) return;
    const auto match_if_alike = [&](uint32_t x, uint32_t y) {
      if (before.label(x, likeness_) == after.label(y, likeness_))
        MatchIfFree(x, y);
    };
    if (after.inputs(b).size() == 1) match_if_alike(a, after.inputs(b)[0].node);
    if (before.inputs(a).size() == 1)
      match_if_alike(before.inputs(a)[0].node, b);
  }

  // Grows the matching outwards from each pair that it has not yet grown from.
  void Spread() {
    const DiffGraph& before = sides_[0].graph;
    const DiffGraph& after = sides_[1].graph;
    for (; spread_count_ < pairs_.size() && !IsDone(); ++spread_count_) {
      const auto [a, b] = pairs_[spread_count_];
      // Once an operand is added or removed, the slots after it mislead.
      if (before.inputs(a).size() == after.inputs(b).size()) {
        MatchNeighbours(before.inputs(a), after.inputs(b), /*by_slot=*/true);
        for (size_t i = 0; i < before.inputs(a).size(); ++i) {
          MatchPastWrapper(before.inputs(a)[i].node, after.inputs(b)[i].node);
        }
      }
      MatchNeighbours(before.inputs(a), after.inputs(b), /*by_slot=*/false);
      MatchNeighbours(before.uses(a), after.uses(b), /*by_slot=*/true);
    }
  }

  // Nodes that nothing tells apart are paired in order. Users go first, and
  // spread at once, so that their operands follow them.
  void MatchTwins(Evidence evidence) {
    if (IsDone()) return;
    Refresh();
    absl::flat_hash_map<uint64_t, std::vector<uint32_t>> twins;
    for (const auto [key, node] : UnmatchedNodes(sides_[1], evidence)) {
      twins[key].push_back(node);
    }
    const Candidates before = UnmatchedNodes(sides_[0], evidence);
    for (size_t i = before.size(); i-- > 0;) {
      const auto found = twins.find(before[i].key);
      if (found == twins.end()) continue;
      std::vector<uint32_t>& nodes = found->second;
      for (; !nodes.empty() && sides_[0].graph.pair(before[i].node) == 0;
           nodes.pop_back()) {
        MatchIfFree(before[i].node, nodes.back());
      }
      Spread();
    }
  }

  Side sides_[2];
  std::vector<std::pair<uint32_t, uint32_t>> pairs_;
  Likeness likeness_ = Likeness::kEverything;
  size_t spread_count_ = 0;
  bool contexts_are_stale_ = true;
};

}  // namespace

void MatchInstructions(DiffGraph& before_graph, Computation before,
                       DiffGraph& after_graph, Computation after) {
  Matcher matcher(before_graph, before, after_graph, after);
  for (const Likeness likeness :
       {Likeness::kEverything, Likeness::kAttributes, Likeness::kOpcodeAndShape,
        Likeness::kOpcode}) {
    matcher.MatchAlike(likeness);
  }
  const size_t shared_parameters =
      std::min(before.parameters().size(), after.parameters().size());
  for (size_t i = 0; i < shared_parameters; ++i) {
    matcher.MatchIfFree(before.parameters()[i].id(),
                        after.parameters()[i].id());
  }
  matcher.MatchUnusedTwins();
  matcher.MatchReplaced();
}

}  // namespace hlo::internal
