#include "hlo/analysis/diff/diff.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <iterator>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "absl/hash/hash.h"
#include "absl/types/span.h"
#include "hlo/analysis/diff/internal/excerpts.h"
#include "hlo/analysis/diff/internal/fields.h"
#include "hlo/analysis/diff/internal/graph.h"
#include "hlo/analysis/diff/internal/matcher.h"
#include "hlo/analysis/diff/internal/schedule.h"
#include "hlo/analysis/facts/calls.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/entry_layout.h"
#include "hlo/ir/internal/references.h"
#include "hlo/ir/module.h"

namespace hlo {
namespace internal {
namespace {

// A shared callee may face a different computation at each call. Beyond so many
// it is only named, which keeps the time linear.
constexpr int kMaxCounterparts = 8;

template <typename Range>
std::string NameList(const Range& parts) {
  std::string text;
  for (const auto& part : parts) {
    Append(&text, text.empty() ? "%" : ", %", part.name());
  }
  return Cat("(", text, ")");
}

Opcode OpcodeOf(Instruction instruction) { return instruction.opcode(); }
Opcode OpcodeOf(const auto&) { return Opcode::kUnknown; }

// A layout that only repeats a parameter's or the root's is reported with that.
void CompareEntryLayouts(const Module& before, const Module& after,
                         std::vector<FieldChange>& changes) {
  const ProgramShape a = EntryLayoutOf(before);
  const ProgramShape b = EntryLayoutOf(after);
  const auto compare = [&](const std::string& part, const Shape& in_a,
                           Instruction from_a, const Shape& in_b,
                           Instruction from_b) {
    if (in_a == in_b || (in_a == from_a.shape() && in_b == from_b.shape())) {
      return;
    }
    changes.push_back(
        ShapeExcerpts().Of(Cat("entry_computation_layout ", part), in_a, in_b));
  };
  const auto parameters_a = before.entry().parameters();
  const auto parameters_b = after.entry().parameters();
  const size_t count = std::min({a.parameters.size(), b.parameters.size(),
                                 parameters_a.size(), parameters_b.size()});
  for (size_t i = 0; i < count; ++i) {
    compare(Cat("parameter ", i), a.parameters[i], parameters_a[i],
            b.parameters[i], parameters_b[i]);
  }
  compare("result", a.result, before.entry().root(), b.result,
          after.entry().root());
}

bool IsElided(Instruction instruction) {
  const Literal* literal = instruction.Get(attr::kLiteral);
  return literal != nullptr && !literal->is_known();
}

// Counts the constants of `after` that have no value, and that `diff` does not
// list.
int64_t CountUncompared(const Module& after, const ModuleDiff& diff) {
  absl::flat_hash_set<Computation> added;
  absl::flat_hash_set<Instruction> reported;
  for (const ComputationChange& change : diff.computations) {
    if (!change.before) added.insert(*change.after);
    for (const auto& [old, now, fields] : change.instructions) {
      if (now && (!old || !IsElided(*old))) reported.insert(*now);
    }
  }
  int64_t count = 0;
  for (const Computation computation : after.computations()) {
    if (added.contains(computation)) continue;
    count += std::ranges::count_if(
        computation.instructions(),
        [&](Instruction i) { return IsElided(i) && !reported.contains(i); });
  }
  return count;
}

// What Differ knows of one of the modules.
struct DiffSide {
  DiffSide(const Module& module, const DiffOptions& options)
      : module(module),
        graph(module, options),
        counterparts(module.computation_id_limit()),
        is_called(FindCalled(module)) {
    for (const Computation computation : module.computations())
      hashes.insert(graph.hash(computation));
  }

  uint32_t PairOf(Instruction instruction) const {
    return graph.pair(instruction.id());
  }

  bool IsLoose(Computation computation) const {
    return !is_called[computation.id()] && counterparts[computation.id()] == 0;
  }

  const Module& module;
  DiffGraph graph;
  std::optional<Schedule> schedule;  // If both modules have one.
  absl::flat_hash_set<uint64_t> hashes;
  // Both are indexed by computation id.
  std::vector<int> counterparts;
  std::vector<bool> is_called;
};

class Differ {
 public:
  Differ(const Module& before, const Module& after, const DiffOptions& options)
      : options_(options), before_(before, options), after_(after, options) {
    if (!IsScheduled(before) || !IsScheduled(after)) return;
    before_.schedule.emplace(before, before_.graph);
    after_.schedule.emplace(after, after_.graph);
  }

  ModuleDiff Run() && {
    CompareNames(before_.module, after_.module, diff_.header);
    CompareAttributes(before_.module, after_.module, diff_.header);
    CompareEntryLayouts(before_.module, after_.module, diff_.header);
    Enqueue(before_.module.entry(), after_.module.entry(), std::nullopt);
    PairUncalled([](const DiffSide& side, Computation computation) {
      return side.graph.hash(computation);
    });
    PairUncalled([](const DiffSide&, Computation computation) {
      return absl::HashOf(computation.signature());
    });
    for (; !queue_.empty(); queue_.pop_front()) {
      CompareComputations(queue_.front());
    }
    AddUnpaired(before_, after_, &ComputationChange::before);
    AddUnpaired(after_, before_, &ComputationChange::after);
    diff_.uncompared_constants = CountUncompared(after_.module, diff_);
    return std::move(diff_);
  }

 private:
  struct ComputationPair {
    Computation before;
    Computation after;
    std::optional<Instruction> caller;
  };

  // Returns the fields of those attributes of `owner` that `rival`, in the
  // other module, does not have alike.
  template <typename Owner>
  DiffFields OwnFields(DiffGraph& graph, const Owner& owner, DiffGraph& other,
                       const Owner& rival) const {
    absl::flat_hash_set<uint64_t> shared;
    for (const Attribute attribute : other.normalizer().AttributesOf(rival))
      shared.insert(other.Hash(attribute, OpcodeOf(rival)));
    DiffFields fields;
    for (const Attribute attribute : graph.normalizer().AttributesOf(owner)) {
      if (!shared.contains(graph.Hash(attribute, OpcodeOf(owner))))
        AppendAttributeFields(attribute, options_, fields);
    }
    return fields;
  }

  template <typename Owner>
  void CompareAttributes(const Owner& a, const Owner& b,
                         std::vector<FieldChange>& changes) {
    AppendFieldChanges(OwnFields(before_.graph, a, after_.graph, b),
                       OwnFields(after_.graph, b, before_.graph, a), changes);
  }

  template <typename Part>
  void CompareNames(const Part& a, const Part& b,
                    std::vector<FieldChange>& changes) const {
    if (options_.compare_names && a.name() != b.name())
      changes.push_back(
          {std::string(kNameField), Cat("%", a.name()), Cat("%", b.name())});
  }

  // Returns false if the two differ but are not going to be compared.
  bool Enqueue(Computation a, Computation b,
               std::optional<Instruction> caller) {
    int& count_a = before_.counterparts[a.id()];
    int& count_b = after_.counterparts[b.id()];
    const bool is_same = before_.graph.hash(a) == after_.graph.hash(b);
    if (is_same && !options_.compare_names &&
        (!before_.schedule ||
         before_.schedule->hash(a) == after_.schedule->hash(b))) {
      count_a = std::max(count_a, 1);
      count_b = std::max(count_b, 1);
      return true;
    }
    if (enqueued_.contains({a.id(), b.id()})) return true;
    if (std::max(count_a, count_b) >= kMaxCounterparts) return is_same;
    ++count_a;
    ++count_b;
    enqueued_.insert({a.id(), b.id()});
    queue_.push_back({a, b, caller});
    return true;
  }

  // Computations that nothing calls have no place to be matched by.
  void PairUncalled(
      absl::FunctionRef<uint64_t(const DiffSide&, Computation)> key) {
    absl::flat_hash_map<uint64_t, std::deque<Computation>> waiting;
    for (const Computation b : after_.module.computations()) {
      if (after_.IsLoose(b)) waiting[key(after_, b)].push_back(b);
    }
    for (const Computation a : before_.module.computations()) {
      if (!before_.IsLoose(a)) continue;
      const auto found = waiting.find(key(before_, a));
      if (found == waiting.end() || found->second.empty()) continue;
      Enqueue(a, found->second.front(), std::nullopt);
      found->second.pop_front();
    }
  }

  void AddUnpaired(const DiffSide& side, const DiffSide& other,
                   std::optional<Computation> ComputationChange::* member) {
    for (const Computation computation : side.module.computations()) {
      const bool is_known = side.is_called[computation.id()] &&
                            other.hashes.contains(side.graph.hash(computation));
      if (is_known || side.counterparts[computation.id()] > 0) continue;
      diff_.computations.emplace_back().*member = computation;
    }
  }

  void CompareComputations(const ComputationPair& pair) {
    const auto [a, b, caller] = pair;
    MatchInstructions(before_.graph, a, after_.graph, b);
    change_ = {.before = a, .after = b, .caller = caller};
    rerouting_positions_.clear();
    if (before_.schedule && before_.schedule->Orders(a) &&
        after_.schedule->Orders(b)) {
      moves_ = FindMoves(before_.graph, a, after_.graph, b);
    }
    if (!options_.compare_schedule)
      diff_.ignored_moves += std::ssize(std::exchange(moves_, {}));
    CompareNames(a, b, change_.fields);
    CompareAttributes(a, b, change_.fields);
    if (!ArePartners(a.root(), b.root())) {
      change_.fields.push_back(
          {"root", Cat("%", a.root().name()), Cat("%", b.root().name())});
    }
    std::vector<std::optional<Instruction>> partners(a.instructions().size() +
                                                     1);
    for (const Instruction old : a.instructions()) {
      if (before_.PairOf(old) > 0) {
        partners[before_.PairOf(old)] = old;
      } else {
        change_.instructions.push_back({.before = old});
      }
    }
    for (const Instruction now : b.instructions()) {
      if (const std::optional<Instruction> old = partners[after_.PairOf(now)]) {
        CompareInstructions(*old, now);
      } else {
        change_.instructions.push_back({.after = now});
      }
    }
    if (before_.graph.hash(a) == after_.graph.hash(b))
      KeepOnlyMovesAndNames(change_);
    if (!change_.fields.empty() || !change_.instructions.empty()) {
      diff_.computations.push_back(std::move(change_));
    }
  }

  bool ArePartners(Instruction a, Instruction b) const {
    return before_.PairOf(a) > 0 && before_.PairOf(a) == after_.PairOf(b);
  }

  void CompareInstructions(Instruction a, Instruction b) {
    std::vector<FieldChange> changes;
    if (before_.graph.label(a.id(), Likeness::kEverything) !=
        after_.graph.label(b.id(), Likeness::kEverything)) {
      CompareContents(a, b, changes);
      CompareCallees(a, b, changes);
    } else if (before_.schedule || options_.compare_names) {
      CompareCallees(a, b, changes);
    }
    CompareNames(a, b, changes);
    CompareOperands(a, b, changes);
    CompareOtherInputs(a, b, changes);
    if (auto move = moves_.extract(b))
      changes.push_back(std::move(move.mapped()));
    if (changes.empty()) return;
    change_.instructions.push_back({a, b, std::move(changes)});
  }

  void CompareContents(Instruction a, Instruction b,
                       std::vector<FieldChange>& changes) {
    if (a.opcode_name() != b.opcode_name()) {
      changes.push_back({"opcode", Cat(a.opcode_name()), Cat(b.opcode_name())});
    }
    if (before_.graph.label(a.id(), Likeness::kShape) !=
        after_.graph.label(b.id(), Likeness::kShape)) {
      changes.push_back(shapes_.Of("shape", a.shape(), b.shape()));
    }
    CompareAttributes(a, b, changes);
    if (!options_.compare_metadata) return;
    AppendFieldChanges(MetadataFields(a), MetadataFields(b), changes);
    if (before_.graph.StackHash(a) != after_.graph.StackHash(b)) {
      changes.push_back(StackExcerpt(a, b));
    }
  }

  void CompareCallees(Instruction a, Instruction b,
                      std::vector<FieldChange>& changes) {
    const std::vector<Computation> old =
        before_.graph.ReferencesOf(a).computations;
    const std::vector<Computation> now =
        after_.graph.ReferencesOf(b).computations;
    bool compared = old.size() == now.size();
    for (size_t i = 0; old.size() == now.size() && i < old.size(); ++i) {
      if (!Enqueue(old[i], now[i], b)) compared = false;
    }
    if (!compared) changes.push_back({"callees", NameList(old), NameList(now)});
  }

  void CompareOperands(Instruction a, Instruction b,
                       std::vector<FieldChange>& changes) {
    const absl::Span<const Instruction> old = a.operands();
    const absl::Span<const Instruction> now = b.operands();
    if (old.size() != now.size()) {
      changes.push_back({"operands", NameList(old), NameList(now)});
      return;
    }
    for (size_t i = 0; i < old.size(); ++i) {
      if (ArePartners(old[i], now[i])) continue;
      if (before_.PairOf(old[i]) == 0 || after_.PairOf(now[i]) == 0) {
        AddRerouting(old[i], now[i], b);
      } else {
        changes.push_back({Cat("operand ", i), Cat("%", old[i].name()),
                           Cat("%", now[i].name())});
      }
    }
  }

  void AddRerouting(Instruction from, Instruction to, Instruction user) {
    const auto [position, is_new] = rerouting_positions_.try_emplace(
        std::pair(from.id(), to.id()), change_.reroutings.size());
    if (is_new) change_.reroutings.push_back({from, to, {}});
    std::vector<Instruction>& users =
        change_.reroutings[position->second].users;
    if (users.empty() || users.back() != user) users.push_back(user);
  }

  // Compares control predecessors, in any order, and the instructions named in
  // raw text.
  void CompareOtherInputs(Instruction a, Instruction b,
                          std::vector<FieldChange>& changes) const {
    const auto inputs_of = [](const DiffGraph& graph, Instruction user) {
      std::vector<std::pair<size_t, uint32_t>> inputs;
      const size_t operand_count = user.operands().size();
      for (const auto edge : graph.inputs(user.id()).subspan(operand_count)) {
        const bool is_control = edge.slot == DiffGraph::kControlSlot;
        inputs.emplace_back(is_control ? 0 : edge.slot - operand_count + 1,
                            graph.pair(edge.node));
      }
      std::ranges::sort(inputs);
      return inputs;
    };
    const auto old = inputs_of(before_.graph, a);
    const auto is_unmatched = [](auto input) { return input.second == 0; };
    if (old == inputs_of(after_.graph, b) &&
        std::ranges::none_of(old, is_unmatched)) {
      return;
    }
    const auto names_of = [](Instruction user) {
      std::vector<Instruction> inputs;
      ForEachReferencedInstruction(user,
                                   [&](Instruction i) { inputs.push_back(i); });
      return NameList(inputs);
    };
    changes.push_back({"predecessors", names_of(a), names_of(b)});
  }

  DiffOptions options_;
  DiffSide before_;
  DiffSide after_;
  std::deque<ComputationPair> queue_;
  absl::flat_hash_set<std::pair<uint32_t, uint32_t>> enqueued_;
  ShapeExcerpts shapes_;
  ModuleDiff diff_;

  // These are for the pair of computations that is being compared.
  ComputationChange change_;
  Moves moves_;
  absl::flat_hash_map<std::pair<uint32_t, uint32_t>, size_t>
      rerouting_positions_;
};

}  // namespace
}  // namespace internal

ModuleDiff Diff(const Module& before, const Module& after,
                const DiffOptions& options) {
  return internal::Differ(before, after, options).Run();
}

}  // namespace hlo
