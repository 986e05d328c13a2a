#include "hlo/io/proto/internal/decoder.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"

namespace hlo::internal::proto {

bool Decoder::Fail(DiagnosticCode code, std::string_view message) {
  if (ok()) Add(code, Severity::kError, message);
  return false;
}

bool Decoder::Expand(size_t bytes) {
  if (bytes > room_) {
    return Fail(DiagnosticCode::kLimitExceeded,
                Cat("what this proto refers to would make it over ",
                    kMostGrowth, " times as large"));
  }
  room_ -= bytes;
  return true;
}

void Decoder::Warn(DiagnosticCode code, std::string message) {
  constexpr size_t kMostWarnings = 100;
  if (!ok() || warnings_.size() > kMostWarnings) return;
  const auto [warning, is_new] = warnings_.insert(std::move(message));
  if (!is_new) return;
  Add(code, Severity::kWarning,
      warnings_.size() <= kMostWarnings
          ? *warning
          : Cat("there are more warnings than these ", kMostWarnings));
}

void Decoder::WarnOfField(std::string_view type, uint32_t number,
                          std::string_view reason) {
  Warn(DiagnosticCode::kUnknownField,
       Cat("field ", number, " of ", type, " ", reason, ", and is left out"));
}

void Decoder::Add(DiagnosticCode code, Severity severity,
                  std::string_view message) {
  std::string place;
  if (instruction) Append(&place, Quoted(*instruction), " in ");
  if (computation) Append(&place, Quoted(*computation), ": ");
  diagnostics_.Add({.code = code,
                    .severity = severity,
                    .source = file_,
                    .message = Cat(place, message),
                    .computation = std::string(computation.value_or("")),
                    .instruction = std::string(instruction.value_or(""))});
}

}  // namespace hlo::internal::proto
