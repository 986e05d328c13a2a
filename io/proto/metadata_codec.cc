// OpMetadata and OriginalValueProto: where an instruction came from.

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string_view>
#include <utility>

#include "absl/types/span.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"
#include "hlo/io/proto/internal/codec.h"
#include "hlo/io/proto/internal/schema.h"
#include "hlo/io/proto/internal/wire.h"
#include "hlo/ir/internal/metadata_fields.h"
#include "hlo/ir/values.h"
#include "hlo/shape/shape.h"

namespace hlo::internal::proto {
namespace {

constexpr const char* kMetadataType = "OpMetadata";

// In the order of MetadataField.
constexpr auto kMetadataNumbers =
    std::to_array<uint8_t>({1, 2, 3, 4, 17, 18, 19, 5, 12, 16, 15, 20});
static_assert(kMetadataNumbers.size() ==
              static_cast<size_t>(MetadataField::kUnknown));

constexpr std::pair<uint32_t, std::string_view> kMetadataLeftOut[] = {
    {6, "creation_pass_id"},
    {7, "logical_creation_pass_id"},
    {8, "size_of_generated_code_in_bytes"},
    {9, "size_of_memory_working_set_in_bytes"},
    {10, "profile_info"},
    {13, "preserve_layout"},
};

struct OriginProto {
  enum Number : uint8_t { kElements = 1, kIsSyntheticCall = 2 };
  enum Element : uint8_t { kIndex = 1, kArray = 2 };
};

void WarnOfMetadataField(const Field& field) {
  for (const auto& [number, name] : kMetadataLeftOut) {
    if (number == field.number()) return field.LeaveOut(name);
  }
  field.decoder().WarnOfField(kMetadataType, field.number(), "is unknown");
}

MetadataEntry DecodeEntry(const Field& field, MetadataField which,
                          IntList& profile_types) {
  const MetadataFieldInfo& info = InfoOf(which);
  if (info.text != nullptr) return {which, field.Bytes()};
  if (info.number != nullptr) return {which, static_cast<int32_t>(field.Int())};
  if (info.optional_text != nullptr) return {which, DecodePayload(field)};
  Decode(field, profile_types);
  return {which, absl::MakeConstSpan(profile_types)};
}

// The proto lists the leaves, so what is skipped on the way is an empty tuple.
Origin* MakeLeafAt(const IntList& index, Origin& root, Decoder& decoder) {
  Origin* node = &root;
  for (const int64_t i : index) {
    const int64_t size = std::ssize(node->elements);
    if (node->kind != Origin::Kind::kTuple || i < 0 ||
        i >= Shape::kMaxSubshapes)
      return nullptr;
    if (i >= size) {
      if (!decoder.Expand((i - size) * sizeof(Origin))) return nullptr;
      node->elements.resize(i + 1, {.kind = Origin::Kind::kTuple});
    }
    node = &node->elements[i];
  }
  if (node->kind != Origin::Kind::kTuple || !node->elements.empty())
    return nullptr;
  node->kind = Origin::Kind::kLeaf;
  return node;
}

void EncodeLeaves(Encoder& out, const Origin& node, IntList& index) {
  if (node.kind == Origin::Kind::kLeaf) {
    return out.Message(OriginProto::kElements, [&] {
      out.Ints(OriginProto::kIndex, index);
      Encode(out, OriginProto::kArray, node.array);
    });
  }
  index.push_back(0);
  for (const Origin& element : node.elements) {
    EncodeLeaves(out, element, index);
    ++index.back();
  }
  index.pop_back();
}

}  // namespace

// Most instructions have their own, so this goes without a Message.
MetadataEntries DecodeMetadata(Decoder& decoder, std::string_view bytes,
                               IntList& profile_types) {
  std::array<MetadataEntry, kMetadataNumbers.size()> found;
  uint32_t seen = 0;
  WireReader reader(bytes);
  const char* start = reader.cursor();
  for (WireField wire; reader.Next(wire); start = reader.cursor()) {
    const Field field(decoder, kMetadataType, wire, {start, reader.cursor()});
    const size_t place = std::ranges::find(kMetadataNumbers, wire.number) -
                         kMetadataNumbers.begin();
    if (place == found.size()) {
      WarnOfMetadataField(field);
      continue;
    }
    found[place] =
        DecodeEntry(field, static_cast<MetadataField>(place), profile_types);
    seen |= 1U << place;
  }
  if (reader.damage() != WireReader::Damage::kNone)
    FailDamaged(decoder, kMetadataType, reader.damage());
  MetadataEntries entries;
  for (; seen != 0; seen &= seen - 1) {
    const MetadataEntry& entry = found[std::countr_zero(seen)];
    if (!entry.is_blank()) entries.push_back(entry);
  }
  return entries;
}

void EncodeMetadata(Encoder& out, uint32_t number,
                    absl::Span<const MetadataEntry> entries) {
  out.Message(number, [&] {
    for (const MetadataEntry& entry : entries) {
      if (entry.field() == MetadataField::kUnknown) {
        return out.Refuse(Cat("the unknown field ", Quoted(entry.text())));
      }
      const MetadataFieldInfo& info = InfoOf(entry.field());
      const uint32_t own = kMetadataNumbers[static_cast<size_t>(entry.field())];
      if (info.text != nullptr) out.String(own, entry.text());
      if (info.number != nullptr) out.Int(own, entry.number());
      if (info.numbers != nullptr) out.Ints(own, entry.numbers());
      if (info.optional_text != nullptr)
        out.Message(own, [&] { out.Bytes(kOnlyField, entry.text()); });
    }
  });
}

void Decode(const Field& field, Metadata& value) {
  IntList profile_types;
  value = FromEntries(
      DecodeMetadata(field.decoder(), field.OnlyBytes(), profile_types));
  if (value.metadata_payload)
    field.decoder().Expand(value.metadata_payload->size());
}
void Encode(Encoder& out, uint32_t number, const Metadata& value) {
  EncodeMetadata(out, number, ToEntries(value));
}

void Decode(const Field& field, Origin& value) {
  Message in(field, "OriginalValueProto");
  if (in[OriginProto::kIsSyntheticCall].Int() != 0) {
    value.kind = Origin::Kind::kSyntheticCall;
    return;
  }
  value.kind = Origin::Kind::kTuple;
  in[OriginProto::kElements].ForEach([&](const Field& one) {
    Message element(one, "OriginalValueElementProto");
    const auto index = Decoded<IntList>(element[OriginProto::kIndex]);
    Origin* leaf = std::ssize(index) <= Shape::kMaxDepth
                       ? MakeLeafAt(index, value, one.decoder())
                       : nullptr;
    if (leaf != nullptr)
      return Decode(element[OriginProto::kArray], leaf->array);
    one.Fail("has an index that is repeated or out of range");
  });
}
void Encode(Encoder& out, uint32_t number, const Origin& value) {
  out.Message(number, [&] {
    if (value.kind == Origin::Kind::kSyntheticCall)
      return out.Int(OriginProto::kIsSyntheticCall, 1);
    IntList index;
    EncodeLeaves(out, value, index);
  });
}

}  // namespace hlo::internal::proto
