#include "hlo/base/diagnostic.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/types/span.h"

namespace hlo {

std::string_view DiagnosticCodeName(DiagnosticCode code) {
  static constexpr std::string_view kNames[] = {
#define HLO_DIAGNOSTIC(enumerator, spelling) spelling,
#include "hlo/base/diagnostic_codes.def"
#undef HLO_DIAGNOSTIC
  };
  return kNames[static_cast<size_t>(code)];
}

absl::Span<const DiagnosticCode> AllDiagnosticCodes() {
  static constexpr DiagnosticCode kCodes[] = {
#define HLO_DIAGNOSTIC(enumerator, spelling) DiagnosticCode::enumerator,
#include "hlo/base/diagnostic_codes.def"
#undef HLO_DIAGNOSTIC
  };
  return kCodes;
}

RenderedDiagnostic::RenderedDiagnostic(const Diagnostic& original)
    : diagnostic(original), text(original.ToString()) {
  if (original.range)
    position = original.source.PositionAt(original.range->begin);
  diagnostic.source =
      *Source::FromText("", std::string(original.source.name()));
}

void Diagnostics::Add(Diagnostic diagnostic) {
  if (diagnostic.severity == Severity::kError) ++error_count_;
  diagnostics_.push_back(std::move(diagnostic));
}

std::string Diagnostics::ToString(bool color) const {
  std::string text;
  for (const Diagnostic& diagnostic : *this) text += diagnostic.ToString(color);
  return text;
}

absl::Status Diagnostics::ToStatus() const {
  if (ok()) return absl::OkStatus();
  std::string text;
  for (const Diagnostic& diagnostic : *this) {
    if (diagnostic.severity == Severity::kError) text += diagnostic.ToString();
  }
  text.pop_back();  // The last line break.
  return absl::InvalidArgumentError(text);
}

}  // namespace hlo
