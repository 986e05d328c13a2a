#include "hlo/passes/extract.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/base/strings.h"
#include "hlo/editor/editor.h"
#include "hlo/editor/importer.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/text_order.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/ir/semantics.h"
#include "hlo/passes/internal/no_worse.h"
#include "hlo/verifier/verifier.h"

namespace hlo {
namespace internal {
namespace {

using InstructionSet = absl::flat_hash_set<Instruction>;

// An old form has no opcode of its own, but pairs up as today's does.
Opcode NamedOpcode(Instruction instruction) {
  return OpcodeFromName(instruction.opcode_name())
      .value_or(instruction.opcode());
}

// Knows which instructions cannot stand without which others.
class Partners {
 public:
  // Each tuple is read once, however many instructions or tuples share it.
  bool HoldsBuffer(const Shape& shape) {
    if (!shape.is_tuple()) return shape.is_buffer();
    const auto known = holds_buffer_.find(shape.identity());
    if (known != holds_buffer_.end()) return known->second;
    const bool holds = std::ranges::any_of(
        shape.tuple_shapes(),
        [this](const Shape& part) { return HoldsBuffer(part); });
    return holds_buffer_[shape.identity()] = holds;
  }

  // Something later must finish it, or unpin it.
  bool IsUnfinished(Instruction instruction) {
    return DoneOf(NamedOpcode(instruction)) || HoldsBuffer(instruction.shape());
  }

  // Adds to `taken` what the instructions in `level` cannot stand without, and
  // to `level` too.
  void Take(InstructionList& level, InstructionSet& taken) {
    const auto take = [&](Instruction partner) {
      if (taken.insert(partner).second) level.push_back(partner);
    };
    for (size_t next = 0; next < level.size();) {  // It grows.
      const Instruction instruction = level[next++];
      if (AsyncRoleOf(NamedOpcode(instruction)) >= AsyncRole::kUpdate &&
          !instruction.operands().empty()) {
        take(instruction.operands()[0]);
      }
      for (const Instruction operand : instruction.operands()) {
        if (HoldsBuffer(operand.shape())) take(operand);
      }
      if (!IsUnfinished(instruction)) continue;
      for (const Instruction user : instruction.users()) take(user);
    }
  }

  Instruction EndOfChain(Instruction instruction) {
    while (IsUnfinished(instruction) && !instruction.users().empty()) {
      instruction = instruction.users().front();
    }
    return instruction;
  }

 private:
  absl::flat_hash_map<const void*, bool> holds_buffer_;
};

// Breadth first, so that each is taken at its least depth.
InstructionSet TakeOperands(Instruction start, int64_t depth,
                            Partners& partners) {
  InstructionSet taken = {start};
  InstructionList level = {start};
  partners.Take(level, taken);
  for (; depth > 0 && !level.empty(); --depth) {
    for (const Instruction user : std::exchange(level, {})) {
      for (const Instruction operand : user.operands()) {
        if (taken.insert(operand).second) level.push_back(operand);
      }
    }
    partners.Take(level, taken);
  }
  return taken;
}

// Some of what a callee may take or return, an entry may not.
absl::Status CheckStandsAlone(Computation entry) {
  const auto refuse = [](Instruction culprit, std::string_view why) {
    return absl::FailedPreconditionError(
        Cat(Quoted(culprit.name()), why,
            "; extract the instruction that calls its computation"));
  };
  Partners partners;
  for (const Instruction parameter : entry.parameters()) {
    if (partners.HoldsBuffer(parameter.shape())) {
      return refuse(parameter, " holds a buffer, which a module cannot take");
    }
  }
  if (!partners.IsUnfinished(entry.root())) return absl::OkStatus();
  return refuse(entry.root(), " is left for its caller to finish");
}

// Whether it still holds for a module with another entry.
bool DescribesWholeModule(AttributeId id) {
  return id == attr::kIsScheduled || id == attr::kNumPartitions ||
         id == attr::kReplicaCount || id == attr::kFrontendAttributes;
}

}  // namespace

// Builds one module from parts of `source`. The first failure sticks.
class Extractor {
 public:
  Extractor(Computation source, std::string_view name)
      : source_(source),
        module_(NewModule(name)),
        editor_(module_),
        importer_(*Access::Record(source).module, Access::Data(module_)) {}

  absl::StatusOr<Module> TakeComputation() && {
    const Computation placeholder = module_.entry();
    status_.Update(editor_.Rename(placeholder, Cat(source_.name(), ".new")));
    const absl::StatusOr<Computation> copy = importer_.Import(source_);
    if (!copy.ok()) return copy.status();
    status_.Update(editor_.SetEntry(*copy));
    status_.Update(editor_.Erase(placeholder));
    return Finish(/*has_same_entry=*/source_.is_entry());
  }

  absl::StatusOr<Module> TakeInstructions(const InstructionSet& taken,
                                          Instruction root) && {
    const Computation entry = module_.entry();
    status_.Update(editor_.Rename(entry, source_.name()));
    if (const auto* thread = source_.Get(attr::kExecutionThread)) {
      status_.Update(
          editor_.SetAttribute(entry, attr::kExecutionThread, *thread));
    }
    // In the order of the text, which may be a schedule.
    const InstructionList kept = InOrderOfText(taken);
    InstructionSet all = taken;
    for (const Instruction user : kept)
      all.insert(user.operands().begin(), user.operands().end());
    status_.Update(CheckPrintable(InOrderOfText(all), source_.module()));
    if (!status_.ok()) return status_;
    AddParameters(kept, taken);
    for (const Instruction instruction : kept) Copy(instruction);
    if (status_.ok()) status_ = editor_.SetRoot(copies_.at(root));
    return Finish(/*has_same_entry=*/false);
  }

 private:
  // Numbered by first use, so that one instruction's operands keep their order.
  void AddParameters(const InstructionList& kept, const InstructionSet& taken) {
    for (const Instruction user : kept) {
      for (const Instruction operand : user.operands()) {
        if (operand.opcode() == Opcode::kParameter) {
          Copy(operand);
        } else if (!taken.contains(operand)) {
          AddStandIn(operand);
        }
      }
    }
  }

  void AddStandIn(Instruction original) {
    if (copies_.contains(original)) return;
    // Operands that were written in place may share a name.
    const std::string_view name = original.name();
    InstructionOptions options = {.shape = original.shape(),
                                  .name = module_.entry().FindInstruction(name)
                                              ? editor_.UnusedName(name)
                                              : std::string(name)};
    // That of a send or an outfeed describes the data, and not the result.
    const Sharding* sharding = original.Get(attr::kSharding);
    if (sharding != nullptr && !original.shape().is_token()) {
      options.attributes.Set(attr::kSharding, *sharding);
    }
    Record(original, editor_.AddInstruction(module_.entry(), Opcode::kParameter,
                                            {}, options));
  }

  void Copy(Instruction original) {
    if (!status_.ok() || copies_.contains(original)) return;
    InstructionList operands;
    for (const Instruction operand : original.operands()) {
      operands.push_back(copies_.at(operand));
    }
    Record(original, importer_.Import(original, module_.entry(), operands));
  }

  void Record(Instruction original, const absl::StatusOr<Instruction>& copy) {
    status_.Update(copy.status());
    if (copy.ok()) copies_.emplace(original, *copy);
  }

  absl::StatusOr<Module> Finish(bool has_same_entry) {
    const Module& original = source_.module();
    status_.Update(CheckPrintable(module_, original));
    if (!status_.ok()) return status_;
    if (!has_same_entry) {
      status_.Update(CheckStandsAlone(module_.entry()));
      // Written out, because XLA otherwise resets the layouts if the header has
      // any other attribute.
      ProgramShape layout = module_.entry().signature();
      layout.parameter_names.clear();
      status_.Update(editor_.SetModuleAttribute(attr::kEntryComputationLayout,
                                                std::move(layout)));
    }
    for (const Attribute attribute : source_.module().attributes()) {
      if (!has_same_entry && !DescribesWholeModule(attribute.id())) continue;
      status_.Update(
          editor_.SetModuleAttribute(attribute.id(), attribute.value()));
    }
    if (!status_.ok()) return status_;
    status_ = CheckNoWorse(module_, /*strict=*/false,
                           [&] { return Verify(original).ok(); });
    if (!status_.ok()) return status_;
    return std::move(module_);
  }

  Computation source_;
  Module module_;
  Editor editor_;
  Importer importer_;
  absl::flat_hash_map<Instruction, Instruction> copies_;
  absl::Status status_;
};

}  // namespace internal

absl::StatusOr<Module> ExtractInstruction(Instruction instruction,
                                          int64_t depth) {
  if (depth < 0) return absl::InvalidArgumentError("the depth is negative");
  if (instruction.is_erased()) {
    return absl::InvalidArgumentError("the instruction has been erased");
  }
  internal::Partners partners;
  return internal::Extractor(instruction.parent(), instruction.name())
      .TakeInstructions(internal::TakeOperands(instruction, depth, partners),
                        partners.EndOfChain(instruction));
}

absl::StatusOr<Module> ExtractComputation(Computation computation) {
  return internal::Extractor(computation, computation.name()).TakeComputation();
}

}  // namespace hlo
