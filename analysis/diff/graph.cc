#include "hlo/analysis/diff/internal/graph.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/hash/hash.h"
#include "absl/types/span.h"
#include "hlo/analysis/diff/diff.h"
#include "hlo/analysis/diff/internal/fields.h"
#include "hlo/analysis/facts/digest.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/effective_attributes.h"
#include "hlo/ir/internal/metadata_fields.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/references.h"
#include "hlo/ir/module.h"

namespace hlo::internal {
namespace {

// Hashes are added where order must not matter, so each is mixed well first.
uint64_t Mix(uint64_t a, uint64_t b) { return absl::HashOf(a, b, a); }

uint64_t HashFields(const DiffFields& fields) {
  uint64_t sum = 0;
  for (const auto& field : fields) sum += absl::HashOf(field.name, field.text);
  return sum;
}

// The graph has callees apart from the attributes that name them.
Digest IgnoreCallee(Computation) { return {}; }

}  // namespace

// Unknown attributes may come in any order, so what they name goes by theirs.
References DiffGraph::ReferencesOf(Instruction instruction) const {
  References references;
  if (!Access::Record(instruction).has_references) return references;
  AttributeList attributes = normalizer_.AttributesOf(instruction);
  std::ranges::sort(attributes, {}, [](Attribute each) {
    return std::pair(each.id(), each.name());
  });
  for (const Attribute attribute : attributes)
    references.Add(attribute.value());
  return references;
}

uint64_t DiffGraph::Hash(Attribute attribute, Opcode owner) {
  return normalizer_.Of(attribute, owner, IgnoreCallee).ToWord();
}

std::vector<uint32_t> NodesOf(Computation computation) {
  std::vector<uint32_t> nodes;
  nodes.reserve(computation.instructions().size());
  for (const Instruction instruction : computation.instructions()) {
    nodes.push_back(instruction.id());
  }
  return nodes;
}

DiffGraph::DiffGraph(const Module& module, const DiffOptions& options)
    : options_(options),
      normalizer_({.counts_debug_information = options.compare_metadata}),
      nodes_(module.instruction_id_limit()),
      computation_hashes_(module.computation_id_limit()) {
  if (options.compare_metadata) HashStackFrames(module.stack_frame_tables());
  for (const Computation computation : module.computations()) {
    AddEdges(computation);
    for (const Instruction instruction : computation.instructions()) {
      AddLabels(instruction);
    }
    computation_hashes_[computation.id()] = HashComputation(computation);
  }
}

void DiffGraph::HashStackFrames(const StackFrameTables& tables) {
  const auto row = []<typename T>(const std::vector<T>& table, int32_t id) {
    return id > 0 && static_cast<size_t>(id) <= table.size() ? table[id - 1]
                                                             : T();
  };
  for (const StackFrameTables::Frame& frame : tables.stack_frames) {
    const auto place = row(tables.file_locations, frame.file_location_id);
    stack_hashes_.push_back(
        absl::HashOf(row(tables.file_names, place.file_name_id),
                     row(tables.function_names, place.function_name_id),
                     place.line, place.end_line, place.column, place.end_column,
                     row(stack_hashes_, frame.parent_frame_id)));
  }
}

uint64_t DiffGraph::StackHash(Instruction instruction) const {
  const MetadataEntry* entry = FindEntry(Access::Record(instruction).metadata(),
                                         MetadataField::kStackFrameId);
  if (entry == nullptr) return 0;
  const size_t index = static_cast<size_t>(entry->number()) - 1;
  return index < stack_hashes_.size() ? stack_hashes_[index] : 0;
}

void DiffGraph::AddEdges(Computation computation) {
  for (const Instruction instruction : computation.instructions()) {
    Node& node = nodes_[instruction.id()];
    node.first_input = static_cast<uint32_t>(inputs_.size());
    const auto add = [&](Instruction input, bool is_control) {
      if (input.parent() != computation) return;
      inputs_.push_back(
          {input.id(), is_control ? kControlSlot : node.input_count});
      ++node.input_count;
      ++nodes_[input.id()].use_count;
    };
    for (const Instruction input : instruction.operands()) add(input, false);
    if (!Access::Record(instruction).has_references) continue;
    for (const Instruction input : ReferencesOf(instruction).instructions)
      add(input, false);
    for (const Instruction input : instruction.control_predecessors()) {
      add(input, true);
    }
  }
  // Each node's uses follow those of the node before it.
  size_t next_use = uses_.size();
  uses_.resize(inputs_.size());
  for (const Instruction instruction : computation.instructions()) {
    Node& node = nodes_[instruction.id()];
    node.first_use = static_cast<uint32_t>(next_use);
    next_use += std::exchange(node.use_count, 0);
    for (const Edge edge : inputs(instruction.id())) {
      Node& input = nodes_[edge.node];
      uses_[input.first_use + input.use_count++] = {instruction.id(),
                                                    edge.slot};
    }
  }
  nodes_[computation.root().id()].is_root = true;
}

void DiffGraph::AddLabels(Instruction instruction) {
  const uint64_t opcode = absl::HashOf(instruction.opcode_name());
  const uint64_t shape = absl::HashOf(instruction.shape());
  const uint64_t both = Mix(opcode, shape);
  const uint64_t own = Mix(both, normalizer_
                                     .Of(normalizer_.AttributesOf(instruction),
                                         instruction.opcode(), IgnoreCallee)
                                     .ToWord());
  uint64_t everything = own;
  for (const Computation callee : ReferencesOf(instruction).computations) {
    everything = Mix(everything, hash(callee));
  }
  if (options_.compare_metadata) {
    everything = Mix(everything, HashFields(MetadataFields(instruction)) +
                                     StackHash(instruction));
  }
  nodes_[instruction.id()].labels = {everything, own, both, opcode, shape};
}

uint64_t DiffGraph::HashComputation(Computation computation) {
  const std::vector<uint32_t> all = NodesOf(computation);
  UpdateFarContexts(all, Likeness::kEverything);
  uint64_t sum = normalizer_
                     .Of(normalizer_.AttributesOf(computation),
                         Opcode::kUnknown, IgnoreCallee)
                     .ToWord();
  // With `down`, a value that is used twice differs from two equal values.
  for (const uint32_t node : all) {
    sum += Mix(context(node).up, context(node).down);
  }
  return sum;
}

void DiffGraph::UpdateFarContexts(absl::Span<const uint32_t> unmatched,
                                  Likeness likeness) {
  const auto sum = [&](absl::Span<const Edge> edges, uint64_t Context::* way) {
    uint64_t total = 0;
    for (const Edge edge : edges) {
      const Node& other = nodes_[edge.node];
      total += Mix(edge.slot, other.pair > 0 ? other.pair : other.context.*way);
    }
    return total;
  };
  for (const uint32_t node : unmatched) {
    nodes_[node].context.up =
        Mix(label(node, likeness), sum(inputs(node), &Context::up));
  }
  for (size_t i = unmatched.size(); i-- > 0;) {
    const uint32_t node = unmatched[i];
    nodes_[node].context.down =
        Mix(label(node, likeness),
            sum(uses(node), &Context::down) + (is_root(node) ? 1 : 0));
  }
}

void DiffGraph::UpdateContexts(absl::Span<const uint32_t> unmatched,
                               Likeness likeness) {
  UpdateFarContexts(unmatched, likeness);
  // Slots are left out, so that these survive a reordering of operands.
  const auto widen = [&](uint32_t node, absl::Span<const Edge> edges,
                         uint64_t Context::* way) {
    uint64_t total = 0;
    for (const Edge edge : edges) {
      const Node& other = nodes_[edge.node];
      total += Mix(other.pair, other.pair > 0 ? 0 : other.context.*way);
    }
    nodes_[node].context.*way = Mix(label(node, likeness), total);
  };
  for (const uint32_t node : unmatched) {
    Context& context = nodes_[node].context;
    context.near_up = context.near_down = label(node, likeness);
  }
  // Each sweep goes against its edges, so it sees only the sweep before.
  for (int step = 0; step < 2; ++step) {
    for (size_t i = 0; i < unmatched.size(); ++i) {
      const uint32_t early = unmatched[i];
      const uint32_t late = unmatched[unmatched.size() - 1 - i];
      widen(early, uses(early), &Context::near_down);
      widen(late, inputs(late), &Context::near_up);
    }
  }
}

}  // namespace hlo::internal
