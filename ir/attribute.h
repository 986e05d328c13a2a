// Typed attribute values, and the keys that give them their types:
//
//   if (const Window* window = instruction.Get(attr::kWindow)) ...

#ifndef HLO_IR_ATTRIBUTE_H_
#define HLO_IR_ATTRIBUTE_H_

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/base/attributes.h"
#include "absl/types/span.h"
#include "hlo/ir/attribute_id.h"
#include "hlo/ir/devices.h"
#include "hlo/ir/enums.h"
#include "hlo/ir/literal.h"
#include "hlo/ir/sharding.h"
#include "hlo/ir/values.h"
#include "hlo/shape/shape.h"

namespace hlo {

// These are defined in module.h.
class Computation;
class Instruction;
struct RawText;
using ComputationList = std::vector<Computation>;
using InstructionList = std::vector<Instruction>;

// The enumerators keep their names between releases, but not their numbers.
enum class ValueKind : uint8_t {
#define HLO_VALUE_KIND(enumerator, Type) enumerator,
#include "hlo/ir/value_kinds.def"
#undef HLO_VALUE_KIND
};

namespace internal {

struct Access;
struct AttributeRecord;

// Whether a value of this kind can name instructions or computations.
constexpr bool CanHoldReferences(ValueKind kind) {
  return kind == ValueKind::kComputation ||
         kind == ValueKind::kComputationList ||
         kind == ValueKind::kInstructionList || kind == ValueKind::kRawText;
}

template <typename T>
struct KindOf;
#define HLO_VALUE_KIND(enumerator, Type)                      \
  template <>                                                 \
  struct KindOf<Type> {                                       \
    static constexpr ValueKind kKind = ValueKind::enumerator; \
  };
#include "hlo/ir/value_kinds.def"
#undef HLO_VALUE_KIND

template <typename T>
concept ValueType = requires { KindOf<T>::kKind; };

// Calls `visitor(std::type_identity<T>())` with the type of `kind`.
template <typename Visitor>
decltype(auto) VisitKind(ValueKind kind, Visitor&& visitor) {
  switch (kind) {
#define HLO_VALUE_KIND(enumerator, Type) \
  case ValueKind::enumerator:            \
    return visitor(std::type_identity<Type>());
#include "hlo/ir/value_kinds.def"
#undef HLO_VALUE_KIND
  }
  __builtin_unreachable();
}

}  // namespace internal

// Returns the kind of value that an attribute has, unless it is kept as
// RawText.
ValueKind AttributeKind(AttributeId id);

// An immutable value of any kind. Copies share it.
class AttributeValue {
 public:
  // There is one constructor for each kind, so that it is compiled once rather
  // than by every user.
#define HLO_VALUE_KIND(enumerator, Type) \
  AttributeValue(Type value);  // NOLINT(*-explicit-*)
#include "hlo/ir/value_kinds.def"
#undef HLO_VALUE_KIND
  // This is deleted because a string literal would otherwise become a bool.
  AttributeValue(const char*) = delete;

  AttributeValue(const AttributeValue&) = default;
  AttributeValue& operator=(const AttributeValue&) = default;

  ValueKind kind() const { return kind_; }

  // Returns the value as a T, or null if it is of another kind.
  template <internal::ValueType T>
  const T* As() const ABSL_ATTRIBUTE_LIFETIME_BOUND {
    return kind_ == internal::KindOf<T>::kKind
               ? static_cast<const T*>(value_.get())
               : nullptr;
  }

  // Calls `visitor` with the value in its own type.
  template <typename Visitor>
  decltype(auto) Visit(Visitor&& visitor) const {
    return internal::VisitKind(
        kind_, [&]<typename T>(std::type_identity<T>) -> decltype(auto) {
          return visitor(*static_cast<const T*>(value_.get()));
        });
  }

  // Instructions and computations are compared by identity.
  bool operator==(const AttributeValue& other) const;

 private:
  friend struct internal::Access;

  AttributeValue(ValueKind kind, std::shared_ptr<const void> value)
      : value_(std::move(value)), kind_(kind) {}

  std::shared_ptr<const void> value_;
  ValueKind kind_;
};

// An AttributeId that knows the type of its value.
template <typename T>
struct AttributeKey {
  constexpr operator AttributeId() const { return id; }  // NOLINT(*-explicit-*)

  AttributeId id;
};

namespace attr {
#define HLO_ATTRIBUTE(enumerator, spelling, Type) \
  inline constexpr AttributeKey<Type> enumerator = {AttributeId::enumerator};
#include "hlo/ir/attributes.def"
#undef HLO_ATTRIBUTE
}  // namespace attr

// A handle to a name and value in a module. It lives as long as the module.
class Attribute {
 public:
  AttributeId id() const;
  std::string_view name() const;
  const AttributeValue& value() const;

  // Compares by identity. One module shares most values that are spelt alike.
  bool operator==(const Attribute&) const = default;

 private:
  friend struct internal::Access;

  explicit Attribute(const internal::AttributeRecord* record)
      : record_(record) {}

  const internal::AttributeRecord* record_;
};

// Attributes that belong to no instruction yet, for inference and editing:
//
//   Attributes().Set(attr::kDimensions, {1}).Set(attr::kToApply, sum)
class Attributes {
 public:
  using Entry = std::pair<AttributeId, AttributeValue>;

  Attributes() = default;
  explicit Attributes(absl::Span<const Attribute> attributes);

  template <typename T>
  Attributes& Set(AttributeKey<T> key, std::type_identity_t<T> value) {
    return SetValue(key.id, AttributeValue(std::move(value)));
  }
  // Replaces the value of `id`. Values of kUnknown, each a RawText, are
  // appended instead.
  Attributes& SetValue(AttributeId id, const AttributeValue& value);
  Attributes& Remove(AttributeId id);

  // Returns the value of `id`, or null if it is not set.
  const AttributeValue* Find(AttributeId id) const
      ABSL_ATTRIBUTE_LIFETIME_BOUND;
  template <typename T>
  const T* Get(AttributeKey<T> key) const ABSL_ATTRIBUTE_LIFETIME_BOUND {
    const AttributeValue* value = Find(key.id);
    return value == nullptr ? nullptr : value->template As<T>();
  }

  absl::Span<const Entry> entries() const ABSL_ATTRIBUTE_LIFETIME_BOUND {
    return entries_;
  }

 private:
  std::vector<Entry> entries_;
};

}  // namespace hlo

#endif  // HLO_IR_ATTRIBUTE_H_
