#include "hlo/analysis/diff/internal/fields.h"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_join.h"
#include "hlo/analysis/diff/diff.h"
#include "hlo/analysis/facts/json_reader.h"
#include "hlo/analysis/facts/normalizer.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/effective_attributes.h"
#include "hlo/ir/internal/metadata_fields.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/module.h"
#include "hlo/printer/printer.h"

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
  const std::string name(attribute.name());
  const AttributeValue& value = attribute.value();
  if (const auto* raw = value.As<RawText>())
    return fields.push_back({name, WithoutReferencedNames(*raw)});
  if (CanHoldReferences(value.kind())) return;
  if (const auto* map = value.As<FrontendAttributes>(); map && !map->empty()) {
    for (const auto& [key, text] : *map)
      fields.push_back({Cat(name, ".", key), Cat("\"", text, "\"")});
    return;
  }
  const auto* config = value.As<BackendConfig>();
  const Json json = config ? ParseJson(config->text) : Json();
  if (json.is_structured()) return AppendJsonFields(name, json, fields);
  const Sharding* common = CommonSharding(value);
  fields.push_back(
      {name, PrintValue(common ? *common : value,
                        {.print_metadata = options.compare_metadata})});
  if (const auto* sharding = value.As<Sharding>();
      sharding && !options.compare_metadata) {
    for (const std::string_view reduction : ReductionsIn(*sharding))
      fields.push_back({name + ".reduction", std::string(reduction)});
  }
}

DiffFields MetadataFields(Instruction instruction) {
  DiffFields fields;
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
  return fields;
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
    if (old.text != after[i].text)
      changes.push_back({old.name, old.text, after[i].text});
  }
  for (size_t i = 0; i < after.size(); ++i) {
    if (is_old[i]) continue;
    changes.push_back({after[i].name, std::nullopt, after[i].text});
  }
}

}  // namespace hlo::internal
