// The JSON of attribute values.

#ifndef HLO_EXPORT_JSON_INTERNAL_VALUES_H_
#define HLO_EXPORT_JSON_INTERNAL_VALUES_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/types/span.h"
#include "hlo/base/json_writer.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/metadata_fields.h"
#include "hlo/ir/module.h"
#include "hlo/printer/internal/unique_names.h"

namespace hlo::internal {

// The names by which the JSON refers to the parts of a module: as written,
// except that a repeat within one scope gets a suffix.
Renamings JsonNames(const Module& module);

// Has one Write() for each kind of value, and for the parts of those.
class JsonValueWriter {
 public:
  // `may_flush` is called where what `json` has written can be handed on.
  JsonValueWriter(const Module& module, JsonWriter& json,
                  std::function<void()> may_flush)
      : names_(JsonNames(module)),
        json_(json),
        may_flush_(std::move(may_flush)) {}

  template <typename T>
  void Field(std::string_view key, const T& value) {
    json_.Key(key);
    Write(value);
  }

  void WriteAny(const AttributeValue& value);

  void Write(absl::Span<const MetadataEntry> metadata);

  void Write(bool value) { json_.Bool(value); }
  void Write(int32_t value) { json_.Int(value); }
  void Write(int64_t value) { json_.Int(value); }
  void Write(float value);
  void Write(double value) { json_.Double(value); }
  void Write(std::string_view value) { json_.String(value); }
  void Write(const std::string& value) { json_.String(value); }
  void Write(const char* value) { json_.String(value); }
  template <SpelledEnum Enum>
  void Write(Enum value) {
    json_.String(EnumName(value));
  }
  template <typename T>
  void Write(const std::optional<T>& value) {
    value ? Write(*value) : void(json_.Null());
  }
  template <typename T>
  void Write(const std::vector<T>& values) {
    WriteEach(values);
  }
  template <typename Range>
  void WriteEach(const Range& values) {
    json_.BeginArray();
    for (const auto& value : values) Write(value);
    json_.EndArray();
  }

  void Write(Computation computation) { json_.String(names_.Of(computation)); }
  void Write(Instruction instruction) { json_.String(names_.Of(instruction)); }
  void Write(const RawText& raw);

  // In shapes.cc.
  void Write(const Shape& shape);
  void Write(const ProgramShape& shape);
  void Write(const Literal& literal);

  // In devices.cc.
  void Write(const ReplicaGroups& groups);
  void Write(const Sharding& sharding);
  void Write(const ShardingDomain& domain);

  void Write(const Alias& alias);
  void Write(const BackendConfig& config) { json_.String(config.text); }
  void Write(const BufferDonor& donor);
  void Write(const DimensionLabels& labels);
  void Write(const FrontendAttributes& attributes);
  void Write(const Origin& origin);
  void Write(const OriginRecovery& recovery);
  void Write(const PaddingDimension& dimension);
  void Write(const ParameterAliases& aliases) { Write(aliases.aliases); }
  void Write(const ResultAccuracy& accuracy);
  void Write(const SliceRange& range);
  void Write(const SparsityConfig& config);
  void Write(const Statistics& statistics);
  void Write(const WindowDimension& dimension);

 private:
  void Write(const AxisRef& axis);
  void Write(const DeviceList& devices);
  void Write(const Mesh& mesh);
  void Write(const Mesh::Axis& axis);
  void Write(const Metadata& metadata);
  void Write(const NamedSharding::Dimension& dimension);
  void Write(const OriginalArray& array);
  void Write(Sharding::Kind kind);
  void Write(const SparsityConfig::Operand& operand);

  void WriteElements(const Literal& literal);

  Renamings names_;
  JsonWriter& json_;
  std::function<void()> may_flush_;
  // Modules have few distinct shapes. The key is a shape's identity.
  absl::flat_hash_map<const void*, std::string> shapes_;
};

}  // namespace hlo::internal

#endif  // HLO_EXPORT_JSON_INTERNAL_VALUES_H_
