#include "hlo/verifier/internal/callee_checker.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>

#include "absl/container/flat_hash_set.h"
#include "hlo/base/strings.h"
#include "hlo/builder/builder.h"
#include "hlo/ir/semantics.h"

namespace hlo::internal {
namespace {

// Sends and receives can be started together.
bool FitsInTransferGroup(Instruction instruction) {
  constexpr Opcode kOpcodes[] = {Opcode::kBitcast, Opcode::kParameter,
                                 Opcode::kRecv, Opcode::kSend, Opcode::kTuple};
  return std::ranges::count(kOpcodes, instruction.opcode()) > 0;
}

template <typename... Values>
Fault BadBody(Instruction other, std::string_view text,
              const Values&... values) {
  return WithNoteAt(other, FaultAt(DiagnosticCode::kMalformedCallee,
                                   Part::Of(attr::kCalls), text, values...));
}

}  // namespace

CalleeChecker::CalleeChecker(const Module& module)
    : module_(module),
      has_threads_(std::ranges::any_of(
          module.computations(),
          [](Computation c) { return !Access::Record(c).attributes.empty(); })),
      is_all_used_(module.computation_id_limit()),
      fusion_of_(module.computation_id_limit()) {}

Finding CalleeChecker::CheckFusion(Instruction fusion) {
  const Computation fused = *fusion.Get(attr::kCalls);
  const ComputationRecord& record = Access::Record(fused);
  if (record.module->entry == &record) {
    return FaultAt(DiagnosticCode::kMalformedCallee, Part::Of(attr::kCalls),
                   "the entry computation cannot be fused");
  }
  if (InstructionRecord* first = fusion_of_[record.id]) {
    return BadBody(
        Access::Handle(first),
        "{} belongs to the fusion {}; each needs its own computation", fused,
        Access::Handle(first));
  }
  fusion_of_[record.id] = &Access::Record(fusion);
  return is_all_used_[record.id] ? std::nullopt : CheckUsers(fused);
}

Finding CalleeChecker::CheckUsers(Computation fused) {
  absl::flat_hash_set<Instruction> used;
  for (const Instruction user : fused.instructions()) {
    for (const Instruction operand : user.operands()) {
      if (operand.is_root()) {
        return BadBody(user, "{} uses {}, which is the root of the fused {}",
                       user, operand, fused);
      }
      used.insert(operand);
    }
  }
  for (const Instruction instruction : fused.instructions()) {
    if (!instruction.is_root() && !used.contains(instruction) &&
        !MayGoUnused(instruction)) {
      return BadBody(instruction, "nothing uses {} in the fused {}",
                     instruction, fused);
    }
  }
  return std::nullopt;
}

// Its callees do not count. Nor does a channel among the partitions of one
// program, or that of a ragged-all-to-all.
bool CalleeChecker::MayGoUnused(Instruction instruction) const {
  if (!IsCollective(instruction.opcode()) ||
      InfoOf(instruction.opcode()).Has(kSideEffect)) {
    return HasOwnSideEffect(instruction);
  }
  const bool* is_constrained = instruction.Get(attr::kConstrainLayout);
  const int64_t* partitions = module_.Get(attr::kNumPartitions);
  return (is_constrained != nullptr && *is_constrained) ||
         (instruction.Has(attr::kChannelId) &&
          (partitions == nullptr || *partitions <= 1) &&
          instruction.opcode() != Opcode::kRaggedAllToAll);
}

Finding CalleeChecker::CheckAsyncStart(Instruction start) {
  const Computation wrapped = *start.Get(attr::kCalls);
  if (HasFrontendAttribute(start, "_collectives_group") ||
      std::ranges::all_of(wrapped.instructions(), FitsInTransferGroup)) {
    return std::nullopt;
  }
  for (const Instruction instruction : wrapped.instructions()) {
    if (instruction.opcode() == Opcode::kParameter ||
        instruction.opcode() == Opcode::kGetTupleElement ||
        instruction.is_root()) {
      continue;
    }
    if (*start.Get(attr::kAsyncExecutionThread) != kMainThread) {
      return AsWarning(FaultAt(DiagnosticCode::kNewSyntax,
                               Part::Of(attr::kCalls),
                               "until August 2026, an async computation holds "
                               "only parameters and its root, on any thread"));
    }
    return BadBody(
        instruction,
        "an async computation holds only parameters and its root, but "
        "{} also has {}",
        wrapped, instruction);
  }
  return std::nullopt;
}

Finding CalleeChecker::CheckThreads(Instruction caller) {
  if (!has_threads_) return std::nullopt;
  const Computation parent = caller.parent();
  for (const Computation callee : caller.callees()) {
    if (callee.execution_thread() == parent.execution_thread() ||
        IsUnderAsync(callee)) {
      continue;
    }
    return FaultAt(DiagnosticCode::kExecutionThread, Part::OpcodeWord(),
                   "this {} runs on the thread {}, but its callee {} on {}",
                   caller.opcode(), Quoted(parent.execution_thread()), callee,
                   Quoted(callee.execution_thread()));
  }
  return std::nullopt;
}

// One that several async-starts reach is on the thread of only the last.
bool CalleeChecker::IsUnderAsync(Computation computation) {
  if (async_starts_.empty())
    async_starts_ = EnclosingAsyncStarts(module_.computations());
  return async_starts_[computation.id()] != nullptr;
}

}  // namespace hlo::internal
