#include "hlo/infer/internal/operation.h"

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <string_view>

#include "hlo/base/diagnostic.h"
#include "hlo/infer/internal/rules.h"
#include "hlo/ir/internal/effective_attributes.h"
#include "hlo/ir/internal/opcode_info.h"

namespace hlo::internal {

Inferred Operation::Infer() {
  static constexpr Inferred (*kRules[])(Operation&) = {
#define HLO_SHAPE_RULE(Name) Infer##Name,
#include "hlo/ir/internal/shape_rules.def"
#undef HLO_SHAPE_RULE
  };
  Inferred result = kRules[static_cast<size_t>(InfoOf(opcode()).rule)](*this);
  if (too_large_) return BadResult("the result of {} is too large", opcode());
  return result;
}

int64_t Operation::NarrowSize(absl::int128 size) {
  if (size <= std::numeric_limits<int64_t>::max())
    return static_cast<int64_t>(size);
  too_large_ = true;
  return std::numeric_limits<int64_t>::max();
}

void Operation::WarnUnless(bool passed) {
  if (passed) return;
  warning_.swap(fault_);
  warning_->severity = Severity::kWarning;
}

void Operation::WarnOfNewForm(Part part, std::string_view text) {
  WarnUnless(Fail(DiagnosticCode::kNewSyntax, part, text, {}));
}

const AttributeValue* Operation::FindValue(AttributeId id) const {
  if (inputs_.detached != nullptr) {
    if (const AttributeValue* value = inputs_.detached->Find(id)) return value;
  }
  return FindOrDefault(inputs_.written, SchemaOf(opcode()), id);
}

Failed Operation::Fail(DiagnosticCode code, Part part, std::string_view text,
                       std::initializer_list<Shown> values) {
  fault_.emplace(
      Fault{.code = code, .part = part, .message = Substitute(text, values)});
  return {};
}

}  // namespace hlo::internal
