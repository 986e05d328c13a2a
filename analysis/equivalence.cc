// Users store fingerprints, so nothing that is hashed here may change. That is
// why it hashes spellings, and never the numbers of enumerators.

#include "hlo/analysis/equivalence.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/numeric/int128.h"
#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/effective_attributes.h"
#include "hlo/ir/internal/entry_layout.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/module.h"
#include "hlo/ir/semantics.h"
#include "hlo/printer/printer.h"

namespace hlo {
namespace {

// Abseil's hashes differ from one process to the next.
class Digest {
 public:
  Digest& Add(absl::uint128 word) {
    constexpr absl::uint128 kOdd =
        absl::MakeUint128(0x9e3779b97f4a7c15, 0xf39cc0605cedc835);
    state_ ^= word;
    for (int round = 0; round < 2; ++round) {
      state_ = state_ * kOdd + 1;
      state_ ^= state_ >> 64;
    }
    return *this;
  }

  Digest& Add(Digest other) { return Add(other.state_); }

  Digest& AddText(std::string_view text) {
    Add(text.size());
    for (size_t start = 0; start < text.size(); start += 8) {
      uint64_t word = 0;
      for (const char c : text.substr(start, 8)) {
        word = word << 8 | static_cast<uint8_t>(c);
      }
      Add(word);
    }
    return *this;
  }

  // The order in which these are included makes no difference.
  void Include(Digest member) { state_ += Digest().Add(member).state_; }

  std::string ToHex() const {
    return absl::StrCat(
        absl::Hex(absl::Uint128High64(state_), absl::kZeroPad16),
        absl::Hex(absl::Uint128Low64(state_), absl::kZeroPad16));
  }

 private:
  absl::uint128 state_ = 0;
};

Digest LiteralDigest(const Literal& literal) {
  Digest digest;
  digest.Add(literal.is_known() ? 1 : 0);
  digest.AddText({reinterpret_cast<const char*>(literal.bytes().data()),
                  literal.bytes().size()});
  for (const int64_t index : literal.sparse_indices()) digest.Add(index);
  for (const Literal& element : literal.tuple_elements()) {
    digest.Add(LiteralDigest(element));
  }
  return digest;
}

class Fingerprinter {
 public:
  Digest OfModule(const Module& module);
  Digest OfComputation(Computation computation);

 private:
  struct Node {
    Digest own;    // It and all that it depends on.
    Digest place;  // All that depends on it.
  };

  Digest OfBody(Computation computation);
  Digest OfAttributes(absl::Span<const Attribute> attributes);
  Digest OfAttribute(Attribute attribute);
  Digest OfValue(const AttributeValue& value);
  Digest OfRawText(const RawText& raw);
  Digest OfShape(const Shape& shape);
  // Calls `visit(dependency, role)`. Control predecessors all have one role.
  template <typename Visitor>
  void ForEachEdge(Instruction instruction, Visitor visit);
  void AddDependencies(Instruction instruction);
  Node& NodeOf(Instruction instruction) { return nodes_[instruction.id()]; }

  absl::flat_hash_map<uint32_t, Node> nodes_;  // Of one computation.
  absl::flat_hash_map<uint32_t, Digest> computations_;
  absl::flat_hash_map<const void*, Digest> shapes_and_values_;
};

Digest Fingerprinter::OfModule(const Module& module) {
  // A header that lacks the entry's layout means the one that would be printed.
  std::vector<Attribute> header;
  for (const Attribute attribute : internal::EffectiveAttributes(
           module.attributes(), internal::ModuleSchema())) {
    if (!attribute.value().As<ProgramShape>()) header.push_back(attribute);
  }
  Digest digest = OfAttributes(header);
  const ProgramShape layout = internal::EntryLayoutOf(module);
  for (const Shape& shape : layout.parameters) digest.Add(OfShape(shape));
  digest.Add(OfShape(layout.result)).Add(OfComputation(module.entry()));

  std::vector<bool> is_called(module.computation_id_limit());
  for (const Computation computation : module.computations()) {
    for (const Computation callee : computation.callees()) {
      is_called[callee.id()] = true;
    }
  }
  for (const Computation computation : module.computations()) {
    if (is_called[computation.id()] || computation.is_entry()) continue;
    digest.Include(OfComputation(computation));
  }
  return digest;
}

Digest Fingerprinter::OfComputation(Computation computation) {
  // The flag says that its callees have been dealt with.
  std::vector<std::pair<Computation, bool>> stack = {{computation, false}};
  while (!stack.empty()) {
    const auto [next, is_ready] = stack.back();
    stack.pop_back();
    if (computations_.contains(next.id())) continue;
    if (is_ready) {
      computations_.emplace(next.id(), OfBody(next));
      continue;
    }
    stack.emplace_back(next, true);
    for (const Computation callee : next.callees()) {
      stack.emplace_back(callee, false);
    }
  }
  return computations_[computation.id()];
}

// The first sweep finds what each instruction computes. The second, backwards,
// tells equal ones apart by their users, and the third passes that on to what
// the root does not reach. None depends on the order of the text.
Digest Fingerprinter::OfBody(Computation computation) {
  const absl::Span<const Instruction> all = computation.instructions();
  nodes_.clear();
  for (const Instruction instruction : all) {
    NodeOf(instruction).own =
        OfAttributes(internal::EffectiveAttributes(instruction))
            .AddText(instruction.opcode_name())
            .Add(OfShape(instruction.shape()));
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
  Digest digest = OfAttributes(internal::EffectiveAttributes(
      computation.attributes(), internal::ComputationSchema()));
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

Digest Fingerprinter::OfAttributes(absl::Span<const Attribute> attributes) {
  Digest digest;
  for (const Attribute attribute : attributes) {
    const AttributeId id = attribute.id();
    if (!IsDebugInformation(id) && id != attr::kControlPredecessors) {
      digest.Include(OfAttribute(attribute));
    }
  }
  return digest;
}

Digest Fingerprinter::OfAttribute(Attribute attribute) {
  const auto [entry, is_new] =
      shapes_and_values_.try_emplace(&internal::Access::Record(attribute));
  if (is_new)
    entry->second = OfValue(attribute.value()).AddText(attribute.name());
  return entry->second;
}

Digest Fingerprinter::OfValue(const AttributeValue& value) {
  Digest digest;
  if (const auto* raw = value.As<RawText>()) return OfRawText(*raw);
  if (const auto* callee = value.As<Computation>()) {
    return computations_[callee->id()];
  }
  if (const auto* callees = value.As<ComputationList>()) {
    for (const Computation c : *callees) digest.Add(computations_[c.id()]);
    return digest;
  }
  if (const Sharding* common = internal::CommonSharding(value))
    return OfValue(*common);
  if (const auto* literal = value.As<Literal>()) {
    return LiteralDigest(*literal).AddText(
        literal->shape().ToStringWithoutLayout());
  }
  return digest.AddText(PrintValue(value, {.print_metadata = false}));
}

Digest Fingerprinter::OfRawText(const RawText& raw) {
  const std::string_view text = raw.text;
  Digest digest;
  size_t done = 0;
  for (const auto& [offset, size, target] : raw.references) {
    std::string_view before = text.substr(done, offset - done);
    if (before.ends_with('%')) before.remove_suffix(1);
    digest.AddText(before);
    if (const auto* callee = std::get_if<Computation>(&target)) {
      digest.Add(computations_[callee->id()]);
    }
    done = offset + size;
  }
  return digest.AddText(text.substr(done));
}

Digest Fingerprinter::OfShape(const Shape& shape) {
  const auto [entry, is_new] = shapes_and_values_.try_emplace(shape.identity());
  if (is_new) entry->second.AddText(shape.ToString());
  return entry->second;
}

}  // namespace

std::string Fingerprint(const Module& module) {
  return Fingerprinter().OfModule(module).ToHex();
}

std::string Fingerprint(Computation computation) {
  return Fingerprinter().OfComputation(computation).ToHex();
}

bool IsEquivalent(const Module& a, const Module& b) {
  return Fingerprint(a) == Fingerprint(b);
}

bool IsEquivalent(Computation a, Computation b) {
  return Fingerprint(a) == Fingerprint(b);
}

}  // namespace hlo
