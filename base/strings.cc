#include "hlo/base/strings.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace hlo::internal {

std::string Quoted(std::string_view text) {
  constexpr size_t kMaxQuoted = 120;
  if (text.size() <= kMaxQuoted) return Cat("'", text, "'");
  return Cat("'", text.substr(0, kMaxQuoted), "...'");
}

std::string Counted(int64_t count, std::string_view noun) {
  return Cat(count, " ", noun, count == 1 ? "" : "s");
}

}  // namespace hlo::internal
