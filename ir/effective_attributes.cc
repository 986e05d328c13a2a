#include "hlo/ir/internal/effective_attributes.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <vector>

#include "absl/types/span.h"
#include "hlo/base/internal/call_once.h"
#include "hlo/base/internal/inlining.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/module.h"
#include "hlo/shape/element_type.h"

namespace hlo::internal {
namespace {

AttributeValue MakeDefault(AttributeId id, int8_t number) {
  if (id == attr::kExecutionThread || id == attr::kAsyncExecutionThread) {
    return std::string(kMainThread);
  }
  return VisitKind(AttributeKind(id),
                   [&]<typename T>(std::type_identity<T>) -> AttributeValue {
                     if constexpr (std::is_integral_v<T>) {
                       return static_cast<T>(number);
                     } else if constexpr (std::is_default_constructible_v<T>) {
                       return T();
                     } else {
                       return RawText();
                     }
                   });
}

// Some lists say nothing without being empty.
HLO_OUT_OF_LINE bool IsBlank(Attribute attribute, const AttributeUse& use) {
  const AttributeValue& value = attribute.value();
  if (const auto* precisions = value.As<PrecisionList>()) {
    return std::ranges::all_of(
        *precisions, [](Precision p) { return p == Precision::kDefault; });
  }
  if (const auto* flags = value.As<BoolList>()) {
    return flags->empty() || *flags == BoolList{false};
  }
  return value == DefaultOf(use).value();
}

bool IsHidden(Attribute attribute, const AttributeUse& use) {
  return (use.presence == Presence::kDefaulted ||
          use.presence == Presence::kOmittedIfBlank) &&
         IsBlank(attribute, use);
}

void AddEffective(absl::Span<const Attribute> written, const AttributeUse& use,
                  AttributeList& effective) {
  const auto found = std::ranges::find(written, use.id, &Attribute::id);
  if (found == written.end()) {
    if (use.presence == Presence::kAlwaysPrinted) {
      effective.push_back(DefaultOf(use));
    }
    return;
  }
  if (!IsHidden(*found, use)) effective.push_back(*found);
}

}  // namespace

Attribute DefaultOf(const AttributeUse& use) {
  // An attribute has at most two defaults: the empty value, and one number.
  struct Slot {
    absl::once_flag made;
    const AttributeRecord* record = nullptr;
  };
  static Slot slots[kAttributeCount][2];
  Slot& slot = slots[static_cast<size_t>(use.id)][use.default_number != 0];
  CallOnce(slot.made, [&] {
    slot.record = new AttributeRecord{MakeDefault(use.id, use.default_number),
                                      use.id, kDefaultRecordId};
  });
  return Access::Handle(slot.record);
}

const AttributeValue* FindOrDefault(absl::Span<const Attribute> written,
                                    const AttributeSchema& schema,
                                    AttributeId id) {
  for (const Attribute attribute : written) {
    if (attribute.id() == id) return &attribute.value();
  }
  if (!schema.allowed().Contains(id)) return nullptr;
  const AttributeUse& use = *schema.Find(id);
  return use.has_default() ? &DefaultOf(use).value() : nullptr;
}

AttributeList EffectiveAttributes(absl::Span<const Attribute> written,
                                  const AttributeSchema& schema) {
  AttributeList effective;
  AttributeSet wanted = schema.always_printed();
  if (wanted.empty() && written.size() <= 1) {
    const AttributeUse* use =
        written.empty() ? nullptr : schema.Find(written[0].id());
    if (use != nullptr) AddEffective(written, *use, effective);
    if (use != nullptr || written.empty()) return effective;
  }
  AttributeList foreign;
  for (const Attribute attribute : written) {
    wanted.Insert(attribute.id());
    if (!schema.allowed().Contains(attribute.id()))
      foreign.push_back(attribute);
  }
  const auto add_foreign = [&] {
    for (const Attribute attribute : foreign) effective.push_back(attribute);
    foreign.clear();
  };
  for (const AttributeUse& use : schema.uses()) {
    if (use.id == attr::kSharding) add_foreign();
    if (wanted.Contains(use.id)) AddEffective(written, use, effective);
  }
  add_foreign();
  return effective;
}

AttributeList EffectiveAttributes(Instruction instruction) {
  AttributeList effective = EffectiveAttributes(instruction.attributes(),
                                                SchemaOf(instruction.opcode()));
  if (instruction.opcode() != Opcode::kCompare) return effective;
  const ComparisonType* type = instruction.Get(attr::kType);
  const ElementType operand = instruction.operands()[0].shape().element_type();
  if (type != nullptr && *type == DefaultComparisonType(operand)) {
    effective.erase(
        std::ranges::find(effective, AttributeId::kType, &Attribute::id));
  }
  return effective;
}

bool AreEffectiveAsWritten(const InstructionRecord& instruction) {
  const AttributeSchema& schema = SchemaOf(instruction.opcode);
  const AttributeUse* earliest = schema.uses().data();
  AttributeSet seen;
  for (const Attribute attribute : instruction.attributes()) {
    const AttributeUse* use = schema.Find(attribute.id());
    if (use == nullptr || use < earliest || use->id == attr::kType ||
        IsHidden(attribute, *use)) {
      return false;
    }
    earliest = use + 1;
    seen.Insert(use->id);
  }
  return seen.ContainsAll(schema.always_printed());
}

const Sharding* CommonSharding(const AttributeValue& value) {
  const auto* sharding = value.As<Sharding>();
  if (sharding == nullptr || sharding->elements.empty()) return nullptr;
  const std::vector<Sharding>& leaves = sharding->elements;
  const bool same =
      std::equal(leaves.begin() + 1, leaves.end(), leaves.begin());
  return same ? leaves.data() : nullptr;
}

ComparisonType DefaultComparisonType(ElementType type) {
  if (IsFloating(type) || IsComplex(type)) return ComparisonType::kFloat;
  return IsSignedIntegral(type) ? ComparisonType::kSigned
                                : ComparisonType::kUnsigned;
}

}  // namespace hlo::internal
