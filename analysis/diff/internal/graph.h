// One side of a diff: a module as a graph of hashes, with no names or order.

#ifndef HLO_ANALYSIS_DIFF_INTERNAL_GRAPH_H_
#define HLO_ANALYSIS_DIFF_INTERNAL_GRAPH_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "hlo/analysis/diff/diff.h"
#include "hlo/analysis/facts/normalizer.h"
#include "hlo/ir/internal/references.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

// What two instructions must share to count as alike, from strict to loose.
enum class Likeness : uint8_t {
  kEverything,  // With the contents of callees, and any compared metadata.
  kAttributes,  // With the opcode and shape.
  kOpcodeAndShape,
  kOpcode,
  kShape,
};

// An instruction is a node, known by its id.
class DiffGraph {
 public:
  // Control edges have no order, so they share a slot.
  static constexpr uint32_t kControlSlot = ~uint32_t{0};

  struct Edge {
    uint32_t node;
    // Among the user's inputs: its operands, then the names in its raw text.
    uint32_t slot;
  };

  // Hashes of a node with what it is made from (up), and with what is made from
  // it (down). The near ones reach two steps; the others reach as far as the
  // graph's ends or a matched node.
  struct Context {
    uint64_t up = 0;
    uint64_t down = 0;
    uint64_t near_up = 0;
    uint64_t near_down = 0;
  };

  DiffGraph(const Module& module, const DiffOptions& options);

  const Normalizer& normalizer() const { return normalizer_; }
  // Returns what its attributes name, other than control predecessors.
  References ReferencesOf(Instruction instruction) const;
  // Returns a hash that is equal for attributes that are the same, but for the
  // callees and instructions that they name.
  uint64_t Hash(Attribute attribute, Opcode owner);

  // This is equal for computations that differ only in names and order.
  uint64_t hash(Computation computation) const {
    return computation_hashes_[computation.id()];
  }
  uint64_t label(uint32_t node, Likeness likeness) const {
    return nodes_[node].labels[static_cast<size_t>(likeness)];
  }
  // Hashes the files, functions and lines, or gives 0 unless metadata is
  // compared.
  uint64_t StackHash(Instruction instruction) const;

  bool is_root(uint32_t node) const { return nodes_[node].is_root; }
  absl::Span<const Edge> inputs(uint32_t node) const {
    return {inputs_.data() + nodes_[node].first_input,
            nodes_[node].input_count};
  }
  absl::Span<const Edge> uses(uint32_t node) const {
    return {uses_.data() + nodes_[node].first_use, nodes_[node].use_count};
  }

  // A matched node has a positive number, which it shares with its partner.
  uint32_t pair(uint32_t node) const { return nodes_[node].pair; }
  void SetPair(uint32_t node, uint32_t pair) { nodes_[node].pair = pair; }

  // `unmatched` is all such nodes of one computation, in text order.
  void UpdateContexts(absl::Span<const uint32_t> unmatched, Likeness likeness);
  const Context& context(uint32_t node) const { return nodes_[node].context; }

 private:
  struct Node {
    std::array<uint64_t, 5> labels = {};
    Context context;
    uint32_t first_input = 0;
    uint32_t input_count = 0;
    uint32_t first_use = 0;
    uint32_t use_count = 0;
    uint32_t pair = 0;
    bool is_root = false;
  };

  void HashStackFrames(const StackFrameTables& tables);
  void AddEdges(Computation computation);
  void AddLabels(Instruction instruction);
  uint64_t HashComputation(Computation computation);
  void UpdateFarContexts(absl::Span<const uint32_t> unmatched,
                         Likeness likeness);

  DiffOptions options_;
  Normalizer normalizer_;
  std::vector<Node> nodes_;
  std::vector<Edge> inputs_;
  std::vector<Edge> uses_;
  std::vector<uint64_t> computation_hashes_;
  std::vector<uint64_t> stack_hashes_;  // By frame id.
};

std::vector<uint32_t> NodesOf(Computation computation);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_DIFF_INTERNAL_GRAPH_H_
