#include "hlo/io/proto/internal/attribute_writer.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/types/span.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"
#include "hlo/io/proto/internal/attribute_fields.h"
#include "hlo/io/proto/internal/codec.h"
#include "hlo/ir/internal/effective_attributes.h"
#include "hlo/ir/module.h"

namespace hlo::internal::proto {
namespace {

void EncodeInt32(Encoder& out, uint32_t number, int64_t value) {
  if (value != static_cast<int32_t>(value))
    out.Refuse("a number of over 32 bits");
  out.Int(number, value);
}

void EncodeValue(Encoder& out, const AttributeField& row,
                 const AttributeValue& value) {
  switch (row.holding) {
    case Holding::kBytes:
      return out.Bytes(row.number, *value.As<std::string>());
    case Holding::kInt32:
    case Holding::kIndexOrFlag:
      return EncodeInt32(out, row.number, *value.As<int64_t>());
    case Holding::kTriState:
      return out.Int(row.number, *value.As<bool>() ? 1 : 2);
    case Holding::kListOfOne:
      return out.Ints(row.number, {*value.As<int64_t>()});
    case Holding::kRunTogether:
      for (const IntList& list : *value.As<IntLists>())
        out.Ints(row.number, list);
      return;
    case Holding::kListAndFlag:
      out.Int(row.others[0], 1);
      return Encode(out, row.number, *value.As<ShapeList>());
    case Holding::kEntryAndExit:
      Encode(out, row.number, value.As<ShardingDomain>()->entry);
      return Encode(out, row.others[0], value.As<ShardingDomain>()->exit);
    default:
      value.Visit([&]<typename T>(const T& held) {
        if constexpr (kHasCodec<T>) EncodeUnlessBlank(out, row.number, held);
      });
  }
}

// The proto takes an absent integer to be 0, and so 0 to be absent.
bool VanishesAsZero(Attribute attribute, const AttributeField& row,
                    const AttributeUse& use) {
  const int64_t* number = attribute.value().As<int64_t>();
  return number != nullptr && *number == 0 && row.holding == Holding::kPlain &&
         !use.is_required();
}

class AttributeWriter {
 public:
  AttributeWriter(Encoder& out, LossReport& losses, const Owner& owner,
                  absl::Span<const Attribute> attributes)
      : out_(out),
        owner_(owner),
        attributes_(EffectiveAttributes(attributes, owner.schema)),
        losses_(losses) {}

  bool CanHoldAll() const {
    return std::ranges::count_if(attributes_, [this](Attribute one) {
             return !CanHold(one);
           }) == 0;
  }

  void WriteWithin(const Wrapper* within) {
    for (const AttributeUse& use : owner_.schema.uses()) {
      const AttributeField& row = owner_.FieldOf(use.id);
      if (!row.is_value() || row.within != within ||
          !(Has(use.id) || row.absent_is_zero))
        continue;
      EncodeValue(out_, row,
                  *FindOrDefault(attributes_, owner_.schema, use.id));
      losses_.AddRefusal(out_, AttributeName(use.id));
    }
    for (const Wrapper* wrapper : owner_.WrappersIn(within)) {
      if (IsNeeded(wrapper))
        out_.Message(wrapper->number, [&] { WriteWithin(wrapper); });
    }
  }

 private:
  bool Has(AttributeId id) const {
    return std::ranges::count(attributes_, id, &Attribute::id) > 0;
  }

  // XLA wants even an empty one, unless all that it could hold is optional.
  bool IsNeeded(const Wrapper* wrapper) const {
    return owner_.Needs(wrapper) ||
           std::ranges::any_of(attributes_, [&](Attribute one) {
             return owner_.FieldOf(one.id()).within == wrapper;
           });
  }

  // True also if the loss is only a warning.
  bool CanHold(Attribute attribute) const {
    const AttributeUse* use = owner_.schema.Find(attribute.id());
    const auto lose = [&](Severity severity, std::string_view what) {
      losses_.Add(severity, Cat(what, Quoted(attribute.name())));
      return severity == Severity::kWarning;
    };
    if (use == nullptr) return lose(Severity::kError, "the unknown attribute ");
    const AttributeField& row = owner_.FieldOf(use->id);
    if (row.holding == Holding::kRefused) return lose(Severity::kError, "");
    if (const auto* raw = attribute.value().As<RawText>()) {
      return lose(Severity::kError,
                  Cat("the unknown value ", Quoted(raw->text), " of "));
    }
    if (row.holding == Holding::kLeftOut) return lose(Severity::kWarning, "");
    return !VanishesAsZero(attribute, row, *use) ||
           lose(Severity::kWarning, "a zero as ");
  }

  Encoder& out_;
  const Owner& owner_;
  AttributeList attributes_;
  LossReport& losses_;
};

}  // namespace

void WriteAttributes(Encoder& out, LossReport& losses, const Owner& owner,
                     absl::Span<const Attribute> attributes) {
  AttributeWriter writer(out, losses, owner, attributes);
  if (writer.CanHoldAll()) writer.WriteWithin(nullptr);
}

}  // namespace hlo::internal::proto
