#include "hlo/lsp/value.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"
#include "hlo/analysis/facts/json_reader.h"

namespace hlo::lsp {
namespace {

using internal::Json;

const Json& JsonOf(const std::shared_ptr<const void>& json) {
  static const Json* const null = new Json();
  return json == nullptr ? *null : *static_cast<const Json*>(json.get());
}

// An editor's text may hold half of a surrogate pair, which the JSON library
// refuses. U+FFFD is as long in every encoding of positions.
std::string WithoutLoneSurrogates(std::string text) {
  constexpr size_t kEscapeSize = 6;
  const auto is_half = [&](size_t at, std::string_view digits) {
    return at + kEscapeSize <= text.size() && text.compare(at, 2, "\\u") == 0 &&
           absl::ascii_tolower(text[at + 2]) == 'd' &&
           digits.find(absl::ascii_tolower(text[at + 3])) !=
               std::string_view::npos;
  };
  for (size_t at = 0; (at = text.find('\\', at)) != std::string::npos;
       at += 2) {
    if (is_half(at, "89ab") && is_half(at + kEscapeSize, "cdef")) {
      at += kEscapeSize;
    } else if (is_half(at, "89abcdef")) {
      text.replace(at, kEscapeSize, "\\ufffd");
    }
  }
  return text;
}

}  // namespace

Value Value::Parse(std::string_view text) {
  const auto json = std::make_shared<const Json>(
      internal::ParseJson(WithoutLoneSurrogates(std::string(text))));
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
