#include "hlo/report/quantity.h"

#include <cstdint>
#include <limits>
#include <optional>
#include <ostream>
#include <string>

#include "absl/strings/str_format.h"

namespace hlo {

std::optional<int64_t> Quantity::ToInt64() const {
  if (*this > std::numeric_limits<int64_t>::max()) return std::nullopt;
  return static_cast<int64_t>(value_);
}

std::string Quantity::ToString() const { return absl::StrFormat("%d", value_); }

std::ostream& operator<<(std::ostream& out, Quantity quantity) {
  return out << quantity.ToString();
}

}  // namespace hlo
