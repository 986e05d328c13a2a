// One rule for each kind of attribute value that needs no module around it.

#ifndef HLO_PARSER_INTERNAL_VALUE_PARSER_H_
#define HLO_PARSER_INTERNAL_VALUE_PARSER_H_

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hlo/base/internal/arena.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/metadata_fields.h"
#include "hlo/parser/internal/reader.h"
#include "hlo/parser/internal/shape_parser.h"

namespace hlo::internal {

// Absent after an error, or if the reader now has a foreign value to take.
// `kind` must be one that cannot hold references.
std::optional<AttributeValue> ReadValue(Reader& reader, ValueKind kind);

// value_parser.cc
inline bool Read(Reader& reader, int64_t& value) {
  return reader.ReadInt(value);
}
bool Read(Reader& reader, bool& value);
bool Read(Reader& reader, float& value);
bool Read(Reader& reader, std::string& value);
bool Read(Reader& reader, ApiVersion& version);
bool Read(Reader& reader, BoolList& values);
bool Read(Reader& reader, ProgramShape& shape);
bool Read(Reader& reader, BackendConfig& config);
bool Read(Reader& reader, FrontendAttributes& attributes);
bool Read(Reader& reader, ResultAccuracy& accuracy);
bool Read(Reader& reader, Statistics& statistics);
bool ReadEnumerator(Reader& reader, EnumSpellings spellings, uint8_t& index);
// For a `key` of ReadFields() that is none of `known`.
bool FailUnknownField(Reader& reader, std::string_view key,
                      std::initializer_list<std::string_view> known);

// geometry_parser.cc
bool Read(Reader& reader, Window& window);
bool ReadWindowFields(Reader& reader, Window& window);  // Without braces.
bool Read(Reader& reader, Padding& padding);
bool Read(Reader& reader, SliceRange& range);
bool Read(Reader& reader, DimensionLabels& labels);
bool Read(Reader& reader, SparsityConfig& config);

// alias_parser.cc
bool Read(Reader& reader, Alias& alias);
bool Read(Reader& reader, ParameterAliases& aliases);
bool Read(Reader& reader, BufferDonors& donors);

// origin_parser.cc
bool Read(Reader& reader, Origin& origin);
bool Read(Reader& reader, OriginRecoveryTable& table);

// device_parser.cc
bool ReadIotaDevices(Reader& reader, DeviceList& devices);
bool AtMesh(const Reader& reader);
bool Read(Reader& reader, Mesh& mesh);
// `{'x', 'y':(1)2}`. If `is_open` is given, the list may end with `?`.
bool ReadAxes(Reader& reader, const Mesh& mesh, std::vector<AxisRef>& axes,
              bool* is_open = nullptr);
bool Read(Reader& reader, ReplicaGroups& groups);

// sharding_parser.cc
bool Read(Reader& reader, Sharding& sharding);
bool Read(Reader& reader, ShardingDomain& domain);

// literal_parser.cc
bool ReadConstant(Reader& reader, const Shape& shape, Literal& literal);
bool Read(Reader& reader, Literal& literal);  // With its shape.

// metadata_parser.cc. Text that needs unescaping is put in `arena`.
bool ReadMetadata(Reader& reader, Arena& arena, MetadataEntries& entries);
bool Read(Reader& reader, Metadata& metadata);
bool Read(Reader& reader, StackFrameTables& tables);

// raw_text_parser.cc. Passes over a value of unknown grammar.
bool SkipRawValue(Reader& reader);

template <SpelledEnum Enum>
bool Read(Reader& reader, Enum& value) {
  uint8_t index = 0;
  if (!ReadEnumerator(reader, SpellingsOf(value), index)) return false;
  value = static_cast<Enum>(index);
  return true;
}

template <typename T>
bool Read(Reader& reader, std::vector<T>& values) {
  return reader.ReadList('{', '}',
                         [&] { return Read(reader, values.emplace_back()); });
}

}  // namespace hlo::internal

#endif  // HLO_PARSER_INTERNAL_VALUE_PARSER_H_
