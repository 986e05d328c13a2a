// Users store fingerprints, so nothing that is hashed here may change.

#include "hlo/analysis/equivalence.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/types/span.h"
#include "hlo/analysis/facts/calls.h"
#include "hlo/analysis/facts/digest.h"
#include "hlo/analysis/facts/normalizer.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/entry_layout.h"
#include "hlo/ir/module.h"

namespace hlo {
namespace {

using internal::Digest;

class Fingerprinter {
 public:
  explicit Fingerprinter(internal::Sameness sameness = {})
      : normalizer_(sameness) {}

  Digest OfModule(const Module& module);
  Digest OfComputation(Computation computation);

 private:
  struct Node {
    Digest own;    // This covers it and all that it depends on.
    Digest place;  // This covers all that depends on it.
  };

  Digest OfBody(Computation computation);
  template <typename Owner>
  Digest OfAttributes(const Owner& owner, Opcode opcode = Opcode::kUnknown) {
    return normalizer_.Of(
        normalizer_.AttributesOf(owner), opcode,
        [&](Computation callee) { return computations_[callee.id()]; });
  }
  // Calls `visit(dependency, role)`. Control predecessors all have one role.
  template <typename Visitor>
  void ForEachEdge(Instruction instruction, Visitor visit);
  void AddDependencies(Instruction instruction);
  Node& NodeOf(Instruction instruction) { return nodes_[instruction.id()]; }

  absl::flat_hash_map<uint32_t, Node> nodes_;
  absl::flat_hash_map<uint32_t, Digest> computations_;
  internal::Normalizer normalizer_;
};

Digest Fingerprinter::OfModule(const Module& module) {
  Digest digest = OfAttributes(module);
  // A header that lacks the entry's layout means the one that would be printed.
  const ProgramShape layout = internal::EntryLayoutOf(module);
  for (const Shape& shape : layout.parameters)
    digest.Add(normalizer_.Of(shape));
  digest.Add(normalizer_.Of(layout.result)).Add(OfComputation(module.entry()));
  const std::vector<bool> is_called = internal::FindCalled(module);
  for (const Computation computation : module.computations()) {
    if (is_called[computation.id()] || computation.is_entry()) continue;
    digest.Include(OfComputation(computation));
  }
  return digest;
}

Digest Fingerprinter::OfComputation(Computation computation) {
  internal::ForEachCalleeFirst(
      computation,
      [&](Computation each) { return computations_.contains(each.id()); },
      [&](Computation each) {
        computations_.emplace(each.id(), OfBody(each));
      });
  return computations_[computation.id()];
}

// The first sweep finds what each instruction computes. The second, backwards,
// tells equal ones apart by their users, and the third passes that on to what
// the root does not reach. None depends on the order of the text.
Digest Fingerprinter::OfBody(Computation computation) {
  const absl::Span<const Instruction> all = computation.instructions();
  nodes_.clear();
  for (const Instruction instruction : all) {
    NodeOf(instruction).own = OfAttributes(instruction, instruction.opcode())
                                  .AddText(instruction.opcode_name())
                                  .Add(normalizer_.Of(instruction.shape()));
    AddDependencies(instruction);
  }
  std::for_each(all.rbegin(), all.rend(), [&](Instruction instruction) {
    Node& node = NodeOf(instruction);
    const Digest whole =
        node.own.Add(node.place).Add(instruction.is_root() ? 1 : 0);
    ForEachEdge(instruction, [&](Instruction dependency, Digest role) {
      NodeOf(dependency).place.Include(role.Add(whole));
    });
  });
  Digest digest = OfAttributes(computation);
  for (const Instruction instruction : all) {
    AddDependencies(instruction);
    digest.Include(NodeOf(instruction).own);
  }
  return digest;
}

template <typename Visitor>
void Fingerprinter::ForEachEdge(Instruction instruction, Visitor visit) {
  uint64_t position = 0;
  for (const Instruction operand : instruction.operands()) {
    visit(operand, Digest().Add(++position));
  }
  for (const Instruction predecessor : instruction.control_predecessors()) {
    visit(predecessor, Digest());
  }
  for (const Attribute attribute : instruction.attributes()) {
    const RawText* raw = attribute.value().As<RawText>();
    for (size_t i = 0; raw != nullptr && i < raw->references.size(); ++i) {
      if (auto* target = std::get_if<Instruction>(&raw->references[i].target)) {
        visit(*target, Digest().AddText(raw->name).Add(i));
      }
    }
  }
}

void Fingerprinter::AddDependencies(Instruction instruction) {
  Digest dependencies;
  ForEachEdge(instruction, [&](Instruction dependency, Digest role) {
    dependencies.Include(role.Add(NodeOf(dependency).own));
  });
  NodeOf(instruction).own.Add(dependencies);
}

}  // namespace

std::string Fingerprint(const Module& module) {
  return Fingerprinter(internal::kFingerprintSameness).OfModule(module).ToHex();
}

std::string Fingerprint(Computation computation) {
  return Fingerprinter(internal::kFingerprintSameness)
      .OfComputation(computation)
      .ToHex();
}

bool IsEquivalent(const Module& a, const Module& b) {
  return Fingerprinter().OfModule(a) == Fingerprinter().OfModule(b);
}

bool IsEquivalent(Computation a, Computation b) {
  return Fingerprinter().OfComputation(a) == Fingerprinter().OfComputation(b);
}

}  // namespace hlo
