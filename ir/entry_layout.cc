#include "hlo/ir/internal/entry_layout.h"

#include <utility>
#include <vector>

#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/module.h"
#include "hlo/shape/internal/unchecked.h"
#include "hlo/shape/layout.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

ProgramShape ImpliedEntryLayout(const Module& module) {
  ProgramShape implied = module.entry().signature();
  if (!ResetsEntryLayout(module)) return implied;
  const auto descend = [](Layout& layout) {
    layout.minor_to_major =
        Layout::Descending(std::ssize(layout.minor_to_major)).minor_to_major;
  };
  for (Shape& shape : implied.parameters)
    shape = WithEachLayout(shape, descend);
  implied.result = WithEachLayout(implied.result, descend);
  return implied;
}

ProgramShape EntryLayoutOf(const Module& module) {
  const ProgramShape* written = module.Get(attr::kEntryComputationLayout);
  return written != nullptr ? *written : ImpliedEntryLayout(module);
}

bool ResetsEntryLayout(const Module& module) {
  const auto differs = [&](auto key, const auto& usual) {
    return module.Get(key) != nullptr && *module.Get(key) != usual;
  };
  return Access::Data(module).is_lone_instruction ||
         differs(attr::kAliasPassthroughParams, false) ||
         differs(attr::kNumPartitions, 1) || differs(attr::kReplicaCount, 1) ||
         differs(attr::kAllowSpmdShardingPropagationToOutput, BoolList()) ||
         differs(attr::kAllowSpmdShardingPropagationToParameters, BoolList());
}

Shape WithEachLayout(const Shape& shape, void (*change)(Layout&)) {
  if (!shape.is_tuple()) {
    Layout layout = shape.buffer_shape().layout();
    change(layout);
    return shape.WithLayout(std::move(layout));
  }
  std::vector<Shape> elements;
  for (const Shape& element : shape.tuple_shapes()) {
    elements.push_back(WithEachLayout(element, change));
  }
  return UncheckedTuple(std::move(elements));
}

}  // namespace hlo::internal
