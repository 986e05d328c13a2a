#include "hlo/passes/upgrade.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"
#include "hlo/editor/editor.h"
#include "hlo/infer/infer.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/metadata_fields.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/module.h"
#include "hlo/passes/internal/no_worse.h"
#include "hlo/passes/upgrade/internal/rewriter.h"
#include "hlo/verifier/verifier.h"

namespace hlo {
namespace internal {
namespace {

// An async computation may hold no helpers, so what XLA still takes there
// stays.
bool MustStayAlone(Instruction instruction) {
  const auto callers = instruction.parent().callers();
  if (callers.empty() || !IsAsync(callers[0].opcode())) return false;
  std::vector<Shape> shapes;
  for (const Instruction operand : instruction.operands())
    shapes.push_back(operand.shape());
  return InferShape(instruction.opcode(), shapes,
                    Attributes(instruction.attributes()), instruction.shape())
      .ok();
}

class Upgrader {
 public:
  explicit Upgrader(Module& module)
      : module_(module), editor_(module), rewriter_(module) {}

  Diagnostics Run() && {
    if (const absl::Status size = CheckPrintable(module_, module_);
        !size.ok()) {
      Refuse(module_, ToStd(size.message()));
      return std::move(diagnostics_);
    }
    const bool was_valid = Verify(module_).ok();
    CheckAttributes(module_);
    // Copies, since rewrites add to both lists.
    for (const Computation computation : ComputationList(
             module_.computations().begin(), module_.computations().end())) {
      CheckAttributes(computation);
      for (const Instruction instruction :
           InstructionList(computation.instructions().begin(),
                           computation.instructions().end())) {
        const absl::Status status = Upgrade(instruction);
        if (!status.ok()) Refuse(instruction, ToStd(status.message()));
      }
    }
    if (diagnostics_.ok()) {
      const absl::Status status =
          CheckNoWorse(module_, /*strict=*/true, [&] { return was_valid; });
      if (!status.ok()) Refuse(module_, ToStd(status.message()));
    }
    return std::move(diagnostics_);
  }

 private:
  static constexpr size_t kMaxErrors = 20;

  template <typename Part>
  void Refuse(const Part& part, std::string_view reason) {
    if (diagnostics_.error_count() > kMaxErrors) return;
    const bool is_last = diagnostics_.error_count() == kMaxErrors;
    Diagnostic refusal = {
        .code = is_last ? DiagnosticCode::kTooManyErrors
                        : DiagnosticCode::kCannotUpgrade,
        .source = module_.source(),
        .range = part.source_range(),
        .message = is_last ? "more cannot be upgraded from here on"
                           : Cat("cannot upgrade ", Quoted(part.name()), ": ",
                                 reason)};
    if constexpr (std::is_same_v<Part, Instruction>) {
      refusal.computation = part.parent().name();
      refusal.instruction = part.name();
    } else if constexpr (std::is_same_v<Part, Computation>) {
      refusal.computation = part.name();
    }
    diagnostics_.Add(std::move(refusal));
  }

  template <typename Part>
  void CheckAttributes(const Part& part) {
    if (const auto obstacle = FindObstacle(part.attributes())) {
      Refuse(part, *obstacle);
    }
  }

  absl::Status Upgrade(Instruction instruction) {
    absl::Status status = DropHarmlessAttributes(instruction);
    status.Update(DropUnknownMetadata(instruction));
    status.Update(ListGroupsOfOne(instruction));
    if (const auto obstacle = FindObstacle(instruction)) {
      return absl::InvalidArgumentError(*obstacle);
    }
    const Rewrite rewrite = FindRewrite(instruction);
    if (!status.ok() || rewrite == nullptr) return status;
    if (MustStayAlone(instruction)) return status;
    return rewriter_.Run(instruction, rewrite);
  }

  absl::Status DropHarmlessAttributes(Instruction instruction) {
    std::vector<std::string_view> names;
    for (const Attribute attribute : instruction.attributes()) {
      if (IsHarmlessToDrop(instruction.opcode(), attribute)) {
        names.push_back(attribute.name());
      }
    }
    absl::Status status;
    for (const std::string_view name : names) {
      status.Update(editor_.RemoveAttribute(instruction, name));
    }
    return status;
  }

  // Metadata never changes what is computed.
  absl::Status DropUnknownMetadata(Instruction instruction) {
    const MetadataEntry* unknown = FindEntry(
        Access::Record(instruction).metadata(), MetadataField::kUnknown);
    if (unknown == nullptr) return absl::OkStatus();
    if (!std::exchange(has_dropped_metadata_, true)) {
      diagnostics_.Add(
          {.code = DiagnosticCode::kUnknownField,
           .severity = Severity::kWarning,
           .source = module_.source(),
           .range = instruction.source_range(),
           .message = Cat("dropped ", Quoted(unknown->text()),
                          " and all other metadata that XLA does not know"),
           .drops_text = true});
    }
    Metadata metadata = instruction.metadata();
    metadata.unknown_fields.clear();
    return editor_.SetMetadata(instruction, metadata);
  }

  // Only newer XLA can write them as a mesh.
  absl::Status ListGroupsOfOne(Instruction instruction) {
    const ReplicaGroups* groups = instruction.Get(attr::kReplicaGroups);
    if (groups == nullptr || groups->form != ReplicaGroups::Form::kMesh ||
        groups->group_size() != 1) {
      return absl::OkStatus();
    }
    // Beyond this, a list would be out of all proportion to the text.
    constexpr int64_t kMostListed = 1024;
    const int64_t count = groups->group_count().value_or(0);
    const std::optional<DeviceList>& ids = groups->mesh.device_ids;
    if (count > kMostListed && (!ids || ids->is_iota())) {
      return editor_.SetAttribute(
          instruction, attr::kReplicaGroups,
          {.form = ReplicaGroups::Form::kIota,
           .iota_group_count = count,
           .iota_group_size = 1,
           .iota_devices = ids.value_or(DeviceList{.iota_dimensions = {count},
                                                   .iota_permutation = {0}})});
    }
    absl::StatusOr<IntLists> lists = groups->Expand();
    if (!lists.ok()) return lists.status();
    return editor_.SetAttribute(instruction, attr::kReplicaGroups,
                                {.groups = *std::move(lists)});
  }

  Module& module_;
  Editor editor_;
  Rewriter rewriter_;
  Diagnostics diagnostics_;
  bool has_dropped_metadata_ = false;
};

}  // namespace
}  // namespace internal

Diagnostics Upgrade(Module& module) { return internal::Upgrader(module).Run(); }

}  // namespace hlo
