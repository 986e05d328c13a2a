#include "hlo/io/proto/internal/attribute_reader.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "absl/status/statusor.h"
#include "hlo/base/strings.h"
#include "hlo/editor/internal/read_back.h"
#include "hlo/io/proto/internal/attribute_fields.h"
#include "hlo/io/proto/internal/codec.h"
#include "hlo/io/proto/internal/message.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/effective_attributes.h"
#include "hlo/ir/internal/opcode_info.h"

namespace hlo::internal::proto {
namespace {

// Text can hold every value of these kinds. Shapes are judged as they are
// decoded.
bool AlwaysReadsBack(ValueKind kind) {
  using enum ValueKind;
  return kind == kBool || kind == kInt || kind == kString || kind == kIntList ||
         kind == kBackendConfig || kind == kShape || kind == kShapeList ||
         kind == kProgramShape;
}

// The row's own field or, if that says nothing, another that does.
Field ChosenField(Message& in, const AttributeField& row) {
  Field chosen = in[row.number];
  for (const uint8_t number : row.others) {
    if (number == 0) break;
    const Field other = in[number];
    if (chosen.is_blank() && !other.is_blank()) chosen = other;
  }
  return chosen;
}

// A proto leaves out zeros and empty lists, so the row decides what that means.
bool HasValue(const Field& field, const AttributeField& row,
              const AttributeUse& use, bool is_wrapped) {
  const ValueKind kind = AttributeKind(row.id);
  if (!field.is_blank() || row.absent_is_zero) return true;
  if (row.holding == Holding::kIndexOrFlag) return field.is_present();
  if (kind == ValueKind::kInt && !use.is_required()) return false;
  // To XLA an empty thread is the main one, written or not.
  if (kind == ValueKind::kString && use.presence == Presence::kDefaulted)
    return false;
  if (field.is_present() || use.presence == Presence::kAlwaysPrinted)
    return true;
  if (use.presence == Presence::kOptional) return is_wrapped;
  const bool has_no_zero = kind == ValueKind::kComparisonDirection ||
                           kind == ValueKind::kFusionKind ||
                           kind == ValueKind::kDimensionLabels ||
                           kind == ValueKind::kShardingDomain;
  return use.is_required() && !has_no_zero;
}

// The commonest case in which HasValue() is false, found with no Field.
bool IsSilentlyAbsent(const Message& in, const AttributeField& row,
                      const AttributeUse& use) {
  return !in.Has(row.number) && !row.absent_is_zero && !use.is_required() &&
         use.presence != Presence::kAlwaysPrinted &&
         std::ranges::none_of(row.others, [&](uint8_t n) { return in.Has(n); });
}

AttributeValue DecodePlain(const Field& field, ValueKind kind) {
  return VisitKind(kind,
                   [&]<typename T>(std::type_identity<T>) -> AttributeValue {
                     if constexpr (kHasCodec<T>) {
                       return Decoded<T>(field);
                     } else {
                       return field.Fail("is of a kind that cannot be read");
                     }
                   });
}

int64_t DecodeListOfOne(const Field& field) {
  const auto list = Decoded<IntList>(field);
  if (list.size() == 1) return list[0];
  field.Fail(
      Cat("has ", Counted(std::ssize(list), "number"), ", and needs one"));
  return 0;
}

AttributeValue DecodeValue(Message& in, const Field& field,
                           const AttributeField& row) {
  const bool is_own = field.number() == row.number;
  switch (row.holding) {
    case Holding::kBytesOrPayload: {
      const std::string_view text =
          is_own ? field.Bytes() : DecodePayload(field);
      return BackendConfig{
          std::string(in.decoder().Expand(text.size()) ? text : "")};
    }
    case Holding::kInt32:
      return int64_t{Decoded<int32_t>(field)};
    case Holding::kIndexOrFlag:
      return int64_t{is_own ? Decoded<int32_t>(field) : 0};
    case Holding::kTriState:
      return field.Int() == 1;
    case Holding::kListOfOne:
      return DecodeListOfOne(field);
    case Holding::kRunTogether:
      return IntLists{Decoded<IntList>(field)};
    case Holding::kListAndFlag:
      return Decoded<ShapeList>(in[row.number]);
    case Holding::kEntryAndExit:
      return ShardingDomain{Decoded<Sharding>(in[row.number]),
                            Decoded<Sharding>(in[row.others[0]])};
    default:
      return DecodePlain(field, AttributeKind(row.id));
  }
}

}  // namespace

AttributeList AttributeReader::Read(Message& in, const Owner& owner) {
  AttributeList found;
  ReadWithin(nullptr, false, in, owner, found);
  return EffectiveAttributes(found, owner.schema);
}

void AttributeReader::ReadWithin(const Wrapper* within, bool is_present,
                                 Message& in, const Owner& owner,
                                 AttributeList& found) {
  for (const AttributeUse& use : owner.schema.uses()) {
    const AttributeField& row = owner.FieldOf(use.id);
    if (!row.is_value() || row.within != within) continue;
    if (!is_present && IsSilentlyAbsent(in, row, use)) continue;
    if (const auto attribute = ReadOne(in, owner, use, is_present))
      found.push_back(*attribute);
  }
  for (const Wrapper* wrapper : owner.WrappersIn(within)) {
    if (!in.Has(wrapper->number) && !owner.Needs(wrapper)) continue;
    Message inner(in[wrapper->number], wrapper->type);
    ReadWithin(wrapper, in.Has(wrapper->number), inner, owner, found);
  }
}

std::optional<Attribute> AttributeReader::ReadOne(Message& in,
                                                  const Owner& owner,
                                                  const AttributeUse& use,
                                                  bool is_wrapped) {
  const AttributeField& row = owner.FieldOf(use.id);
  const Field field = ChosenField(in, row);
  if (!decoder_.ok() || !HasValue(field, row, use, is_wrapped))
    return std::nullopt;
  // No one field identifies a domain.
  if (row.holding == Holding::kEntryAndExit)
    return Make(owner, use.id, DecodeValue(in, field, row));
  const std::pair key(use.id, ToAbsl(field.extent()));
  if (const auto known = known_.find(key); known != known_.end())
    return known->second;
  const std::optional<Attribute> made =
      Make(owner, use.id, DecodeValue(in, field, row));
  if (made) known_.emplace(key, *made);
  return made;
}

std::optional<Attribute> AttributeReader::Make(const Owner& owner,
                                               AttributeId id,
                                               const AttributeValue& value) {
  if (!decoder_.ok()) return std::nullopt;
  if (AlwaysReadsBack(value.kind())) return module_.AddAttribute(id, value);
  const absl::StatusOr<AttributeValue> kept =
      ValueThatReadsBack(OpcodeName(owner.opcode), owner.schema, id, value);
  if (kept.ok()) return module_.AddAttribute(id, *kept);
  decoder_.FailValue(ToStd(kept.status().message()));
  return std::nullopt;
}

}  // namespace hlo::internal::proto
