#include "hlo/infer/internal/operation.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <string_view>

#include "hlo/base/diagnostic.h"
#include "hlo/infer/internal/rules.h"
#include "hlo/ir/internal/effective_attributes.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/shape/compare.h"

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

bool EqualInOrder(const Shape& a, const Shape& b) {
  if (a.identity() == b.identity()) return true;
  if (a.is_tuple() && b.is_tuple()) {
    return std::ranges::equal(a.tuple_shapes(), b.tuple_shapes(), EqualInOrder);
  }
  return EqualIgnoringLayout(a, b) &&
         a.layout().minor_to_major == b.layout().minor_to_major;
}

void Operation::WarnUnless(bool passed) {
  if (passed) return;
  warning_.swap(fault_);
  warning_->severity = Severity::kWarning;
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
