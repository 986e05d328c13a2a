#include "hlo/lsp/value.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hlo/analysis/facts/json_reader.h"

namespace hlo::lsp {
namespace {

using internal::Json;

const Json& JsonOf(const std::shared_ptr<const void>& json) {
  static const Json* const null = new Json();
  return json == nullptr ? *null : *static_cast<const Json*>(json.get());
}

}  // namespace

Value Value::Parse(std::string_view text) {
  const auto json = std::make_shared<const Json>(internal::ParseJson(text));
  return json->is_discarded() ? Value() : Value(json);
}

bool Value::is_null() const { return JsonOf(json_).is_null(); }

Value Value::operator[](std::string_view key) const {
  const Json& json = JsonOf(json_);
  const auto member = json.find(key);
  return member == json.end() ? Value() : Value({json_, &*member});
}

std::vector<Value> Value::Items() const {
  std::vector<Value> items;
  if (!JsonOf(json_).is_array()) return items;
  for (const Json& item : JsonOf(json_)) items.push_back(Value({json_, &item}));
  return items;
}

std::optional<std::string_view> Value::Text() const {
  const auto* text = JsonOf(json_).get_ptr<const std::string*>();
  return text == nullptr ? std::nullopt
                         : std::optional<std::string_view>(*text);
}

std::optional<int64_t> Value::Integer() const {
  const Json& json = JsonOf(json_);
  if (json.is_number_unsigned()) {
    return std::min<uint64_t>(json.get<uint64_t>(),
                              std::numeric_limits<int64_t>::max());
  }
  if (json.is_number_integer()) return json.get<int64_t>();
  return std::nullopt;
}

bool Value::IsTrue() const { return JsonOf(json_) == true; }

std::string Value::ToString() const { return JsonOf(json_).dump(); }

}  // namespace hlo::lsp
