#include "hlo/infer/internal/operation.h"

#include <algorithm>
#include <cstddef>
#include <initializer_list>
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
  return kRules[static_cast<size_t>(InfoOf(opcode()).rule)](*this);
}

bool Operation::SameOrder(const Shape& a, const Shape& b) const {
  if (!inputs_.layout_sensitive) return Compatible(a, b);
  if (a.is_tuple() && b.is_tuple()) {
    return std::ranges::equal(
        a.tuple_shapes(), b.tuple_shapes(),
        [&](const Shape& x, const Shape& y) { return SameOrder(x, y); });
  }
  return EqualIgnoringLayout(a, b) &&
         a.layout().minor_to_major == b.layout().minor_to_major;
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
