#include "hlo/export/json/internal/values.h"

#include <charconv>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <string_view>
#include <variant>

#include "absl/container/flat_hash_set.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/export/json/json.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/metadata_fields.h"
#include "hlo/ir/module.h"
#include "hlo/ir/values.h"

namespace hlo::internal {

Renamings JsonNames(const Module& module) {
  Renamings names;
  // No name in a text holds `#`, and ids are distinct.
  const auto rename_repeats = [&](auto scope) {
    absl::flat_hash_set<std::string_view> taken(scope.size());
    for (const auto part : scope) {
      if (taken.insert(part.name()).second) continue;
      names.Set(part, Cat(part.name(), "#", part.id()));
    }
  };
  rename_repeats(module.computations());
  for (const Computation computation : module.computations()) {
    rename_repeats(computation.instructions());
  }
  return names;
}

void JsonValueWriter::WriteAny(const AttributeValue& value) {
  value.Visit([this](const auto& typed) { this->Write(typed); });
}

// As a double, 0.1f would have seventeen digits.
void JsonValueWriter::Write(float value) {
  if (!std::isfinite(value)) return Write(double{value});
  char digits[32];
  char* end = std::to_chars(digits, std::end(digits), value).ptr;
  json_.Raw(std::string_view(digits, end));
}

void JsonValueWriter::Write(absl::Span<const MetadataEntry> metadata) {
  json_.BeginObject();
  while (!metadata.empty() && metadata[0].field() != MetadataField::kUnknown) {
    const MetadataEntry& entry = metadata[0];
    const MetadataFieldInfo& info = InfoOf(entry.field());
    json_.Key(info.name);
    if (info.number != nullptr) {
      json_.Int(entry.number());
    } else if (info.numbers != nullptr) {
      json_.IntArray(entry.numbers());
    } else {
      json_.String(entry.text());
    }
    metadata.remove_prefix(1);
  }
  if (!metadata.empty()) {
    json_.Key("unknown_fields").BeginArray();
    for (const MetadataEntry& entry : metadata) json_.String(entry.text());
    json_.EndArray();
  }
  json_.EndObject();
}

void JsonValueWriter::Write(const Metadata& metadata) {
  const MetadataEntries entries = ToEntries(metadata);
  Write(absl::MakeConstSpan(entries));
}

void JsonValueWriter::Write(const RawText& raw) {
  json_.BeginObject();
  Field("raw", raw.text);
  json_.Key("references").BeginArray();
  for (const RawText::Reference& reference : raw.references) {
    const bool is_instruction =
        std::holds_alternative<Instruction>(reference.target);
    json_.BeginObject().Key(is_instruction ? "instruction" : "computation");
    std::visit([this](auto target) { this->Write(target); }, reference.target);
    json_.EndObject();
  }
  json_.EndArray().EndObject();
}

void JsonValueWriter::Write(const Alias& alias) {
  json_.BeginObject();
  Field("output_index", alias.output_index);
  Field("operand", alias.operand);
  Field("operand_index", alias.operand_index);
  Field("must_alias", alias.must_alias);
  json_.EndObject();
}

void JsonValueWriter::Write(const BufferDonor& donor) {
  json_.BeginObject();
  Field("parameter", donor.parameter);
  Field("index", donor.index);
  json_.EndObject();
}

void JsonValueWriter::Write(const DimensionLabels& labels) {
  json_.BeginObject();
  Field("input_batch", labels.input_batch);
  Field("input_feature", labels.input_feature);
  Field("input_spatial", labels.input_spatial);
  Field("kernel_input_feature", labels.kernel_input_feature);
  Field("kernel_output_feature", labels.kernel_output_feature);
  Field("kernel_spatial", labels.kernel_spatial);
  Field("output_batch", labels.output_batch);
  Field("output_feature", labels.output_feature);
  Field("output_spatial", labels.output_spatial);
  json_.EndObject();
}

void JsonValueWriter::Write(const FrontendAttributes& attributes) {
  json_.BeginObject();
  for (const auto& [key, value] : attributes) Field(key, value);
  json_.EndObject();
}

void JsonValueWriter::Write(const OriginalArray& array) {
  json_.BeginObject();
  Field("instruction", array.instruction);
  Field("index", array.index);
  json_.EndObject();
}

void JsonValueWriter::Write(const Origin& origin) {
  switch (origin.kind) {
    case Origin::Kind::kLeaf:
      return Write(origin.array);
    case Origin::Kind::kTuple:
      return Write(origin.elements);
    case Origin::Kind::kSyntheticCall:
      return Write("synthetic_call");
  }
}

void JsonValueWriter::Write(const OriginRecovery& recovery) {
  json_.BeginObject();
  Field("original", recovery.original);
  Field("replacement", recovery.replacement);
  json_.Key("module");
  recovery.module ? json_.Raw(PrintJson(*recovery.module)) : json_.Null();
  json_.EndObject();
}

void JsonValueWriter::Write(const PaddingDimension& dimension) {
  json_.BeginObject();
  Field("low", dimension.low);
  Field("high", dimension.high);
  Field("interior", dimension.interior);
  json_.EndObject();
}

void JsonValueWriter::Write(const ResultAccuracy& accuracy) {
  json_.BeginObject();
  Field("mode", kAccuracyModes[static_cast<size_t>(accuracy.mode)]);
  if (accuracy.mode == ResultAccuracy::Mode::kTolerance) {
    Field("absolute_tolerance", accuracy.absolute_tolerance);
    Field("relative_tolerance", accuracy.relative_tolerance);
    Field("ulps", accuracy.ulps);
  }
  json_.EndObject();
}

void JsonValueWriter::Write(const SliceRange& range) {
  json_.BeginObject();
  Field("start", range.start);
  Field("limit", range.limit);
  Field("stride", range.stride);
  json_.EndObject();
}

void JsonValueWriter::Write(const SparsityConfig::Operand& operand) {
  json_.BeginObject();
  Field("nonzero_count", operand.nonzero_count);
  Field("block_size", operand.block_size);
  Field("dimension", operand.dimension);
  Field("stride", operand.stride);
  json_.EndObject();
}

void JsonValueWriter::Write(const SparsityConfig& config) {
  json_.BeginObject();
  Field("lhs", config.lhs);
  Field("rhs", config.rhs);
  json_.EndObject();
}

void JsonValueWriter::Write(const Statistics& statistics) {
  json_.BeginObject();
  Field("visualizing_index", statistics.visualizing_index);
  json_.Key("values").BeginArray();
  for (const auto& [name, value] : statistics.values) {
    json_.BeginObject();
    Field("name", name);
    Field("value", value);
    json_.EndObject();
  }
  json_.EndArray().EndObject();
}

void JsonValueWriter::Write(const WindowDimension& dimension) {
  json_.BeginObject();
  Field("size", dimension.size);
  Field("stride", dimension.stride);
  Field("padding_low", dimension.padding_low);
  Field("padding_high", dimension.padding_high);
  Field("base_dilation", dimension.base_dilation);
  Field("window_dilation", dimension.window_dilation);
  Field("is_reversed", dimension.is_reversed);
  json_.EndObject();
}

}  // namespace hlo::internal
