// How each kind of value is read from a field and written to one.
//
// Decode() takes a value that is as its constructor left it, and reports to the
// field's decoder. Encode() always writes its field, unless the value is an
// empty list or an absent optional.

#ifndef HLO_IO_PROTO_INTERNAL_CODEC_H_
#define HLO_IO_PROTO_INTERNAL_CODEC_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/io/proto/internal/encoder.h"
#include "hlo/io/proto/internal/enum_numbers.h"
#include "hlo/io/proto/internal/message.h"
#include "hlo/io/proto/internal/records.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/metadata_fields.h"
#include "hlo/ir/internal/references.h"
#include "hlo/ir/metadata.h"

namespace hlo::internal::proto {

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
#define HLO_PROTO_CODEC(Type)                   \
  void Decode(const Field& field, Type& value); \
  void Encode(Encoder& out, uint32_t number, const Type& value)
// NOLINTEND(bugprone-macro-parentheses)

// scalar_codec.cc
HLO_PROTO_CODEC(bool);
HLO_PROTO_CODEC(int32_t);
HLO_PROTO_CODEC(int64_t);
HLO_PROTO_CODEC(float);
HLO_PROTO_CODEC(double);
HLO_PROTO_CODEC(std::string);
HLO_PROTO_CODEC(BoolList);
HLO_PROTO_CODEC(IntList);
HLO_PROTO_CODEC(DimensionVector);

// shape_codec.cc and literal_codec.cc
HLO_PROTO_CODEC(Shape);
HLO_PROTO_CODEC(ProgramShape);
HLO_PROTO_CODEC(Literal);

// sharding_codec.cc and device_codec.cc
HLO_PROTO_CODEC(Sharding);
HLO_PROTO_CODEC(Mesh);
// The field is whichever GroupsField holds the form; Encode() chooses it.
HLO_PROTO_CODEC(ReplicaGroups);

// metadata_codec.cc
HLO_PROTO_CODEC(Metadata);
HLO_PROTO_CODEC(Origin);

// value_codec.cc. Lists of lists are pairs of a source and a target.
HLO_PROTO_CODEC(BackendConfig);
HLO_PROTO_CODEC(BufferDonors);
HLO_PROTO_CODEC(FrontendAttributes);
HLO_PROTO_CODEC(IntLists);
HLO_PROTO_CODEC(ParameterAliases);
HLO_PROTO_CODEC(ResultAccuracy);

#undef HLO_PROTO_CODEC

// The same elements under `shape`, if that differs only in layouts and in which
// dimensions are dynamic. XLA keeps those on the instruction alone.
Literal WithShape(const Literal& literal, const Shape& shape);

// A proto refers to an axis by its place in the mesh.
std::vector<AxisRef> DecodeAxes(const Field& field, const Mesh& mesh);
void EncodeAxes(Encoder& out, uint32_t number, const std::vector<AxisRef>& axes,
                const Mesh& mesh);

// The entries point into the proto, its payloads and `profile_types`.
MetadataEntries DecodeMetadata(Decoder& decoder, std::string_view bytes,
                               IntList& profile_types);
void EncodeMetadata(Encoder& out, uint32_t number,
                    absl::Span<const MetadataEntry> entries);

// Bytes that are either in the field or among the module's payloads.
std::string_view DecodePayload(const Field& field);

// For a field whose absence means zero or empty.
template <typename T>
void EncodeUnlessBlank(Encoder& out, uint32_t number, const T& value) {
  if constexpr (std::is_integral_v<T> || std::is_same_v<T, std::string>) {
    if (value == T()) return;
  }
  Encode(out, number, value);
}

template <NumberedEnum Enum>
void DecodeEnumerator(const Field& field, int64_t number, Enum& value) {
  const auto found =
      std::ranges::find(kEnumNumbers<Enum>, number, &EnumNumber<Enum>::number);
  if (found != std::end(kEnumNumbers<Enum>)) {
    value = found->value;
  } else {
    field.Fail(Cat("has the unknown value ", number));
  }
}
template <NumberedEnum Enum>
void Decode(const Field& field, Enum& value) {
  DecodeEnumerator(field, field.Int(), value);
}
template <NumberedEnum Enum>
void Encode(Encoder& out, uint32_t number, const Enum& value) {
  const auto found =
      std::ranges::find(kEnumNumbers<Enum>, value, &EnumNumber<Enum>::value);
  if (found == std::end(kEnumNumbers<Enum>)) return out.Refuse("this value");
  out.Int(number, found->number);
}

// Any other enumeration is held as its word in the text.
template <SpelledEnum Enum>
  requires(!NumberedEnum<Enum>)
void Decode(const Field& field, Enum& value) {
  const auto words = SpellingsOf(value).words;
  const auto found = std::ranges::find(words, field.Bytes());
  if (found != words.end()) {
    value = static_cast<Enum>(found - words.begin());
  } else {
    field.Fail(Cat("has the unknown value ", Quoted(field.Bytes())));
  }
}
template <SpelledEnum Enum>
  requires(!NumberedEnum<Enum>)
void Encode(Encoder& out, uint32_t number, const Enum& value) {
  out.Bytes(number, EnumName(value));
}

template <typename T>
void Decode(const Field& field, std::vector<T>& values) {
  if constexpr (NumberedEnum<T>) {
    field.ForEachInt([&](int64_t number) {
      DecodeEnumerator(field, number, values.emplace_back());
    });
  } else {
    field.ForEach(
        [&](const Field& one) { Decode(one, values.emplace_back()); });
  }
}
template <typename T>
void Encode(Encoder& out, uint32_t number, const std::vector<T>& values) {
  for (const T& value : values) Encode(out, number, value);
}

template <typename T>
void Decode(const Field& field, std::optional<T>& value) {
  if (field.is_present()) Decode(field, value.emplace(T()));
}
template <typename T>
void Encode(Encoder& out, uint32_t number, const std::optional<T>& value) {
  if (value) Encode(out, number, *value);
}

template <RecordType T>
void Decode(const Field& field, T& value) {
  Message message(field, kRecord<T>.type);
  std::apply(
      [&](auto... each) {
        (Decode(message[each.number], value.*each.member), ...);
      },
      kRecord<T>.members);
}
template <RecordType T>
void Encode(Encoder& out, uint32_t number, const T& value) {
  out.Message(number, [&] {
    std::apply(
        [&](auto... each) {
          (EncodeUnlessBlank(out, each.number, value.*each.member), ...);
        },
        kRecord<T>.members);
  });
}

// Whether a kind of attribute value is read and written as one field.
template <typename T>
inline constexpr bool kHasCodec = !CanHoldReferences(KindOf<T>::kKind) &&
                                  !std::is_same_v<T, ShardingDomain> &&
                                  !std::is_same_v<T, OriginRecoveryTable>;

template <typename T>
T Decoded(const Field& field) {
  T value = {};
  Decode(field, value);
  return value;
}

}  // namespace hlo::internal::proto

#endif  // HLO_IO_PROTO_INTERNAL_CODEC_H_
