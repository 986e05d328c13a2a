#include "hlo/ir/attribute.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "hlo/ir/attribute_id.h"
#include "hlo/ir/internal/entry_layout.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/module.h"
#include "hlo/ir/semantics.h"

namespace hlo {
namespace {

struct AttributeInfo {
  std::string_view name;
  ValueKind kind;
  bool is_debug_information = false;
  bool describes_entry = false;
};

constexpr AttributeInfo kAttributes[] = {
#define HLO_ATTRIBUTE(enumerator, spelling, Type) \
  {spelling, internal::KindOf<Type>::kKind},
#define HLO_DEBUG_ATTRIBUTE(enumerator, spelling, Type) \
  {spelling, internal::KindOf<Type>::kKind, true},
#define HLO_ENTRY_ATTRIBUTE(enumerator, spelling, Type) \
  {spelling, internal::KindOf<Type>::kKind, false, true},
#include "hlo/ir/attributes.def"
#undef HLO_ATTRIBUTE
    {"unknown", ValueKind::kRawText},
};

}  // namespace

std::string_view AttributeName(AttributeId id) {
  return kAttributes[static_cast<size_t>(id)].name;
}

ValueKind AttributeKind(AttributeId id) {
  return kAttributes[static_cast<size_t>(id)].kind;
}

bool IsDebugInformation(AttributeId id) {
  return kAttributes[static_cast<size_t>(id)].is_debug_information;
}

bool internal::DescribesEntry(AttributeId id) {
  return kAttributes[static_cast<size_t>(id)].describes_entry;
}

absl::Span<const AttributeId> AllAttributeIds() {
  static constexpr AttributeId kAll[] = {
#define HLO_ATTRIBUTE(enumerator, spelling, Type) AttributeId::enumerator,
#include "hlo/ir/attributes.def"
#undef HLO_ATTRIBUTE
  };
  return kAll;
}

#define HLO_VALUE_KIND(enumerator, Type)                  \
  AttributeValue::AttributeValue(Type value)              \
      : value_(std::make_shared<Type>(std::move(value))), \
        kind_(ValueKind::enumerator) {}
#include "hlo/ir/value_kinds.def"
#undef HLO_VALUE_KIND

bool AttributeValue::operator==(const AttributeValue& other) const {
  if (kind_ != other.kind_) return false;
  return value_ == other.value_ || Visit([&]<typename T>(const T& value) {
           return value == *other.As<T>();
         });
}

AttributeId Attribute::id() const { return record_->attribute; }

std::string_view Attribute::name() const {
  if (id() != AttributeId::kUnknown) return AttributeName(id());
  return value().As<RawText>()->name;
}

const AttributeValue& Attribute::value() const { return record_->value; }

Attributes::Attributes(absl::Span<const Attribute> attributes) {
  entries_.reserve(attributes.size());
  for (const Attribute attribute : attributes) {
    entries_.emplace_back(attribute.id(), attribute.value());
  }
}

Attributes& Attributes::SetValue(AttributeId id, const AttributeValue& value) {
  const auto entry = std::ranges::find(entries_, id, &Entry::first);
  if (entry == entries_.end() || id == AttributeId::kUnknown) {
    entries_.emplace_back(id, value);
  } else {
    entry->second = value;
  }
  return *this;
}

Attributes& Attributes::Remove(AttributeId id) {
  std::erase_if(entries_,
                [&](const Entry& entry) { return entry.first == id; });
  return *this;
}

const AttributeValue* Attributes::Find(AttributeId id) const {
  const auto entry = std::ranges::find(entries_, id, &Entry::first);
  return entry == entries_.end() ? nullptr : &entry->second;
}

}  // namespace hlo
