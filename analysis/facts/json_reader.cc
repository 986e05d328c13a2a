#include "hlo/analysis/facts/json_reader.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace hlo::internal {
namespace {

bool NormalizeWithin(size_t depth, Json& json) {
  if (json.is_number_float()) {
    const auto number = json.get<double>();
    if (std::abs(number) < 0x1p63 && number == std::trunc(number)) {
      json = static_cast<int64_t>(number);
    }
  }
  if (!json.is_structured()) return true;
  return depth > 0 && std::all_of(json.begin(), json.end(), [&](Json& member) {
           return NormalizeWithin(depth - 1, member);
         });
}

}  // namespace

// The library reads and frees without recursion. Its callback, which could stop
// at the limit, takes quadratic time on a list of objects.
Json ParseJson(std::string_view text) {
  Json json = Json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (!NormalizeWithin(kMaxJsonDepth, json)) return Json::value_t::discarded;
  return json;
}

}  // namespace hlo::internal
