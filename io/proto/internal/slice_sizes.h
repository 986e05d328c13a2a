// A proto runs the `slice_sizes` of a collective-permute together.

#ifndef HLO_IO_PROTO_INTERNAL_SLICE_SIZES_H_
#define HLO_IO_PROTO_INTERNAL_SLICE_SIZES_H_

#include <cstddef>
#include <cstdint>
#include <optional>

#include "absl/types/span.h"
#include "hlo/ir/devices.h"
#include "hlo/ir/module.h"
#include "hlo/shape/shape.h"

namespace hlo::internal::proto {

// Each input has a list as long as its rank for each start that it is given.
// Absent if `all` ends inside a list, or goes on after the last.
inline std::optional<IntLists> CutSliceSizes(
    absl::Span<const int64_t> all, absl::Span<const Instruction> operands) {
  constexpr size_t kStartsOperand = 2;
  if (operands.size() <= kStartsOperand) return std::nullopt;
  const Shape& input = operands[0].shape();
  const Shape& start = operands[kStartsOperand].shape();
  const auto inputs =
      input.is_tuple() ? input.tuple_shapes() : absl::MakeConstSpan(&input, 1);
  const auto starts =
      input.is_tuple() ? start.tuple_shapes() : absl::MakeConstSpan(&start, 1);
  if (inputs.size() != starts.size()) return std::nullopt;
  IntLists lists;
  for (size_t i = 0; i < inputs.size(); ++i) {
    const absl::Span<const Shape> parts = starts[i].tuple_shapes();
    const size_t rank = inputs[i].dimensions().size();
    for (size_t count = !parts.empty() && parts[0].is_tuple() ? parts.size()
                                                              : 1;
         count > 0 && !all.empty(); --count) {
      if (rank == 0 || all.size() < rank) return std::nullopt;
      lists.emplace_back(all.begin(), all.begin() + rank);
      all.remove_prefix(rank);
    }
  }
  return all.empty() ? std::optional(lists) : std::nullopt;
}

}  // namespace hlo::internal::proto

#endif  // HLO_IO_PROTO_INTERNAL_SLICE_SIZES_H_
