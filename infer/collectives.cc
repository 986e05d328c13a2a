// The rules of collectives. The verifier checks their groups against the
// module's devices.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/numeric/int128.h"
#include "hlo/infer/internal/rules.h"
#include "hlo/shape/compare.h"
#include "hlo/shape/internal/unchecked.h"

namespace hlo::internal {
namespace {

// The declared result that belongs to operand 0, or null if there is none.
const Shape* FirstDeclaredOutput(const Operation& op) {
  const Shape* output = op.declared();
  const auto descend = [&](size_t index) {
    const auto elements = output->tuple_shapes();
    output = index < elements.size() ? &elements[index] : nullptr;
  };
  if (output != nullptr && op.opcode() == Opcode::kAllGatherStart) descend(1);
  if (output != nullptr && op.operand_count() > 1) descend(0);
  return output != nullptr && output->is_array() ? output : nullptr;
}

// Multiplies or divides one dimension of each operand by the shard count.
Inferred Resharded(Operation& op) {
  for (size_t i = 0; i < op.operand_count(); ++i) {
    if (!RequireArray(op, i) || !RequireSoleDimension(op, op.operand(i))) {
      return Failed();
    }
  }
  const bool gathers = op.opcode() != Opcode::kReduceScatter;
  const int64_t dimension = SoleDimension(op);
  const std::optional<int64_t> shards = ShardCount(op);
  if (!shards) {
    if (!RequireDeclared(op)) return Failed();
    return op.BadResult(
        "{} {} dimension {} of {} by the number of devices, which cannot give "
        "{}",
        op.opcode(), gathers ? "multiplies" : "divides", dimension,
        op.operand(0), *op.declared());
  }
  std::vector<Shape> results;
  for (size_t i = 0; i < op.operand_count(); ++i) {
    Extents extents = ExtentsOf(op.operand(i));
    Extent& extent = extents[dimension];
    if (extent.is_unbounded()) {
      // Any multiple or part of it is unbounded too.
    } else if (gathers) {
      extent.size = op.NarrowSize(absl::int128(extent.size) * *shards);
    } else if (extent.size % *shards == 0) {
      extent.size /= *shards;
    } else {
      return op.BadOperand(i, "dimension {} of {} does not divide into {}",
                           dimension, op.operand(i), Count(*shards, "shard"));
    }
    results.push_back(Resized(op.operand(i), extents));
  }
  return OneOrTuple(std::move(results));
}

// Offsets into `array`: a tuple with an index for each dimension, or a tuple of
// such tuples.
bool OffsetsSuit(const Shape& offsets, const Shape& array) {
  const auto is_index = [&](const Shape& index) {
    return index.is_tuple() &&
           index.tuple_shapes().size() == array.dimensions().size();
  };
  const auto elements = offsets.tuple_shapes();
  const bool is_list = !elements.empty() && elements.front().is_tuple();
  return is_list ? std::ranges::all_of(elements, is_index)
                 : is_index(offsets) &&
                       std::ranges::all_of(elements, &Shape::is_array);
}

bool RequireOffsets(Operation& op, size_t buffers) {
  const Shape& data = op.operand(buffers);
  const Shape& offsets = op.operand(buffers + 2);
  const bool fits = data.is_tuple()
                        ? std::ranges::equal(offsets.tuple_shapes(),
                                             data.tuple_shapes(), OffsetsSuit)
                        : OffsetsSuit(offsets, data);
  return fits ||
         op.BadOperand(buffers + 2,
                       "the offsets into {} must be tuples with an index "
                       "for each dimension, but are {}",
                       data, offsets);
}

// The operands are input and output buffers, and offsets into each.
bool CheckInPlacePermute(Operation& op) {
  if (op.operand_count() != 4) {
    return op.BadOperandCount(
        "with slice_sizes, {} takes an input, an output and the offsets into "
        "each: 4 operands, not {}",
        op.opcode(), op.operand_count());
  }
  const Shape& input = op.operand(0);
  const Shape& output = op.operand(1);
  if (!input.is_tuple() && !RequireArray(op, 0)) return false;
  if (input.is_array() != output.is_array() ||
      input.is_tuple() != output.is_tuple() ||
      input.tuple_shapes().size() != output.tuple_shapes().size()) {
    return op.BadOperand(
        1, "the output {} must have as many buffers as the input {}", output,
        input);
  }
  return RequireOffsets(op, 0) && RequireOffsets(op, 1);
}

}  // namespace

std::optional<int64_t> ShardCount(const Operation& op) {
  if (op.declared() == nullptr) {
    const auto size = op.Get(attr::kReplicaGroups).group_size();
    return size > 0 ? size : std::nullopt;
  }
  const Shape* output = FirstDeclaredOutput(op);
  const int64_t dimension = SoleDimension(op);
  if (output == nullptr || dimension >= output->rank()) return std::nullopt;
  int64_t whole = output->dimensions()[dimension];
  int64_t part = op.operand(0).dimensions()[dimension];
  if (op.opcode() == Opcode::kReduceScatter) std::swap(whole, part);
  if (whole <= 0 || part <= 0) return 1;
  if (whole % part != 0) return std::nullopt;
  return whole / part;
}

Inferred InferAllGather(Operation& op) {
  Inferred gathered = Resharded(op);
  if (!gathered || op.opcode() == Opcode::kAllGather) return gathered;
  return UncheckedTuple({OneOrTuple(OperandShapes(op)), *gathered});
}

Inferred InferReduceScatter(Operation& op) { return Resharded(op); }

Inferred InferAllReduce(Operation& op) {
  if (!RequireArrays(op)) return Failed();
  if (op.opcode() == Opcode::kCollectiveBroadcast) return op.operand(0);
  return OneOrTuple(OperandShapes(op));
}

Inferred InferAllToAll(Operation& op) {
  if (!RequireArrays(op)) return Failed();
  if (op.Find(attr::kDimensions) != nullptr) {
    if (op.operand_count() != 1) {
      return op.BadOperandCount(
          "an all-to-all that splits a dimension takes 1 operand, not {}",
          op.operand_count());
    }
    if (!RequireSoleDimension(op, op.operand(0))) return Failed();
    const Extents extents = ExtentsOf(op.operand(0));
    if (!op.Ignores(kDynamism) &&
        std::ranges::any_of(extents, [](Extent extent) {
          return extent.is_dynamic && !extent.is_unbounded();
        })) {
      return op.BadOperand(0, "all-to-all cannot split the dynamic {}",
                           op.operand(0));
    }
    return op.operand(0);
  }
  for (size_t i = 1; i < op.operand_count(); ++i) {
    if (op.Equal(op.operand(i), op.operand(0), kMemorySpace)) continue;
    return op.BadOperand(
        i, "the operands of all-to-all must all be {}, but operand {} is {}",
        WithLayout{op.operand(0)}, i, WithLayout{op.operand(i)});
  }
  return UncheckedTuple(OperandShapes(op));
}

Inferred InferRaggedAllToAll(Operation& op) {
  constexpr size_t kFirstList = 2;
  if (op.operand_count() != 6) {
    return op.BadOperandCount(
        "ragged-all-to-all takes an input, an output and four lists of offsets "
        "and sizes: 6 operands, not {}",
        op.operand_count());
  }
  if (!RequireArrays(op)) return Failed();
  const Shape& first = op.operand(kFirstList);
  if (first.rank() != 1 && first.rank() != 2) {
    return op.BadOperand(kFirstList,
                         "offsets and sizes have 1 or 2 dimensions, unlike {}",
                         first);
  }
  for (size_t i = kFirstList + 1; i < op.operand_count(); ++i) {
    if (op.Equal(op.operand(i), first)) continue;
    return op.BadOperand(
        i, "the offsets and sizes must all be {}, but operand {} is {}",
        WithLayout{first}, i, WithLayout{op.operand(i)});
  }
  return op.operand(1);
}

Inferred InferCollectivePermute(Operation& op) {
  const bool is_in_place = op.Find(attr::kSliceSizesPerBuffer) != nullptr;
  if (is_in_place && !CheckInPlacePermute(op)) return Failed();
  const bool is_start = op.opcode() == Opcode::kCollectivePermuteStart;
  // XLA lets a start of several operands carry tuples and tokens.
  const bool needs_arrays =
      !is_in_place && (!is_start || op.operand_count() == 1);
  if (needs_arrays && !RequireArrays(op)) return Failed();
  Shape output = is_in_place ? op.operand(1) : OneOrTuple(OperandShapes(op));
  if (!is_start) return output;
  return StartTuple(op, is_in_place ? op.operand(0) : output, output);
}

Inferred InferDeviceId(Operation&) {
  return UncheckedArray(ElementType::kU32, {});
}

}  // namespace hlo::internal
