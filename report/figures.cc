#include "hlo/report/figures.h"

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/report/quantity.h"
#include "hlo/shape/brief_text.h"

namespace hlo::internal {
namespace {

// Returns three digits and one of `units`, each a thousand times the one
// before.
std::string ThreeDigits(double value, absl::Span<const char* const> units) {
  double scaled = value;
  for (const char* unit : units) {
    if (scaled < 999.5) {
      const int decimals = (scaled < 9.995 ? 1 : 0) + (scaled < 99.95 ? 1 : 0);
      return absl::StrFormat("%.*f %s", decimals, scaled, unit);
    }
    scaled /= 1000;
  }
  return absl::StrFormat("%.2e %s", scaled * 1000, units.back());
}

}  // namespace

std::string CountFigure(Quantity count) {
  if (count < 1000) return count.ToString();
  return ThreeDigits(count.ToDouble() / 1000, {"k", "M", "G", "T", "P", "E"});
}

std::string ByteFigure(Quantity bytes) {
  const std::optional<int64_t> small = bytes.ToInt64();
  return small ? BriefByteText(*small)
               : absl::StrFormat("%.2e B", bytes.ToDouble());
}

std::string TimeFigure(double seconds) {
  return ThreeDigits(seconds * 1e9, {"ns", "us", "ms", "s"});
}

std::string PercentFigure(double percent) {
  return percent > 0 ? absl::StrFormat("%.1f%%", percent) : "";
}

std::optional<double> ReadByteFigure(std::string_view text) {
  const std::string lower = absl::AsciiStrToLower(ToAbsl(text));
  absl::string_view rest = lower;
  const bool has_b = absl::ConsumeSuffix(&rest, "b");
  const bool has_i = absl::ConsumeSuffix(&rest, "i");
  const size_t power =
      rest.empty() ? 0 : std::string_view("kmgtp").find(rest.back()) + 1;
  rest.remove_suffix(power > 0 ? 1 : 0);
  double number = 0;
  if ((has_i && power == 0) || !absl::SimpleAtod(rest, &number) ||
      !std::isfinite(number) || number < 0)
    return std::nullopt;
  return std::round(number * std::pow(has_b && !has_i ? 1000 : 1024, power));
}

}  // namespace hlo::internal
