#include "hlo/passes/extract.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/analysis/equivalence.h"
#include "hlo/base/strings.h"
#include "hlo/editor/internal/checks.h"
#include "hlo/ir/internal/effective_attributes.h"
#include "hlo/ir/module.h"
#include "hlo/ir/semantics.h"
#include "hlo/passes/extract/internal/extractor.h"
#include "hlo/passes/internal/no_worse.h"
#include "hlo/printer/printer.h"

namespace hlo {
namespace internal {
namespace {

// Breadth first, so that each is taken at its least depth.
InstructionSet TakeOperands(Instruction start, int64_t depth,
                            const InstructionSet& inputs, Partners& partners) {
  InstructionSet taken = {start};
  InstructionList level = {start};
  partners.Take(level, taken);
  for (; depth > 0 && !level.empty(); --depth) {
    for (const Instruction user : std::exchange(level, {})) {
      for (const Instruction operand : user.operands()) {
        if (!inputs.contains(operand) && taken.insert(operand).second)
          level.push_back(operand);
      }
    }
    partners.Take(level, taken);
  }
  return taken;
}

// A name that cuts nothing is more likely a slip than a wish.
absl::Status CheckInputs(const Cut& cut, Instruction instruction) {
  InstructionSet read;
  for (const Instruction user : cut.taken)
    read.insert(user.operands().begin(), user.operands().end());
  for (const Instruction input : cut.inputs) {
    if (cut.taken.contains(input)) {
      return Refusal("the cut cannot be at ", Quoted(input.name()), ", which ",
                     Quoted(instruction.name()), " cannot stand without");
    }
    if (!read.contains(input)) {
      return Refusal(Quoted(input.name()), " is not an operand of ",
                     Quoted(instruction.name()),
                     " or of what is taken with it");
    }
  }
  return absl::OkStatus();
}

// What makes the kernel: not the operands, nor the place in the schedule.
std::string KernelOf(Instruction fusion, const std::string& fingerprint) {
  std::string key = Cat(fingerprint, fusion.shape().ToString());
  for (const Attribute attribute : EffectiveAttributes(fusion)) {
    if (CanHoldReferences(attribute.value().kind()) ||
        IsDebugInformation(attribute.id()) ||
        attribute.id() == attr::kStatistics) {
      continue;
    }
    Append(&key, "\n", attribute.name(),
           PrintValue(attribute.value(), {.print_metadata = false}));
  }
  return key;
}

bool IsFusion(Instruction instruction) {
  return CalleeRoleOf(instruction.opcode()) == CalleeRole::kFused;
}

}  // namespace
}  // namespace internal

absl::StatusOr<Module> ExtractInstruction(Instruction instruction,
                                          int64_t depth) {
  return ExtractFrom({}, instruction, depth);
}

absl::StatusOr<Module> ExtractFrom(absl::Span<const Instruction> inputs,
                                   Instruction instruction, int64_t depth) {
  if (depth < 0) return absl::InvalidArgumentError("the depth is negative");
  if (instruction.is_erased()) {
    return absl::InvalidArgumentError("the instruction has been erased");
  }
  HLO_REFUSE_UNLESS(internal::CheckMembers(instruction.parent(), inputs));
  internal::Partners partners;
  const internal::Cut cut = {
      .taken = internal::TakeOperands(instruction, depth,
                                      {inputs.begin(), inputs.end()}, partners),
      .inputs = internal::ListOf(inputs),
      .outputs = {partners.EndOfChain(instruction)}};
  HLO_REFUSE_UNLESS(internal::CheckInputs(cut, instruction));
  return internal::IfNoWorse(internal::CopyAsModule(cut, instruction.name()),
                             instruction.parent().module());
}

absl::StatusOr<Module> ExtractComputation(Computation computation) {
  return internal::IfNoWorse(
      internal::CopyAsModule(computation, computation.name()),
      computation.module());
}

std::vector<DistinctFusion> DistinctFusions(const Module& module) {
  std::vector<DistinctFusion> distinct;
  absl::flat_hash_map<std::string, size_t> places;
  // Many fusions may share a computation.
  absl::flat_hash_map<Computation, std::string> fingerprints;
  for (const Computation computation : module.computations()) {
    if (std::ranges::any_of(computation.callers(), internal::IsFusion))
      continue;
    for (const Instruction instruction : computation.instructions()) {
      const Computation* fused = instruction.Get(attr::kCalls);
      if (!internal::IsFusion(instruction) || fused == nullptr) continue;
      std::string& fingerprint = fingerprints[*fused];
      if (fingerprint.empty()) fingerprint = Fingerprint(*fused);
      const auto [place, is_new] = places.emplace(
          internal::KernelOf(instruction, fingerprint), distinct.size());
      if (is_new) distinct.push_back({instruction});
      ++distinct[place->second].count;
    }
  }
  std::ranges::stable_sort(distinct, std::greater(), &DistinctFusion::count);
  return distinct;
}

}  // namespace hlo
