// Which attributes of an instruction are printed, and those that name others.

#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>
#include <variant>

#include "hlo/base/internal/inlining.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/effective_attributes.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/internal/references.h"
#include "hlo/ir/module.h"
#include "hlo/printer/internal/module_printer.h"
#include "hlo/printer/internal/xla_losses.h"
#include "hlo/printer/printer.h"

namespace hlo::internal {

AsyncPlan::Annotations ModulePrinter::AnnotationsOf(
    Instruction instruction) const {
  if (const auto* overwritten = plan_->async.Overwritten(instruction))
    return *overwritten;
  return {EffectiveAttributes(instruction),
          Access::Record(instruction).metadata()};
}

HLO_FLATTEN void ModulePrinter::PrintAnnotations(Instruction instruction) {
  const InstructionRecord& record = Access::Record(instruction);
  if (record.opcode == Opcode::kAsyncStart ||
      plan_->async.Overwritten(instruction) != nullptr ||
      !AreEffectiveAsWritten(record)) {
    return PrintAnyAnnotations(instruction);
  }
  PrintInOrder(instruction, record.attributes(), record.metadata(),
               std::nullopt);
}

void ModulePrinter::PrintAnyAnnotations(Instruction instruction) {
  const auto [attributes, metadata] = AnnotationsOf(instruction);
  PrintInOrder(instruction, attributes, metadata,
               instruction.opcode() == Opcode::kAsyncStart
                   ? plan_->async.SugarOf(instruction)
                   : std::nullopt);
}

void ModulePrinter::PrintInOrder(Instruction instruction,
                                 absl::Span<const Attribute> attributes,
                                 absl::Span<const MetadataEntry> metadata,
                                 std::optional<Instruction> wrapped) {
  const AttributeSchema& schema = SchemaOf(Access::Record(instruction).opcode);
  const Attribute* config = nullptr;  // It follows the metadata.
  const bool hides_callee = wrapped && !PrintsBodies();
  for (const Attribute& attribute : attributes) {
    const AttributeId id = Access::Record(attribute).attribute;
    if (wrapped && id != attr::kAsyncExecutionThread) {
      PrintWrapped(instruction, *std::exchange(wrapped, std::nullopt));
    }
    if (id == attr::kBackendConfig) {
      config = &attribute;
    } else if (IsShown(attribute, schema) &&
               !(hides_callee && id == attr::kCalls)) {
      PrintAttributeOf(instruction, attribute);
    }
  }
  if (!metadata.empty()) PrintMetadata(metadata);
  if (config != nullptr && options_.print_backend_config)
    PrintAttribute(*config);
}

// With sugar, a start shows the attributes of its operation.
void ModulePrinter::PrintWrapped(Instruction start, Instruction wrapped) {
  const bool showed = std::exchange(shows_frontend_attributes_,
                                    !start.Has(attr::kFrontendAttributes));
  for (const Attribute attribute : AnnotationsOf(wrapped).attributes) {
    if (attribute.id() != attr::kOrigin &&
        attribute.id() != attr::kBackendConfig &&
        IsShown(attribute, SchemaOf(wrapped.opcode()))) {
      PrintAttributeOf(wrapped, attribute);
    }
  }
  shows_frontend_attributes_ = showed;
}

bool ModulePrinter::IsShown(Attribute attribute,
                            const AttributeSchema& schema) const {
  const AttributeId id = attribute.id();
  if (schema.in_parentheses().Contains(id)) return false;
  if (schema.dropped_by_xla().Contains(id)) {
    return !losses_.unprinted_attributes && options_.print_extra_attributes;
  }
  switch (id) {
    case AttributeId::kControlPredecessors:
      return options_.print_control_dependencies;
    case AttributeId::kStatistics:
      return !losses_.unprinted_attributes ||
             attribute.value().As<Statistics>() == nullptr ||
             !attribute.value().As<Statistics>()->values.empty();
    case AttributeId::kFrontendAttributes:
      return shows_frontend_attributes_;
    case AttributeId::kSharding:
    case AttributeId::kResultAccuracy:
    case AttributeId::kOrigin:
      return true;
    case AttributeId::kParameterReplication:
      return options_.print_ids && options_.print_extra_attributes;
    case AttributeId::kInfeedConfig:
    case AttributeId::kOutfeedConfig:
      return options_.print_infeed_outfeed_config &&
             options_.print_extra_attributes;
    default:
      break;
  }
  const ValueKind kind = attribute.value().kind();
  return kind == ValueKind::kComputation || kind == ValueKind::kComputationList
             ? options_.print_subcomputation_mode !=
                   PrintOptions::Callees::kOmitted
             : options_.print_extra_attributes;
}

void ModulePrinter::PrintAttributeOf(Instruction instruction,
                                     Attribute attribute) {
  if (attribute.id() == attr::kCalledComputations &&
      losses_.callee_attributes && XlaForgetsCallees(instruction)) {
    return;
  }
  const Sharding* sharding = attribute.value().As<Sharding>();
  if (sharding != nullptr && sharding->kind != Sharding::Kind::kTuple &&
      instruction.shape().is_tuple()) {
    out_ << ", sharding=";
    values_.PrintRepeated(*sharding, instruction.shape().leaf_count());
  } else if (attribute.id() == attr::kToApply && PrintsBodies() &&
             losses_.callee_attributes &&
             XlaRenamesToApply(instruction.opcode())) {
    out_ << ", calls=";
    PrintReferences(attribute.value());
  } else {
    PrintAttribute(attribute);
  }
}

void ModulePrinter::PrintAttribute(Attribute attribute) {
  if (CanHoldReferences(attribute.value().kind()))
    return PrintAttributeWithReferences(attribute);
  PrintCached(attribute_texts_, Access::Record(attribute).id,
              [this, attribute] {
                out_ << ", " << attribute.name() << '=';
                values_.PrintAny(attribute.value());
              });
}

void ModulePrinter::PrintAttributeWithReferences(Attribute attribute) {
  out_.Append(", ", attribute.name(), '=');
  PrintReferences(attribute.value());
}

void ModulePrinter::PrintReferences(const AttributeValue& value) {
  if (const auto* callee = value.As<Computation>()) {
    PrintCallee(*callee);
  } else if (const auto* callees = value.As<ComputationList>()) {
    const bool has_bodies = PrintsBodies();
    out_ << '{';
    out_.Join(*callees, has_bodies ? "," : ", ",
              [this](Computation each) { PrintCallee(each); });
    out_ << (has_bodies ? "\n}" : "}");
  } else if (const auto* instructions = value.As<InstructionList>()) {
    out_ << '{';
    out_.Join(*instructions, ", ", [this](Instruction each) {
      out_.Append(percent_, NameOf(each));
    });
    out_ << '}';
  } else {
    PrintRawText(*value.As<RawText>());
  }
}

void ModulePrinter::PrintCallee(Computation callee) {
  if (!PrintsBodies()) {
    out_.Append(percent_, Shortened(names_->Of(callee)));
    return;
  }
  out_ << '\n';
  const bool was_in_computation = std::exchange(is_in_computation_, true);
  PrintComputation(callee);
  is_in_computation_ = was_in_computation;
}

void ModulePrinter::PrintRawText(const RawText& raw) {
  const std::string_view text = raw.text;
  size_t printed = 0;
  for (const auto& [offset, size, target] : raw.references) {
    out_ << text.substr(printed, offset - printed);
    const Instruction* instruction = std::get_if<Instruction>(&target);
    if (instruction == nullptr) {
      out_ << names_->Of(*std::get_if<Computation>(&target));
    } else if (options_.canonicalize_instruction_names && is_in_computation_) {
      PrintCanonicalName(*instruction);
    } else {
      out_ << names_->Of(*instruction);
    }
    printed = offset + size;
  }
  out_ << text.substr(printed);
}

}  // namespace hlo::internal
