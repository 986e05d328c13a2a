#include "hlo/analysis/diff/internal/fields.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/hash/hash.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_join.h"
#include "hlo/analysis/diff/diff.h"
#include "hlo/analysis/internal/json_reader.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/effective_attributes.h"
#include "hlo/ir/internal/metadata_fields.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/references.h"
#include "hlo/ir/module.h"
#include "hlo/ir/semantics.h"
#include "hlo/printer/printer.h"
#include "hlo/shape/internal/checked_int.h"

namespace hlo::internal {
namespace {

// A key that could be taken for a path, or for none, is quoted.
std::string MemberPath(std::string_view path, const std::string& key) {
  const bool is_plain = !key.empty() && key.find_first_of(".[") == key.npos;
  return is_plain ? Cat(path, ".", key) : Cat(path, "[", Json(key).dump(), "]");
}

// Makes a field of each value in `json`, named by its path. A list stays whole
// unless it starts with an object, as does all beyond a long path.
void AppendJsonFields(const std::string& path, const Json& json,
                      DiffFields& fields) {
  constexpr size_t kMaxPath = 200;
  if (path.size() >= kMaxPath || !json.is_structured() || json.empty() ||
      (json.is_array() && !json.front().is_object())) {
    fields.push_back({path, json.dump()});
    return;
  }
  for (const auto& member : json.items()) {
    AppendJsonFields(json.is_array() ? Cat(path, "[", member.key(), "]")
                                     : MemberPath(path, member.key()),
                     member.value(), fields);
  }
}

// A form that stands for more devices than this is compared as it is spelt.
constexpr int64_t kMostDevicesCompared = int64_t{1} << 16;

std::string NormalGroups(const ReplicaGroups& groups) {
  const CheckedInt devices = CheckedInt(groups.group_count().value_or(-1)) *
                             groups.group_size().value_or(-1);
  if (devices.overflowed() || devices.value() > kMostDevicesCompared) return "";
  const absl::StatusOr<IntLists> lists = groups.Expand();
  return lists.ok() ? Cat(absl::HashOf(*lists)) : "";
}

// Puts one number in the place of the devices of each leaf.
void HashDevices(Sharding& sharding) {
  for (Sharding& element : sharding.elements) HashDevices(element);
  const std::optional<int64_t> count = sharding.devices.size();
  if (sharding.kind != Sharding::Kind::kTiled || !count ||
      *count > kMostDevicesCompared)
    return;
  if (const absl::StatusOr<IntList> ids = sharding.devices.Expand(); ids.ok()) {
    sharding.devices = {.ids = {static_cast<int64_t>(absl::HashOf(*ids) >> 1)}};
  }
}

// XLA keeps the way in which an unreduced value is to be reduced in metadata,
// where it counts whether or not other metadata does.
void AppendReductions(const std::string& name, const Sharding& sharding,
                      DiffFields& fields) {
  for (size_t i = 0; i < sharding.elements.size(); ++i) {
    AppendReductions(Cat(name, "[", i, "]"), sharding.elements[i], fields);
  }
  for (const Metadata& metadata : sharding.metadata) {
    if (metadata.op_type != kReductionOpType) continue;
    fields.push_back({Cat(name, ".reduction"), metadata.op_name});
  }
}

void AppendShardingFields(std::string_view name, const Sharding& sharding,
                          const PrintOptions& options, DiffFields& fields) {
  Sharding normal = sharding;
  HashDevices(normal);
  fields.push_back({std::string(name), PrintValue(sharding, options),
                    PrintValue(normal, options)});
  if (!options.print_metadata)
    AppendReductions(std::string(name), sharding, fields);
}

std::string WithoutReferencedNames(const RawText& raw) {
  const std::string_view text = raw.text;
  std::string result;
  size_t done = 0;
  for (const RawText::Reference& reference : raw.references) {
    Append(&result, text.substr(done, reference.offset - done));
    if (result.ends_with('%')) result.pop_back();
    result += "%_";
    done = reference.offset + reference.size;
  }
  return Cat(result, text.substr(done));
}

}  // namespace

void AppendAttributeFields(Attribute attribute, const DiffOptions& options,
                           DiffFields& fields) {
  if (!options.compare_metadata && IsDebugInformation(attribute.id())) return;
  const std::string_view name = attribute.name();
  const AttributeValue& value = attribute.value();
  const PrintOptions print_options = {.print_metadata =
                                          options.compare_metadata};
  if (const auto* raw = value.As<RawText>()) {
    fields.push_back({std::string(name), WithoutReferencedNames(*raw)});
  } else if (const auto* map = value.As<FrontendAttributes>()) {
    for (const auto& [key, text] : *map) {
      fields.push_back({Cat(name, ".", key), Cat("\"", text, "\"")});
    }
  } else if (const auto* sharding = value.As<Sharding>()) {
    const Sharding* common = CommonSharding(value);
    AppendShardingFields(name, common ? *common : *sharding, print_options,
                         fields);
  } else if (const auto* groups = value.As<ReplicaGroups>()) {
    fields.push_back(
        {std::string(name), PrintValue(value), NormalGroups(*groups)});
  } else if (!CanHoldReferences(value.kind())) {
    const auto* config = value.As<BackendConfig>();
    const Json json = config ? ParseJson(config->text) : Json();
    if (json.is_structured()) return AppendJsonFields(Cat(name), json, fields);
    fields.push_back({std::string(name), PrintValue(value, print_options)});
  }
}

void AppendMetadataFields(Instruction instruction, DiffFields& fields) {
  for (const MetadataEntry& entry : Access::Record(instruction).metadata()) {
    if (entry.field() == MetadataField::kStackFrameId ||
        entry.field() == MetadataField::kSchedulingName ||
        entry.field() == MetadataField::kDeduplicatedName) {
      continue;
    }
    const MetadataFieldInfo& info = InfoOf(entry.field());
    fields.push_back({Cat("metadata", info.name.empty() ? "" : ".", info.name),
                      info.number != nullptr ? Cat(entry.number())
                      : info.numbers != nullptr
                          ? absl::StrJoin(entry.numbers(), ",")
                          : Cat("\"", entry.text(), "\"")});
  }
}

void AppendFieldChanges(const DiffFields& before, const DiffFields& after,
                        std::vector<FieldChange>& changes) {
  absl::flat_hash_map<std::string_view, std::vector<size_t>> positions;
  for (size_t i = after.size(); i-- > 0;) {
    positions[after[i].name].push_back(i);
  }
  std::vector<bool> is_old(after.size());
  for (const DiffField& old : before) {
    std::vector<size_t>& candidates = positions[old.name];
    if (candidates.empty()) {
      changes.push_back({old.name, old.text, std::nullopt});
      continue;
    }
    const size_t i = candidates.back();
    candidates.pop_back();
    is_old[i] = true;
    if (old.meaning() != after[i].meaning())
      changes.push_back({old.name, old.text, after[i].text});
  }
  for (size_t i = 0; i < after.size(); ++i) {
    if (is_old[i]) continue;
    changes.push_back({after[i].name, std::nullopt, after[i].text});
  }
}

}  // namespace hlo::internal
