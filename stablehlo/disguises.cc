// Operations that are another one written in a roundabout way.

#include <algorithm>
#include <array>
#include <cstddef>
#include <iterator>
#include <string_view>

#include "absl/types/span.h"
#include "hlo/stablehlo/internal/decoding.h"
#include "hlo/stablehlo/internal/parser.h"

namespace hlo::internal::stablehlo {
namespace {

// The last operands of the first are the attributes of the second.
struct DynamicForm {
  std::string_view name;
  std::string_view static_name;
  size_t other_operands;
  std::array<std::string_view, 3> attributes;
};

constexpr DynamicForm kDynamicForms[] = {
    {"dynamic_conv", "stablehlo.convolution", 2, {"padding"}},
    {"dynamic_gather", "stablehlo.gather", 2, {"slice_sizes"}},
    {"dynamic_pad",
     "stablehlo.pad",
     2,
     {"edge_padding_low", "edge_padding_high", "interior_padding"}},
    {"real_dynamic_slice",
     "stablehlo.slice",
     1,
     {"start_indices", "limit_indices", "strides"}},
};

}  // namespace

void Parser::MakeStatic(Pending& pending) {
  Operation& operation = pending.operation;
  const auto* form = std::ranges::find(
      kDynamicForms, operation.name.substr(operation.name.find('.') + 1),
      &DynamicForm::name);
  if (form == std::end(kDynamicForms) || !IsOfKnownDialect(operation.name))
    return;
  const size_t count =
      std::ranges::find(form->attributes, "") - form->attributes.begin();
  if (operation.operands.size() != form->other_operands + count) return;
  const absl::Span<const ValueId> last = operation.operands.last(count);
  if (!std::ranges::all_of(
          last, [this](ValueId id) { return values_[id].elements != nullptr; }))
    return;
  for (size_t i = 0; i < count; ++i)
    pending.attributes.push_back(
        {form->attributes[i], values_[last[i]].elements});
  operation.operands.remove_suffix(count);
  operation.info = FindOperation(form->static_name);
}

// An export wraps what StableHLO lacks in a custom call, such as `mhlo.topk`.
void Parser::UnwrapCustomCall(Pending& pending) {
  Dictionary wrapper(pending.attributes);
  const Node* target = wrapper.Take("call_target_name");
  const Node* fields = wrapper.Take("mhlo.attributes");
  if (target == nullptr || fields == nullptr ||
      !target->value.starts_with("mhlo."))
    return;
  const OperationInfo* info = FindOperation(target->value);
  if (info == nullptr || info->syntax != Syntax::kUsual) return;
  pending.operation.info = info;
  const auto is_of_wrapper = [](const Entry& entry) {
    return entry.key == "call_target_name" || entry.key == "mhlo.attributes" ||
           entry.key == "mhlo.version";
  };
  pending.attributes.erase(
      std::remove_if(pending.attributes.begin(), pending.attributes.end(),
                     is_of_wrapper),
      pending.attributes.end());
  for (const Entry entry : fields->items) AddAttribute(entry, pending);
}

}  // namespace hlo::internal::stablehlo
