#include "hlo/analysis/diff/internal/fields.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "hlo/analysis/diff/diff.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/effective_attributes.h"
#include "hlo/ir/internal/metadata_fields.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/references.h"
#include "hlo/ir/module.h"
#include "hlo/printer/printer.h"

namespace hlo::internal {
namespace {

// Makes a field of each value in a JSON object, named by its path. A list stays
// whole unless it starts with an object.
class JsonFlattener {
 public:
  // False if `json` is not an object; then `fields` is as it was.
  static bool Flatten(std::string_view name, std::string_view json,
                      DiffFields& fields) {
    const size_t size = fields.size();
    JsonFlattener flattener(name, json, fields);
    const bool ok = flattener.Peek() == '{' && flattener.Value() &&
                    flattener.Peek() == '\0' && flattener.rest_.empty();
    if (!ok) fields.resize(size);
    return ok;
  }

 private:
  // Values with a longer path stay whole, which bounds depth and memory.
  static constexpr size_t kMaxPath = 200;

  JsonFlattener(std::string_view name, std::string_view json,
                DiffFields& fields)
      : path_(name), rest_(json), fields_(fields) {}

  char Peek() {
    rest_ = ToStd(absl::StripLeadingAsciiWhitespace(ToAbsl(rest_)));
    return rest_.empty() ? '\0' : rest_[0];
  }

  bool Eat(char c) {
    if (Peek() != c) return false;
    rest_.remove_prefix(1);
    return true;
  }

  // The text up to the end of a key or value, without its white space.
  std::string Whole() {
    std::string text;
    size_t depth = 0;
    bool in_string = false;
    bool escaped = false;
    for (; !rest_.empty(); rest_.remove_prefix(1)) {
      const char c = rest_[0];
      if (in_string) {
        in_string = escaped || c != '"';
        escaped = !escaped && c == '\\';
      } else if (absl::ascii_isspace(c)) {
        continue;
      } else {
        const bool closes = c == '}' || c == ']';
        if (depth == 0 && (closes || c == ',' || c == ':')) break;
        if (closes) --depth;
        if (c == '{' || c == '[') ++depth;
        in_string = c == '"';
      }
      text += c;
    }
    return text;
  }

  bool Value() {
    const std::string_view start = rest_;
    if (path_.size() < kMaxPath) {
      if (Eat('{') && Peek() == '"') return Members('}');
      rest_ = start;
      if (Eat('[') && Peek() == '{') return Members(']');
      rest_ = start;
    }
    fields_.emplace_back(path_, Whole());
    return !fields_.back().second.empty();
  }

  bool Members(char closer) {
    const size_t parent_size = path_.size();
    for (size_t index = 0; index == 0 || Eat(','); ++index) {
      if (closer == ']') {
        Append(&path_, "[", index, "]");
      } else {
        const std::string key = Whole();
        if (key.size() < 2 || key[0] != '"' || !Eat(':')) return false;
        Append(&path_, ".", std::string_view(key).substr(1, key.size() - 2));
      }
      if (!Value()) return false;
      path_.resize(parent_size);
    }
    return Eat(closer);
  }

  std::string path_;
  std::string_view rest_;
  DiffFields& fields_;
};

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

// These tie a module to the program it came from, by name.
bool IsProvenance(AttributeId id) {
  return id == attr::kOrigin || id == attr::kOriginRecoveryTable ||
         id == attr::kDebugAttributes;
}

}  // namespace

void AppendAttributeFields(Attribute attribute, const DiffOptions& options,
                           DiffFields& fields) {
  if (!options.compare_metadata && IsProvenance(attribute.id())) return;
  const std::string_view name = attribute.name();
  const AttributeValue& value = attribute.value();
  const PrintOptions print_options = {.print_metadata =
                                          options.compare_metadata};
  if (const auto* raw = value.As<RawText>()) {
    fields.emplace_back(name, WithoutReferencedNames(*raw));
  } else if (const auto* map = value.As<FrontendAttributes>()) {
    for (const auto& [key, text] : *map) {
      fields.emplace_back(Cat(name, ".", key), Cat("\"", text, "\""));
    }
  } else if (const Sharding* common = CommonSharding(value)) {
    fields.emplace_back(name, PrintValue(*common, print_options));
  } else if (!CanHoldReferences(value.kind())) {
    const auto* config = value.As<BackendConfig>();
    if (config && JsonFlattener::Flatten(name, config->text, fields)) return;
    fields.emplace_back(name, PrintValue(value, print_options));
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
    fields.emplace_back(
        Cat("metadata", info.name.empty() ? "" : ".", info.name),
        info.number != nullptr    ? Cat(entry.number())
        : info.numbers != nullptr ? absl::StrJoin(entry.numbers(), ",")
                                  : Cat("\"", entry.text(), "\""));
  }
}

void AppendFieldChanges(const DiffFields& before, const DiffFields& after,
                        std::vector<FieldChange>& changes) {
  absl::flat_hash_map<std::string_view, std::vector<size_t>> positions;
  for (size_t i = after.size(); i-- > 0;) {
    positions[after[i].first].push_back(i);
  }
  std::vector<bool> is_old(after.size());
  for (const auto& [name, text] : before) {
    std::vector<size_t>& candidates = positions[name];
    if (candidates.empty()) {
      changes.push_back({name, text, std::nullopt});
      continue;
    }
    const size_t i = candidates.back();
    candidates.pop_back();
    is_old[i] = true;
    if (text != after[i].second)
      changes.push_back({name, text, after[i].second});
  }
  for (size_t i = 0; i < after.size(); ++i) {
    if (is_old[i]) continue;
    changes.push_back({after[i].first, std::nullopt, after[i].second});
  }
}

}  // namespace hlo::internal
