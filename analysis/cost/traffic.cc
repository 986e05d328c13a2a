// The bytes that an instruction reads and writes.

#include <algorithm>
#include <cstddef>
#include <optional>

#include "absl/types/span.h"
#include "hlo/analysis/cost/internal/model.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/analysis/matrix/products.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/cost_rules.h"
#include "hlo/ir/module.h"
#include "hlo/ir/semantics.h"
#include "hlo/report/amount.h"
#include "hlo/report/quantity.h"
#include "hlo/shape/element_type.h"
#include "hlo/shape/shape.h"
#include "hlo/shape/transforms.h"

namespace hlo::internal {
namespace {

bool MovesNoElement(Instruction transpose) {
  const IntList* permutation = transpose.Get(attr::kDimensions);
  return permutation != nullptr &&
         TransposeIsBitcast(transpose.operands()[0].shape(), transpose.shape(),
                            *permutation)
             .value_or(false);
}

const Computation* FusedBy(Instruction instruction) {
  return CalleeRoleOf(instruction.opcode()) == CalleeRole::kFused
             ? instruction.Get(attr::kCalls)
             : nullptr;
}

}  // namespace

Quantity CostModel::BytesOf(const Shape& shape) {
  const Amount bytes = bytes_.Of(shape);
  met_unknown_size_ |= bytes.is_lower_bound();
  return bytes.value();
}

Quantity CostModel::BytesOf(absl::Span<const Instruction> values) {
  Quantity total;
  for (const Instruction value : values) total += BytesOf(value.shape());
  return total;
}

// The part of its result that an update in place touches.
Quantity CostModel::BytesUpdated(Instruction update) {
  const absl::Span<const Instruction> operands = update.operands();
  return CostRulesOf(update).data == DataRule::kUpdate
             ? BytesOf(operands[1].shape())
             : BytesOf(operands.last(UpdatedOperandCount(update)));
}

Quantity CostModel::BytesWritten(Instruction output) {
  const Instruction writer = Unaliased(output);
  if (UpdatedOperandCount(writer) > 0) return BytesUpdated(writer);
  const Computation* fused = FusedBy(writer);
  return fused != nullptr ? SummaryOf(*fused).written : BytesOf(output.shape());
}

void CostModel::NoteReads(Instruction reader, Summary& summary) {
  const DataRule data = CostRulesOf(reader).data;
  if (data == DataRule::kAlias &&
      Unaliased(reader) == Unaliased(reader.operands()[0])) {
    return;  // Its users answer for it.
  }
  const absl::Span<const Instruction> operands = reader.operands();
  for (size_t i = 0; i < operands.size(); ++i) {
    const std::optional<size_t> parameter = ParameterBehind(operands[i]);
    if (!parameter) continue;
    Read& read = summary.reads[*parameter];
    if (data == DataRule::kSlice && i == 0) {
      read.part += BytesOf(reader.shape());
    } else if (const size_t count = UpdatedOperandCount(reader); i < count) {
      if (data != DataRule::kScatter) continue;
      read.part += BytesOf(operands.last(count)[i].shape());
    } else if (const Computation* fused = FusedBy(reader)) {
      const auto& inner = SummaryOf(*fused).reads;
      if (i >= inner.size()) continue;
      read = {read.is_whole || inner[i].is_whole, read.part + inner[i].part};
    } else {
      read.is_whole = true;
    }
  }
}

Quantity CostModel::BytesOfFusion(Instruction fusion) {
  const Computation* fused = FusedBy(fusion);
  if (fused == nullptr) {
    return HasLostCallee(fusion)
               ? BytesOf(fusion.operands()) + BytesOf(ProperResultShape(fusion))
               : 0;
  }
  const Summary& summary = SummaryOf(*fused);
  const absl::Span<const Instruction> operands = fusion.operands();
  Quantity total = summary.written;
  for (size_t i = 0; i < std::min(operands.size(), summary.reads.size()); ++i) {
    const Read& read = summary.reads[i];
    total += read.is_whole ? BytesOf(operands[i].shape()) : read.part;
  }
  return total;
}

// The library's workspace, a last result of raw bytes, is left out.
Quantity CostModel::BytesOfLibraryCall(Instruction call) {
  const Quantity all = BytesOf(call.operands()) + BytesOf(call.shape());
  const absl::Span<const Shape> results = call.shape().tuple_shapes();
  const bool has_workspace = results.size() > 1 && results.back().rank() == 1 &&
                             BitWidth(results.back().element_type()) == 8;
  return has_workspace ? all - BytesOf(results.back()) : all;
}

Quantity CostModel::BytesAccessed(Instruction instruction) {
  const Opcode opcode = instruction.opcode();
  const CostRules& rules = CostRulesOf(instruction);
  const absl::Span<const Instruction> operands = instruction.operands();
  if (rules.work == WorkRule::kCall || rules.work == WorkRule::kLoop) {
    return BytesOfFusion(instruction);  // Any other callee counts its own.
  }
  if (rules.work == WorkRule::kCustomCall && IsMatrixProduct(instruction)) {
    return BytesOfLibraryCall(instruction);
  }
  const AsyncRole role = AsyncRoleOf(opcode);
  if (role == AsyncRole::kUpdate || role == AsyncRole::kDone) return 0;
  if (role == AsyncRole::kStart &&
      rules.start == StartResult::kOperandsThenContext) {
    return BytesOf(operands);
  }
  if (rules.data == DataRule::kSlice) {
    return 2 * BytesOf(instruction.shape()) + BytesOf(operands.subspan(1));
  }
  if (const size_t count = UpdatedOperandCount(instruction); count > 0) {
    // The operands that are left hold the update once, and the indices.
    return (rules.data == DataRule::kScatter ? 2 : 1) *
               BytesUpdated(instruction) +
           BytesOf(operands.subspan(count));
  }
  if (rules.data == DataRule::kTranspose && MovesNoElement(instruction)) {
    return 0;
  }
  return BytesOf(operands) + BytesOf(ProperResultShape(instruction));
}

}  // namespace hlo::internal
