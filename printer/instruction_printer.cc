// An instruction up to its attributes, and its metadata.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "absl/types/span.h"
#include "hlo/base/internal/inlining.h"
#include "hlo/base/internal/padded_text.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/async_sugar.h"
#include "hlo/ir/internal/metadata_fields.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/internal/references.h"
#include "hlo/ir/module.h"
#include "hlo/printer/internal/module_printer.h"
#include "hlo/printer/internal/xla_losses.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

HLO_FLATTEN void ModulePrinter::PrintInstruction(Instruction instruction) {
  const InstructionRecord& record = Access::Record(instruction);
  if (!options_.canonicalize_instruction_names) {
    out_.Append(percent_, NameOf(instruction), " = ");
  } else if (is_in_computation_) {
    PrintCanonicalName(instruction);
    out_ << " = ";
  }
  if (options_.print_result_shape) {
    PrintShape(instruction, options_.include_layout_in_shapes);
    out_ << ' ';
  }
  if (IsAsync(record.opcode) || record.opcode == Opcode::kUnknown) {
    PrintUnusualOpcode(instruction);
  } else {
    out_ << PaddedNameOf(record.opcode);
  }
  PrintParentheses(instruction);
  PrintAnnotations(instruction);
}

void ModulePrinter::PrintCanonicalName(Instruction instruction) {
  out_ << "tmp_" << canonical_numbers_[instruction.id()];
}

void ModulePrinter::PrintShape(Instruction instruction, bool with_layout) {
  const ShapeRecord& record = *Access::Record(instruction).shape;
  const bool is_lossy =
      Access::Record(instruction).opcode == Opcode::kConstant &&
      losses_.constant_shapes && !IsFromProto(instruction);
  const size_t index =
      size_t{4} * record.id + (is_lossy ? 2 : 0) + (with_layout ? 1 : 0);
  PrintCached(shape_texts_, index, [this, &record, is_lossy, with_layout] {
    const Shape shape =
        is_lossy ? XlaConstantShape(record.shape) : record.shape;
    out_ << (with_layout ? shape.ToString() : shape.ToStringWithoutLayout());
  });
}

void ModulePrinter::PrintUnusualOpcode(Instruction instruction) {
  if (IsAsync(instruction.opcode())) {
    if (const std::optional<Instruction> wrapped =
            plan_->async.SugarOf(instruction)) {
      out_ << wrapped->opcode_name() << AsyncSuffix(instruction.opcode());
      return;
    }
  }
  out_ << instruction.opcode_name();
}

void ModulePrinter::PrintParentheses(Instruction instruction) {
  const InstructionRecord& record = Access::Record(instruction);
  out_ << '(';
  if (record.opcode == Opcode::kParameter) {
    out_ << *instruction.Get(attr::kParameterNumber);
  } else if (record.opcode == Opcode::kConstant) {
    const AttributeRecord& literal = Access::Record(*std::ranges::find(
        record.attributes().begin(), record.attributes().end(),
        AttributeId::kLiteral, &Attribute::id));
    PrintCached(constant_texts_, literal.id,
                [&] { values_.PrintConstant(*literal.value.As<Literal>()); });
  } else {
    PrintOperands(record.operands());
  }
  out_ << ')';
}

void ModulePrinter::PrintOperands(absl::Span<const Instruction> operands) {
  constexpr size_t kMostCompactOperands = 4;
  const size_t shown = options_.compact_operands
                           ? std::min(operands.size(), kMostCompactOperands)
                           : operands.size();
  for (size_t i = 0; i < shown; ++i) {
    values_.PrintSeparator(i, options_.print_operand_index_annotation_interval);
    PrintOperand(operands[i]);
  }
  if (shown < operands.size()) {
    out_ << ", ...(+" << uint64_t{operands.size() - shown} << ')';
  }
}

void ModulePrinter::PrintOperand(Instruction operand) {
  const bool has_name = options_.canonicalize_instruction_names
                            ? is_in_computation_
                            : options_.print_operand_names;
  if (options_.print_operand_shape) {
    PrintShape(operand, options_.include_layout_in_shapes);
    if (has_name) out_ << ' ';
  }
  if (!has_name) return;
  if (options_.canonicalize_instruction_names) {
    PrintCanonicalName(operand);
  } else {
    out_.Append(percent_, NameOf(operand));
  }
}

HLO_FLATTEN void ModulePrinter::PrintMetadata(
    absl::Span<const MetadataEntry> entries) {
  if (!options_.print_metadata) return;
  const size_t start = out_.size();
  bool is_worth_printing = false;
  out_ << ", metadata={";
  for (MetadataEntry entry : entries) {
    const MetadataField field = entry.field();
    if (field == MetadataField::kStackFrameId) {
      entry = {field, plan_->frames.NewId(entry.number())};
      if (entry.is_blank()) continue;
    }
    if (options_.print_metadata_only_op_name &&
        field != MetadataField::kOpName) {
      continue;
    }
    is_worth_printing |=
        !losses_.minor_metadata || InfoOf(field).is_significant;
    values_.PrintField(entry);
    out_ << ' ';
  }
  out_.Truncate(is_worth_printing ? out_.size() - 1 : start);
  if (is_worth_printing) out_ << '}';
}

}  // namespace hlo::internal
