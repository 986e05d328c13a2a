#include "hlo/printer/internal/xla_losses.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/entry_layout.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/post_order.h"
#include "hlo/ir/module.h"
#include "hlo/shape/layout.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {
namespace {

// The size of `: [ ] ,` at the start of `text`, or 0 if it is not there.
size_t SizeOfEmptyList(std::string_view text) {
  size_t size = 0;
  for (const char expected : std::string_view(":[],")) {
    size = text.find_first_not_of(" \t\r\n", size);
    if (size == std::string_view::npos || text[size++] != expected) return 0;
  }
  return size;
}

// What an edit has added comes last.
template <typename Handle, typename Id>
void SortByProtoId(std::vector<Handle>& handles, const std::vector<Id>& ids) {
  if (ids.empty()) return;
  std::ranges::stable_sort(handles, {}, [&](Handle one) {
    return one.id() < ids.size() ? ids[one.id()]
                                 : std::numeric_limits<Id>::max();
  });
}

}  // namespace

ProgramShape XlaEntryLayout(const Module& module) {
  ProgramShape layout = ImpliedEntryLayout(module);
  if (module.entry().root().opcode() == Opcode::kConstant) {
    layout.result = XlaConstantShape(layout.result);
  }
  return layout;
}

Shape XlaConstantShape(const Shape& shape) {
  return WithEachLayout(shape.WithStaticDimensions(), [](Layout& layout) {
    layout.element_size_in_bits = 0;
  });
}

std::string XlaBackendConfig(std::string_view text) {
  constexpr std::string_view kKey = R"("wait_on_operation_queues")";
  std::string kept;
  for (size_t at = text.find(kKey); at != std::string_view::npos;
       at = text.find(kKey)) {
    const size_t end_of_key = at + kKey.size();
    const size_t list = SizeOfEmptyList(text.substr(end_of_key));
    kept += text.substr(0, list == 0 ? end_of_key : at);
    text.remove_prefix(end_of_key + list);
  }
  return kept += text;
}

XlaDefinitionOrder::XlaDefinitionOrder(const Module& module)
    : computations_(module.computations().begin(),
                    module.computations().end()) {
  SortByProtoId(computations_, Access::Data(module).proto_computation_ids);
}

absl::Span<const Instruction> XlaDefinitionOrder::Of(Computation computation) {
  const std::vector<uint32_t>& ids =
      Access::Record(computation).module->proto_instruction_ids;
  if (ids.empty()) return computation.instructions();
  instructions_.assign(computation.instructions().begin(),
                       computation.instructions().end());
  SortByProtoId(instructions_, ids);
  return instructions_;
}

std::vector<Computation> XlaComputationOrder(const Module& module) {
  XlaDefinitionOrder order(module);
  return CalleesFirst(
      module, /*as_xla=*/true, [&](Computation each) { return order.Of(each); },
      order.computations());
}

}  // namespace hlo::internal
