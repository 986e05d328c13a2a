#include "hlo/ir/internal/references.h"

#include <algorithm>
#include <variant>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

template <typename Target>
void ForEachTarget(const AttributeValue& value,
                   absl::FunctionRef<void(Target)> visit) {
  if constexpr (ValueType<Target>) {
    if (const auto* one = value.As<Target>()) visit(*one);
  }
  if (const auto* list = value.As<std::vector<Target>>()) {
    for (const Target target : *list) visit(target);
  } else if (const auto* raw = value.As<RawText>()) {
    for (const RawText::Reference& reference : raw->references) {
      if (auto* target = std::get_if<Target>(&reference.target)) visit(*target);
    }
  }
}

void References::Add(const AttributeValue& value) {
  ForEachTarget<Instruction>(value, [&](auto i) { instructions.push_back(i); });
  ForEachTarget<Computation>(value, [&](auto c) { computations.push_back(c); });
}

bool IsFromProto(Instruction instruction) {
  return !Access::Record(instruction)
              .parent->module->proto_computation_ids.empty();
}

void ForEachCallee(Instruction instruction,
                   absl::FunctionRef<void(Computation)> visit) {
  if (!Access::Record(instruction).has_references) return;
  // The order of attributes.def, whatever the order in the text.
  absl::InlinedVector<Attribute, 4> attributes;
  for (const Attribute attribute : instruction.attributes()) {
    if (!CanHoldReferences(attribute.value().kind())) continue;
    attributes.insert(std::ranges::upper_bound(attributes, attribute.id(), {},
                                               &Attribute::id),
                      attribute);
  }
  for (const Attribute attribute : attributes) {
    ForEachTarget(attribute.value(), visit);
  }
}

void ForEachReferencedInstruction(Instruction instruction,
                                  absl::FunctionRef<void(Instruction)> visit) {
  if (!Access::Record(instruction).has_references) return;
  for (const Attribute attribute : instruction.attributes()) {
    ForEachTarget(attribute.value(), visit);
  }
}

}  // namespace hlo::internal
