// The rules of dot and its variants.

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "hlo/infer/internal/rules.h"
#include "hlo/shape/compare.h"

namespace hlo::internal {
namespace {

// The two lists pair dimensions of the two operands.
bool RequirePaired(Operation& op, AttributeKey<IntList> lhs_key,
                   AttributeKey<IntList> rhs_key, std::string_view role) {
  const IntList& lhs = op.Get(lhs_key);
  const IntList& rhs = op.Get(rhs_key);
  if (lhs.size() != rhs.size()) {
    return op.BadAttribute(lhs.size() > rhs.size() ? lhs_key : rhs_key,
                           "{} lists {}, but {} lists {}", lhs_key.id,
                           Count(lhs.size(), "dimension"), rhs_key.id,
                           rhs.size());
  }
  for (size_t i = 0; i < lhs.size(); ++i) {
    const int64_t left = op.operand(0).dimensions()[lhs[i]];
    const int64_t right = op.operand(1).dimensions()[rhs[i]];
    if (SizesMatch(left, right)) continue;
    return op.BadOperand(1,
                         "{} dimension {} of {} has size {}, but dimension {} "
                         "of {} has size {}",
                         role, lhs[i], op.operand(0), left, rhs[i],
                         op.operand(1), right);
  }
  return true;
}

// The dimensions of each operand that do not carry over to a dot's result.
struct DotDimensions {
  explicit DotDimensions(const Operation& op)
      : lhs(op.operand(0).rank()), rhs(op.operand(1).rank()) {}

  DimensionSet lhs;
  DimensionSet rhs;
};

bool CheckDot(Operation& op, DotDimensions& used) {
  constexpr std::string_view kLeft = "the left operand";
  constexpr std::string_view kRight = "the right operand";
  return RequireArrays(op) &&
         CollectDimensions(op, attr::kLhsBatchDims, kLeft, used.lhs) &&
         CollectDimensions(op, attr::kLhsContractingDims, kLeft, used.lhs) &&
         CollectDimensions(op, attr::kRhsBatchDims, kRight, used.rhs) &&
         CollectDimensions(op, attr::kRhsContractingDims, kRight, used.rhs) &&
         RequirePaired(op, attr::kLhsContractingDims, attr::kRhsContractingDims,
                       "contracting") &&
         RequirePaired(op, attr::kLhsBatchDims, attr::kRhsBatchDims, "batch");
}

// After `extents`: the batch dimensions, and then each operand's own.
Inferred DotResult(Operation& op, const DotDimensions& used, Extents extents) {
  const auto append = [&](size_t operand, absl::Span<const int64_t> list) {
    for (const int64_t dimension : list) {
      extents.push_back(ExtentOf(op.operand(operand), dimension));
    }
  };
  append(0, op.Get(attr::kLhsBatchDims));
  append(0, used.lhs.Complement());
  append(1, used.rhs.Complement());
  return ContractionResult(op, op.operand(1).element_type(), extents);
}

// A bf16 operand may go unscaled, with a bf16 scalar in place of its scale.
bool IsUnscaled(const Operation& op, size_t operand) {
  return op.operand(operand).element_type() == ElementType::kBF16 &&
         IsScalarOf(op.operand(operand + 2), ElementType::kBF16);
}

// A scale has an element for each block.
bool CheckScale(Operation& op, size_t scaled) {
  const Shape& array = op.operand(scaled);
  const Shape& scale = op.operand(scaled + 2);
  if (IsUnscaled(op, scaled)) return true;
  bool fits = scale.rank() == array.rank();
  for (int64_t i = 0; fits && i < array.rank(); ++i) {
    const int64_t blocks = scale.dimensions()[i];
    fits = blocks != 0 && array.dimensions()[i] % blocks == 0;
  }
  return fits || op.BadOperand(scaled + 2,
                               "the scale {} must divide each dimension of {} "
                               "into whole blocks",
                               scale, array);
}

// `group_sizes` is one list, or has one for each index of the dimensions that
// come before the ragged one.
bool CheckGroupSizes(Operation& op, int64_t ragged,
                     absl::Span<const int64_t> ragged_among, bool is_batch) {
  const Shape& sizes = op.operand(2);
  if (sizes.rank() == 1) return true;
  Extents expected;
  const auto append_until_ragged = [&](absl::Span<const int64_t> list) {
    for (const int64_t dimension : list) {
      if (dimension == ragged) break;
      expected.push_back(ExtentOf(op.operand(0), dimension));
    }
  };
  if (!is_batch) append_until_ragged(op.Get(attr::kLhsBatchDims));
  append_until_ragged(ragged_among);
  expected.push_back(ExtentOf(sizes, sizes.rank() - 1));
  const Shape shape = ArrayOf(sizes.element_type(), expected);
  return Compatible(shape, sizes) ||
         op.BadOperand(2, "the group sizes must be a vector or {}, but are {}",
                       shape, sizes);
}

}  // namespace

Inferred ContractionResult(Operation& op, ElementType rhs,
                           const Extents& extents) {
  const PrecisionList& precisions = op.Get(attr::kOperandPrecision);
  if (precisions.size() > op.operand_count()) {
    return op.BadAttribute(
        attr::kOperandPrecision, "operand_precision has {} entries for {}",
        precisions.size(), Count(op.operand_count(), "operand"));
  }
  if (op.declared() == nullptr) {
    return ArrayOf(WiderType(op.operand(0).element_type(), rhs), extents);
  }
  if (!RequireDeclaredArray(op)) return Failed();
  return ArrayOf(op.declared()->element_type(), extents);
}

Inferred InferDot(Operation& op) {
  DotDimensions used(op);
  if (!CheckDot(op, used)) return Failed();
  return DotResult(op, used, {});
}

Inferred InferScaledDot(Operation& op) {
  DotDimensions used(op);
  if (!CheckDot(op, used) || !CheckScale(op, 0) || !CheckScale(op, 1)) {
    return Failed();
  }
  if (IsUnscaled(op, 0) && IsUnscaled(op, 1)) {
    return op.BadOperand(2, "both scales are scalars, so nothing is scaled");
  }
  if (const size_t count = op.Get(attr::kLhsContractingDims).size();
      count != 1) {
    return op.BadAttribute(attr::kLhsContractingDims,
                           "scaled-dot contracts 1 dimension, not {}", count);
  }
  return DotResult(op, used, {});
}

Inferred InferRaggedDot(Operation& op) {
  DotDimensions used(op);
  if (!CheckDot(op, used) || !RequireRankAtLeast(op, 2, 1)) return Failed();
  const IntList& ragged_list = op.Get(attr::kLhsRaggedDims);
  if (ragged_list.size() != 1) {
    return op.BadAttribute(attr::kLhsRaggedDims,
                           "lhs_ragged_dims must list 1 dimension, not {}",
                           ragged_list.size());
  }
  const int64_t ragged = ragged_list.front();
  if (!RequireDimension(op, attr::kLhsRaggedDims, ragged, op.operand(0)) ||
      !CollectDimensions(op, attr::kRhsGroupDims, "the right operand",
                         used.rhs)) {
    return Failed();
  }
  const IntList& batch = op.Get(attr::kLhsBatchDims);
  const bool is_free = !used.lhs.Contains(ragged);
  const bool is_batch = std::ranges::count(batch, ragged) > 0;
  const DimensionVector free = used.lhs.Complement();
  absl::Span<const int64_t> among = free;
  if (!is_free) among = is_batch ? batch : op.Get(attr::kLhsContractingDims);
  if (!CheckGroupSizes(op, ragged, among, is_batch)) return Failed();

  const Extent groups = ExtentOf(op.operand(2), op.operand(2).rank() - 1);
  const IntList& group_list = op.Get(attr::kRhsGroupDims);
  if (group_list.size() != (is_free ? 1 : 0)) {
    return op.BadAttribute(
        attr::kRhsGroupDims,
        "rhs_group_dims must list no dimension if the ragged "
        "one is a batch or contracting one, and else one");
  }
  if (is_free &&
      !SizesMatch(op.operand(1).dimensions()[group_list[0]], groups.size)) {
    return op.BadOperand(
        1, "there are {}, so dimension {} of {} must have that size",
        Count(groups.size, "group"), group_list[0], op.operand(1));
  }
  return DotResult(op, used, is_free || is_batch ? Extents() : Extents{groups});
}

}  // namespace hlo::internal
