#include "hlo/passes/extract/internal/extractor.h"

#include <string>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/editor/editor.h"
#include "hlo/editor/importer.h"
#include "hlo/editor/internal/checks.h"
#include "hlo/editor/internal/edits.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/text_order.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/passes/internal/no_worse.h"

namespace hlo::internal {
namespace {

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

// Returns whether a header attribute still holds for a module with another
// entry.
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

  absl::StatusOr<Module> TakeInstructions(const Cut& cut) && {
    const InstructionSet& taken = cut.taken;
    const Computation entry = module_.entry();
    status_.Update(editor_.Rename(entry, source_.name()));
    if (const auto* thread = source_.Get(attr::kExecutionThread)) {
      status_.Update(
          editor_.SetAttribute(entry, attr::kExecutionThread, *thread));
    }
    // The copies keep the order of the text, which may be a schedule.
    const InstructionList kept = InOrderOfText(taken);
    InstructionSet all = taken;
    for (const Instruction user : kept)
      all.insert(user.operands().begin(), user.operands().end());
    status_.Update(CheckPrintable(InOrderOfText(all), source_.module()));
    if (!status_.ok()) return status_;
    for (const Instruction input : cut.inputs) AddInput(input);
    AddParameters(kept, taken);
    for (const Instruction instruction : kept) Copy(instruction);
    if (status_.ok()) status_ = SetResult(cut.outputs);
    return Finish(/*has_same_entry=*/false);
  }

 private:
  // Parameters are numbered by first use, so that one instruction's operands
  // keep their order.
  void AddParameters(const InstructionList& kept, const InstructionSet& taken) {
    for (const Instruction user : kept) {
      for (const Instruction operand : user.operands()) {
        if (operand.opcode() == Opcode::kParameter || !taken.contains(operand))
          AddInput(operand);
      }
    }
  }

  absl::Status SetResult(const InstructionList& outputs) {
    const InstructionList copies = CopiesOf(outputs);
    if (copies.size() == 1) return editor_.SetRoot(copies[0]);
    const absl::StatusOr<Instruction> tuple =
        AddInstruction(module_.entry(), Opcode::kTuple, copies, {});
    return tuple.ok() ? editor_.SetRoot(*tuple) : tuple.status();
  }

  InstructionList CopiesOf(absl::Span<const Instruction> originals) const {
    InstructionList copies;
    for (const Instruction original : originals)
      copies.push_back(copies_.at(original));
    return copies;
  }

  void AddInput(Instruction original) {
    if (original.opcode() == Opcode::kParameter) return Copy(original);
    if (copies_.contains(original)) return;
    // Operands that were written in place may share a name.
    const std::string_view name = original.name();
    InstructionOptions options = {.shape = original.shape(),
                                  .name = module_.entry().FindInstruction(name)
                                              ? editor_.UnusedName(name)
                                              : std::string(name)};
    // The sharding of a send or an outfeed describes the data, and not the
    // result.
    const Sharding* sharding = original.Get(attr::kSharding);
    if (sharding != nullptr && !original.shape().is_token()) {
      options.attributes.Set(attr::kSharding, *sharding);
    }
    Record(original,
           AddInstruction(module_.entry(), Opcode::kParameter, {}, options));
  }

  void Copy(Instruction original) {
    if (!status_.ok() || copies_.contains(original)) return;
    Record(original, importer_.Import(original, module_.entry(),
                                      CopiesOf(original.operands())));
  }

  void Record(Instruction original, const absl::StatusOr<Instruction>& copy) {
    status_.Update(copy.status());
    if (copy.ok()) copies_.emplace(original, *copy);
  }

  absl::StatusOr<Module> Finish(bool has_same_entry) {
    status_.Update(CheckPrintable(module_, source_.module()));
    if (!status_.ok()) return status_;
    Access::Data(module_).name = NameThatReadsBack(module_, module_.name());
    if (!has_same_entry) {
      status_.Update(CheckStandsAlone(module_.entry()));
      status_.Update(WriteEntryLayout(module_));
    }
    for (const Attribute attribute : source_.module().attributes()) {
      if (!has_same_entry && !DescribesWholeModule(attribute.id())) continue;
      status_.Update(
          editor_.SetModuleAttribute(attribute.id(), attribute.value()));
    }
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

absl::Status WriteEntryLayout(Module& module) {
  ProgramShape layout = module.entry().signature();
  layout.parameter_names.clear();
  return SetAttribute(Access::Data(module), attr::kEntryComputationLayout,
                      std::move(layout));
}

absl::StatusOr<Module> CopyAsModule(Computation computation,
                                    std::string_view name) {
  return Extractor(computation, name).TakeComputation();
}

absl::StatusOr<Module> CopyAsModule(const Cut& cut, std::string_view name) {
  return Extractor(cut.outputs[0].parent(), name).TakeInstructions(cut);
}

}  // namespace hlo::internal
