// The rules of operations that rearrange an array's dimensions.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>

#include "hlo/infer/internal/rules.h"
#include "hlo/shape/internal/checked_int.h"

namespace hlo::internal {
namespace {

// The dimensions of the declared result, with the operand's element type.
Shape DeclaredWithOperandType(const Operation& op) {
  return Retyped(*op.declared(), op.operand(0).element_type());
}

Inferred PrependDimensions(Operation& op) {
  Extents extents;
  for (const int64_t size : op.Get(attr::kDimensions)) {
    extents.push_back({size});
  }
  for (const Extent extent : ExtentsOf(op.operand(0))) {
    extents.push_back(extent);
  }
  return ArrayOf(op.operand(0).element_type(), extents);
}

int StoredBits(ElementType type) {
  return type == ElementType::kPred ? 8 : BitWidth(type);
}

bool RequireSizeableDimension(Operation& op) {
  if (!RequireArray(op, 0) || !RequireSoleDimension(op, op.operand(0))) {
    return false;
  }
  const int64_t size = op.operand(0).dimensions()[SoleDimension(op)];
  return size <= std::numeric_limits<int32_t>::max() ||
         op.BadOperand(0, "the size {} does not fit in an s32", size);
}

}  // namespace

Inferred InferBroadcast(Operation& op) {
  if (!RequireArray(op, 0)) return Failed();
  if (op.declared() == nullptr) return PrependDimensions(op);
  const Shape& operand = op.operand(0);
  const Shape& result = *op.declared();
  const IntList& dimensions = op.Get(attr::kDimensions);
  if (!RequireDeclaredArray(op) ||
      !RequireOnePerDimension(op, attr::kDimensions, dimensions.size(), 0)) {
    return Failed();
  }
  DimensionSet targets(result.rank());
  if (!CollectDimensions(op, attr::kDimensions, "the result", targets)) {
    return Failed();
  }
  for (int64_t i = 0; i < operand.rank(); ++i) {
    const int64_t size = result.dimensions()[dimensions[i]];
    if (!SizesMatch(operand.dimensions()[i], size)) {
      return op.BadAttribute(attr::kDimensions,
                             "dimension {} of the operand {} cannot become "
                             "dimension {} of {}: the sizes are {} and {}",
                             i, operand, dimensions[i], result,
                             operand.dimensions()[i], size);
    }
  }
  return DeclaredWithOperandType(op);
}

Inferred InferReshape(Operation& op) {
  if (!RequireArray(op, 0) || !RequireDeclaredArray(op)) return Failed();
  const Shape& operand = op.operand(0);
  const Shape& result = *op.declared();
  if (!operand.is_unbounded() && !result.is_unbounded()) {
    const int64_t before = Product(operand.dimensions()).value();
    const int64_t after = Product(result.dimensions()).value();
    if (before != after) {
      return op.BadResult("the {} of {} cannot become the {} of {}",
                          Count(before, "element"), operand, after, result);
    }
  }
  const int64_t* inferred = op.Find(attr::kInferredDimension);
  if (inferred != nullptr && *inferred != -1 &&
      !RequireDimension(op, attr::kInferredDimension, *inferred, result)) {
    return Failed();
  }
  return DeclaredWithOperandType(op);
}

Inferred InferDynamicReshape(Operation& op) {
  Inferred result = InferReshape(op);
  if (!result) return result;
  if (op.operand_count() - 1 != result->dimensions().size()) {
    return op.BadOperandCount(
        "dynamic-reshape needs a size for each of the {} of {}, but has {}",
        Count(result->rank(), "dimension"), *result, op.operand_count() - 1);
  }
  for (size_t i = 1; i < op.operand_count(); ++i) {
    if (!IsScalarOf(op.operand(i), ElementType::kS32)) {
      return op.BadOperand(i, "a dimension's size must be s32[], but is {}",
                           op.operand(i));
    }
  }
  return result;
}

Inferred InferTranspose(Operation& op) {
  const Shape& operand = op.operand(0);
  const IntList& order = op.Get(attr::kDimensions);
  DimensionSet seen(operand.rank());
  if (!RequireArray(op, 0) ||
      !RequireOnePerDimension(op, attr::kDimensions, order.size(), 0) ||
      !CollectDimensions(op, attr::kDimensions, "the operand", seen)) {
    return Failed();
  }
  Extents extents;
  DimensionVector new_position(order.size());
  for (int64_t i = 0; i < operand.rank(); ++i) {
    extents.push_back(ExtentOf(operand, order[i]));
    new_position[order[i]] = i;
  }
  // The layout follows the dimensions, so that no element moves.
  Layout layout = operand.layout();
  for (int64_t& dimension : layout.minor_to_major) {
    if (dimension >= 0 && dimension < operand.rank()) {
      dimension = new_position[dimension];
    }
  }
  return ArrayIn(operand.element_type(), extents, std::move(layout));
}

Inferred InferReverse(Operation& op) {
  DimensionSet seen(op.operand(0).rank());
  if (!RequireArray(op, 0) ||
      !CollectDimensions(op, attr::kDimensions, "the operand", seen)) {
    return Failed();
  }
  return op.operand(0);
}

Inferred InferBitcastConvert(Operation& op) {
  if (!RequireArray(op, 0) || !RequireDeclaredArray(op)) return Failed();
  const Shape& operand = op.operand(0);
  const ElementType from = operand.element_type();
  const ElementType to = op.declared()->element_type();
  if (IsComplex(from) != IsComplex(to)) {
    return op.BadResult("the bits of {} cannot be read as {}: one is complex",
                        from, to);
  }
  const auto [narrow, wide] = std::minmax({StoredBits(from), StoredBits(to)});
  if (narrow == wide) return Retyped(operand, to);
  if (wide % narrow != 0) {
    return op.BadResult(
        "the bits of {} cannot be read as {}: {} is no multiple of {}", from,
        to, wide, narrow);
  }
  Extents extents = ExtentsOf(operand);
  const int64_t ratio = wide / narrow;
  if (StoredBits(from) == wide) {
    extents.push_back({ratio});
  } else if (!extents.empty() && SizesMatch(extents.back().size, ratio)) {
    extents.pop_back();
  } else {
    return op.BadOperand(0,
                         "it takes {} {} elements to make one {}, so that must "
                         "be the last dimension of {}",
                         ratio, from, to, operand);
  }
  return ArrayOf(to, extents);
}

Inferred InferIota(Operation& op) {
  if (!RequireDeclaredArray(op) ||
      !RequireDimension(op, attr::kIotaDimension, op.Get(attr::kIotaDimension),
                        *op.declared())) {
    return Failed();
  }
  if (op.declared()->element_type() == ElementType::kPred) {
    return op.BadResult("iota counts in numbers, not in pred");
  }
  return *op.declared();
}

Inferred InferGetDimensionSize(Operation& op) {
  if (!RequireSizeableDimension(op)) return Failed();
  return ScalarOf(ElementType::kS32);
}

Inferred InferSetDimensionSize(Operation& op) {
  if (!RequireSizeableDimension(op)) return Failed();
  if (!IsScalarOf(op.operand(1), ElementType::kS32)) {
    return op.BadOperand(1, "a dimension's size must be s32[], but is {}",
                         op.operand(1));
  }
  Extents extents = ExtentsOf(op.operand(0));
  extents[SoleDimension(op)].is_dynamic = true;
  return Resized(op.operand(0), extents);
}

}  // namespace hlo::internal
