#include "hlo/ir/internal/references.h"

#include <algorithm>
#include <variant>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/module.h"

namespace hlo::internal {
namespace {

template <typename Target>
void VisitTargets(const AttributeValue& value,
                  absl::FunctionRef<void(Target)> visit) {
  if (const auto* list = value.As<std::vector<Target>>()) {
    for (const Target target : *list) visit(target);
  } else if (const auto* raw = value.As<RawText>()) {
    for (const RawText::Reference& reference : raw->references) {
      if (auto* target = std::get_if<Target>(&reference.target)) visit(*target);
    }
  }
}

}  // namespace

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
    if (auto* callee = attribute.value().As<Computation>()) visit(*callee);
    VisitTargets(attribute.value(), visit);
  }
}

void ForEachReferencedInstruction(Instruction instruction,
                                  absl::FunctionRef<void(Instruction)> visit) {
  if (!Access::Record(instruction).has_references) return;
  for (const Attribute attribute : instruction.attributes()) {
    VisitTargets(attribute.value(), visit);
  }
}

}  // namespace hlo::internal
