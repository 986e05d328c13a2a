// What the records of a module do not hold: edges in reverse, names and ranks.

#ifndef HLO_IR_INTERNAL_GRAPH_INDEX_H_
#define HLO_IR_INTERNAL_GRAPH_INDEX_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/base/call_once.h"
#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/types/span.h"
#include "hlo/base/internal/padded_text.h"
#include "hlo/ir/internal/handle_sets.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/ranked_lists.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

// Reading is thread-safe. The functions that change a module check nothing, and
// keep its lists and this index in step.
class GraphIndex {
 public:
  // Builds it on the first call.
  static GraphIndex& Of(ModuleData& module);
  // The same, ready for the functions that change the module.
  static GraphIndex& ForEditing(ModuleData& module);

  explicit GraphIndex(ModuleData& module);

  absl::Span<const Instruction> users(Instruction instruction) const {
    return users_[instruction.id()];
  }
  absl::Span<const Instruction> successors(Instruction instruction) const {
    return successors_[instruction.id()];
  }
  // Control successors, and instructions that name it in raw text.
  absl::Span<const Instruction> referrers(Instruction instruction) const {
    return referrers_[instruction.id()];
  }
  absl::Span<const Instruction> callers(Computation computation) const {
    return callers_[computation.id()];
  }

  // Those with a name, in the module or in one computation.
  absl::Span<const Computation> ComputationsNamed(std::string_view name);
  absl::Span<const Instruction> InstructionsNamed(
      std::string_view name, std::optional<Computation> scope = std::nullopt);

  // Greater for what comes later in its list. It needs a lookup by name or
  // ForEditing() first.
  uint64_t RankOf(Instruction instruction) const {
    return instruction_ranks_.RankOf(instruction.id());
  }
  uint64_t RankOf(Computation computation) const {
    return computation_ranks_.RankOf(computation.id());
  }

  // Each appends a finished record to its list.
  void Add(Instruction instruction);
  void Add(Computation computation);
  void Erase(Instruction instruction);
  void Erase(Computation computation);
  void MoveBefore(Instruction instruction, Instruction next);
  void MoveBefore(Computation computation, Computation next);
  // `name` must last as long as the module.
  void Rename(Instruction instruction, PaddedText name);
  void Rename(Computation computation, std::string_view name);
  void SetAttributes(Instruction instruction,
                     absl::Span<const Attribute> attributes);
  void SetOperands(Instruction user, absl::Span<const Instruction> operands);
  // Time depends on the operands that change, however many the user has.
  void ReplaceOperand(Instruction user, size_t index, Instruction replacement);
  void ReplaceOperands(Instruction user, Instruction old,
                       Instruction replacement);

  // Erasing and moving only mark a list as stale, so that they take constant
  // time. These bring it up to date.
  void Settle(ComputationRecord& computation);
  void SettleComputations();

 private:
  static constexpr uint32_t kWholeModule = ~uint32_t{0};

  struct InstructionNames {
    uint32_t ScopeOf(Instruction instruction) const {
      return is_scoped ? instruction.parent().id() : kWholeModule;
    }

    const bool is_scoped;
    absl::once_flag indexing;
    bool is_indexed = false;  // Only edits, which have no rival, read this.
    NameSets<Instruction> sets;
  };

  // By operand id, the indices at which a user has it.
  using OperandPlaces =
      absl::flat_hash_map<uint32_t, absl::flat_hash_set<size_t>>;

  // Null for a user that is narrow enough to scan.
  OperandPlaces* PlacesIn(Instruction user);
  void AddEdges(Instruction instruction);
  void AddAttributeEdges(Instruction instruction);
  void RemoveAttributeEdges(Instruction instruction);
  // Many readers want users alone, and many edits look up no name. So ranks and
  // each kind of name are indexed when they are first needed.
  void IndexRanks();
  void AddRanks(Computation computation);
  const NameSets<Instruction>& Indexed(InstructionNames& names);
  void AddNames(Instruction instruction);
  void RemoveNames(Instruction instruction);

  ModuleData& module_;
  HandleSets<Instruction> users_;
  HandleSets<Instruction> successors_;
  HandleSets<Instruction> referrers_;
  HandleSets<Instruction> callers_;
  absl::flat_hash_map<uint32_t, OperandPlaces> operand_places_;  // By user id.

  InstructionNames names_in_module_{.is_scoped = false};
  InstructionNames names_in_computations_{.is_scoped = true};
  // With the ranks, since there are few.
  absl::once_flag ranks_indexed_;
  NameSets<Computation> computation_names_;
  RankedLists instruction_ranks_;
  RankedLists computation_ranks_;
};

}  // namespace hlo::internal

#endif  // HLO_IR_INTERNAL_GRAPH_INDEX_H_
