#include "hlo/ir/internal/graph_index.h"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <mutex>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/types/span.h"
#include "hlo/base/internal/call_once.h"
#include "hlo/base/internal/padded_text.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/references.h"
#include "hlo/ir/module.h"

namespace hlo {
namespace internal {
namespace {

// Held while a stale list is rewritten, which is rare and brief.
constinit std::mutex settling;

// Sorts the live items of `list` to its front, and returns their number.
template <typename Handle>
size_t SortLive(absl::Span<Handle> list, const GraphIndex& index) {
  const auto erased = std::ranges::remove_if(list, &Handle::is_erased);
  std::sort(list.begin(), erased.begin(), [&](Handle a, Handle b) {
    return index.RankOf(a) < index.RankOf(b);
  });
  return list.size() - erased.size();
}

}  // namespace

GraphIndex& GraphIndex::Of(ModuleData& module) {
  CallOnce(module.index_built,
           [&] { module.index = std::make_shared<GraphIndex>(module); });
  return *module.index;
}

GraphIndex& GraphIndex::ForEditing(ModuleData& module) {
  GraphIndex& index = Of(module);
  index.IndexRanks();
  return index;
}

GraphIndex::GraphIndex(ModuleData& module) : module_(module) {
  users_.Reserve(module.instruction_id_limit);
  for (const Computation computation : module.computations) {
    for (const Instruction instruction : computation.instructions()) {
      AddEdges(instruction);
    }
  }
}

void GraphIndex::IndexRanks() {
  CallOnce(ranks_indexed_, [this] {
    for (const Computation computation : module_.computations) {
      AddRanks(computation);
    }
  });
}

void GraphIndex::AddRanks(Computation computation) {
  computation_names_.Add(kWholeModule, computation);
  computation_ranks_.Append(0, computation.id());
  for (const Instruction instruction : computation.instructions()) {
    instruction_ranks_.Append(computation.id(), instruction.id());
  }
}

const NameSets<Instruction>& GraphIndex::Indexed(InstructionNames& names) {
  IndexRanks();
  CallOnce(names.indexing, [&] {
    names.sets.Reserve(module_.instruction_id_limit);
    if (module_.order_is_stale.is_set()) SettleComputations();
    for (const Computation computation : module_.computations) {
      for (const Instruction each : computation.instructions())
        names.sets.Add(names.ScopeOf(each), each);
    }
    names.is_indexed = true;
  });
  return names.sets;
}

void GraphIndex::AddEdges(Instruction instruction) {
  for (const Instruction operand : instruction.operands()) {
    users_.Append(operand.id(), instruction);
  }
  AddAttributeEdges(instruction);
}

void GraphIndex::AddAttributeEdges(Instruction instruction) {
  for (const Instruction predecessor : instruction.control_predecessors()) {
    successors_.Append(predecessor.id(), instruction);
  }
  ForEachReferencedInstruction(instruction, [&](Instruction target) {
    referrers_.Append(target.id(), instruction);
  });
  ForEachCallee(instruction, [&](Computation callee) {
    callers_.Append(callee.id(), instruction);
  });
}

void GraphIndex::RemoveAttributeEdges(Instruction instruction) {
  ForEachReferencedInstruction(instruction, [&](Instruction target) {
    successors_.Remove(target.id(), instruction);
    referrers_.Remove(target.id(), instruction);
  });
  ForEachCallee(instruction, [&](Computation callee) {
    callers_.Remove(callee.id(), instruction);
  });
}

void GraphIndex::AddNames(Instruction instruction) {
  for (InstructionNames* names : {&names_in_module_, &names_in_computations_}) {
    if (names->is_indexed)
      names->sets.Add(names->ScopeOf(instruction), instruction);
  }
}

void GraphIndex::RemoveNames(Instruction instruction) {
  for (InstructionNames* names : {&names_in_module_, &names_in_computations_}) {
    if (names->is_indexed)
      names->sets.Remove(names->ScopeOf(instruction), instruction);
  }
}

absl::Span<const Computation> GraphIndex::ComputationsNamed(
    std::string_view name) {
  IndexRanks();
  return computation_names_.Find(kWholeModule, name);
}

absl::Span<const Instruction> GraphIndex::InstructionsNamed(
    std::string_view name, std::optional<Computation> scope) {
  return scope ? Indexed(names_in_computations_).Find(scope->id(), name)
               : Indexed(names_in_module_).Find(kWholeModule, name);
}

void GraphIndex::Add(Instruction instruction) {
  ComputationRecord& parent = *Access::Record(instruction).parent;
  parent.instructions.PushBack(instruction, module_.arena);
  instruction_ranks_.Append(parent.id, instruction.id());
  AddNames(instruction);
  AddEdges(instruction);
}

void GraphIndex::Add(Computation computation) {
  module_.computations.push_back(computation);
  AddRanks(computation);
  for (const Instruction instruction : computation.instructions()) {
    AddNames(instruction);
    AddEdges(instruction);
  }
}

void GraphIndex::Erase(Instruction instruction) {
  for (const Instruction operand : instruction.operands()) {
    users_.Remove(operand.id(), instruction);
  }
  RemoveAttributeEdges(instruction);
  RemoveNames(instruction);
  InstructionRecord& record = Access::Record(instruction);
  instruction_ranks_.Remove(record.parent->id, record.id);
  record.is_erased = true;
  record.parent->order_is_stale.Set(true);
}

void GraphIndex::Erase(Computation computation) {
  for (const Instruction instruction : computation.instructions()) {
    Erase(instruction);
  }
  computation_names_.Remove(kWholeModule, computation);
  computation_ranks_.Remove(0, computation.id());
  ComputationRecord& record = Access::Record(computation);
  record.is_erased = true;
  // It keeps its list, so that it can still be read.
  record.order_is_stale.Set(false);
  module_.order_is_stale.Set(true);
}

void GraphIndex::MoveBefore(Instruction instruction, Instruction next) {
  ComputationRecord& parent = *Access::Record(instruction).parent;
  instruction_ranks_.Remove(parent.id, instruction.id());
  instruction_ranks_.InsertBefore(parent.id, instruction.id(), next.id());
  parent.order_is_stale.Set(true);
}

void GraphIndex::MoveBefore(Computation computation, Computation next) {
  computation_ranks_.Remove(0, computation.id());
  computation_ranks_.InsertBefore(0, computation.id(), next.id());
  module_.order_is_stale.Set(true);
}

void GraphIndex::Rename(Instruction instruction, PaddedText name) {
  RemoveNames(instruction);
  Access::Record(instruction).SetName(name);
  AddNames(instruction);
}

void GraphIndex::Rename(Computation computation, std::string_view name) {
  computation_names_.Remove(kWholeModule, computation);
  Access::Record(computation).name = name;
  computation_names_.Add(kWholeModule, computation);
}

void GraphIndex::SetAttributes(Instruction instruction,
                               absl::Span<const Attribute> attributes) {
  RemoveAttributeEdges(instruction);
  Access::Record(instruction).SetAttributes(attributes, module_.arena);
  AddAttributeEdges(instruction);
}

void GraphIndex::SetOperands(Instruction user,
                             absl::Span<const Instruction> operands) {
  for (const Instruction old : user.operands()) users_.Remove(old.id(), user);
  operand_places_.erase(user.id());
  Access::Record(user).SetOperands(operands, module_.arena);
  for (const Instruction operand : operands) users_.Insert(operand.id(), user);
}

GraphIndex::OperandPlaces* GraphIndex::PlacesIn(Instruction user) {
  constexpr size_t kMostToScan = 64;
  const absl::Span<const Instruction> operands = user.operands();
  if (operands.size() <= kMostToScan) return nullptr;
  const auto [entry, is_new] = operand_places_.try_emplace(user.id());
  for (size_t i = 0; is_new && i < operands.size(); ++i)
    entry->second[operands[i].id()].insert(i);
  return &entry->second;
}

void GraphIndex::ReplaceOperand(Instruction user, size_t index,
                                Instruction replacement) {
  OperandPlaces* places = PlacesIn(user);
  const Instruction old =
      std::exchange(Access::Record(user).operands()[index], replacement);
  users_.Insert(replacement.id(), user);
  if (places != nullptr) {
    (*places)[old.id()].erase(index);
    (*places)[replacement.id()].insert(index);
  }
  const bool is_still_used = places != nullptr
                                 ? !(*places)[old.id()].empty()
                                 : absl::c_linear_search(user.operands(), old);
  if (!is_still_used) users_.Remove(old.id(), user);
}

void GraphIndex::ReplaceOperands(Instruction user, Instruction old,
                                 Instruction replacement) {
  if (OperandPlaces* places = PlacesIn(user)) {
    const absl::flat_hash_set<size_t> indices = (*places)[old.id()];
    for (const size_t index : indices) ReplaceOperand(user, index, replacement);
    return;
  }
  for (size_t i = 0; i < user.operands().size(); ++i) {
    if (user.operands()[i] == old) ReplaceOperand(user, i, replacement);
  }
}

void GraphIndex::Settle(ComputationRecord& computation) {
  const std::lock_guard lock(settling);
  if (!computation.order_is_stale.is_set()) return;
  computation.instructions.Truncate(
      SortLive(computation.instructions.span(), *this));
  computation.order_is_stale.Set(false);
}

void GraphIndex::SettleComputations() {
  const std::lock_guard lock(settling);
  if (!module_.order_is_stale.is_set()) return;
  std::vector<Computation>& list = module_.computations;
  const auto live =
      static_cast<ptrdiff_t>(SortLive(absl::MakeSpan(list), *this));
  list.erase(list.begin() + live, list.end());
  module_.order_is_stale.Set(false);
}

}  // namespace internal
namespace {

template <typename Handle, typename Rank>
std::optional<Handle> FirstOf(absl::Span<const Handle> handles, Rank rank) {
  if (handles.empty()) return std::nullopt;
  return *std::ranges::min_element(handles, {}, rank);
}

std::optional<Instruction> FirstInstructionNamed(
    internal::ModuleData& module, std::string_view name,
    std::optional<Computation> scope) {
  auto& index = internal::GraphIndex::Of(module);
  return FirstOf(index.InstructionsNamed(name, scope), [&](Instruction found) {
    return std::pair(index.RankOf(found.parent()), index.RankOf(found));
  });
}

}  // namespace

absl::Span<const Instruction> Instruction::users() const {
  return internal::GraphIndex::Of(*record_->parent->module).users(*this);
}

absl::Span<const Instruction> Instruction::control_successors() const {
  return internal::GraphIndex::Of(*record_->parent->module).successors(*this);
}

absl::Span<const Instruction> Computation::callers() const {
  return internal::GraphIndex::Of(*record_->module).callers(*this);
}

absl::Span<const Instruction> Computation::instructions() const {
  if (record_->order_is_stale.is_set())
    record_->module->index->Settle(*record_);
  return record_->instructions.span();
}

absl::Span<const Computation> Module::computations() const {
  if (data_->order_is_stale.is_set()) data_->index->SettleComputations();
  return data_->computations;
}

std::optional<Instruction> Computation::FindInstruction(
    std::string_view name) const {
  return FirstInstructionNamed(*record_->module, name, *this);
}

std::optional<Instruction> Module::FindInstruction(
    std::string_view name) const {
  return FirstInstructionNamed(*data_, name, std::nullopt);
}

std::optional<Computation> Module::FindComputation(
    std::string_view name) const {
  auto& index = internal::GraphIndex::Of(*data_);
  return FirstOf(index.ComputationsNamed(name),
                 [&](Computation found) { return index.RankOf(found); });
}

}  // namespace hlo
