#include "hlo/analysis/facts/backend_config.h"

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "hlo/analysis/facts/json_reader.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/module.h"

namespace hlo::internal {
namespace {

std::string InCamelCase(std::string_view key) {
  std::string camel;
  for (size_t i = 0; i < key.size(); ++i) {
    if (key[i] == '_') continue;
    camel += i > 0 && key[i - 1] == '_' ? absl::ascii_toupper(key[i]) : key[i];
  }
  return camel;
}

}  // namespace

std::string_view ConfigText(Instruction instruction) {
  const BackendConfig* config = instruction.Get(attr::kBackendConfig);
  return config == nullptr ? std::string_view() : config->text;
}

const Json& Member(const Json& object, std::string_view key) {
  static const Json* const kNull = new Json();
  auto member = object.find(key);
  if (member == object.end()) member = object.find(InCamelCase(key));
  return member == object.end() ? *kNull : *member;
}

const Json& Unwrapped(const Json& config, std::string_view wrapper) {
  const Json& inner = Member(config, wrapper);
  return inner.is_null() ? config : inner;
}

int64_t IntegerIn(const Json& value) {
  if (value.is_number_integer()) return value.get<int64_t>();
  int64_t number = 0;
  return value.is_string() &&
                 absl::SimpleAtoi(value.get<std::string>(), &number)
             ? number
             : 0;
}

IntList IntegersIn(const Json& list) {
  IntList numbers;
  for (const Json& value : list) numbers.push_back(IntegerIn(value));
  return numbers;
}

std::optional<int64_t> IntegerInDictionary(std::string_view dictionary,
                                           std::string_view key) {
  for (const std::string_view before : {"{", " "}) {
    const std::string opening = Cat(before, key, " = ");
    const size_t at = dictionary.find(opening);
    if (at == std::string_view::npos) continue;
    const std::string_view rest = dictionary.substr(at + opening.size());
    int64_t number = 0;
    if (std::from_chars(rest.data(), rest.data() + rest.size(), number).ec ==
        std::errc())
      return number;
  }
  return std::nullopt;
}

}  // namespace hlo::internal
