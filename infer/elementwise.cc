// The rules of operations that treat each element on its own.

#include <cstddef>
#include <cstdint>
#include <utility>

#include "hlo/infer/internal/rules.h"
#include "hlo/ir/internal/effective_attributes.h"
#include "hlo/shape/compare.h"
#include "hlo/shape/permutation.h"

namespace hlo::internal {
namespace {

bool RequireElementwiseTypes(Operation& op) {
  const uint8_t families = InfoOf(op.opcode()).types;
  return RequireType(op, 0, families) &&
         (op.operand_count() == 1 ||
          (RequireArray(op, 1) && RequireSameType(op, 1, 0)));
}

// `model`, as `type`, and dynamic wherever it or `other` is.
Shape UnifiedArray(const Shape& model, const Shape& other, ElementType type) {
  if (other.is_static() && !model.is_unbounded()) return Retyped(model, type);
  Extents extents = ExtentsOf(model);
  for (int64_t i = 0; i < model.rank(); ++i) {
    extents[i] = Unified(extents[i], ExtentOf(other, i));
  }
  return Resized(Retyped(model, type), extents);
}

Shape WithElementSize(const Shape& array, int64_t bits) {
  if (array.layout().element_size_in_bits == bits) return array;
  Layout layout = array.layout();
  layout.element_size_in_bits = bits;
  return ArrayIn(array.element_type(), ExtentsOf(array), std::move(layout));
}

// Stretches scalars and dimensions of size 1.
Inferred ImplicitBroadcast(Operation& op, ElementType type) {
  const Shape& lhs = op.operand(0);
  const Shape& rhs = op.operand(1);
  if (lhs.is_scalar()) return ArrayOf(type, ExtentsOf(rhs));
  Extents extents = ExtentsOf(lhs);
  if (rhs.is_scalar()) return ArrayOf(type, extents);
  bool fits = lhs.rank() == rhs.rank();
  for (int64_t i = 0; fits && i < lhs.rank(); ++i) {
    const Extent a = extents[i];
    const Extent b = ExtentOf(rhs, i);
    if (a.size != b.size && (a.size == 1 || b.size == 1)) {
      extents[i] = a.size == 1 ? b : a;
    } else {
      fits = SizesMatch(a.size, b.size);
      extents[i] = Unified(a, b);
    }
  }
  if (!fits && !RequireSameDimensions(op, 1, 0)) return Failed();
  return ArrayOf(type, extents);
}

ElementType OperandType(const Operation& op) {
  return WiderType(op.operand(0).element_type(),
                   op.operand(op.operand_count() - 1).element_type());
}

// The result of a unary or binary operation that gives elements of `type`.
Inferred Mapped(Operation& op, ElementType type) {
  const Shape& lhs = op.operand(0);
  if (op.operand_count() == 1) return Retyped(lhs, type);
  const Shape& rhs = op.operand(1);
  if (op.declared() == nullptr &&
      (lhs.dimensions() != rhs.dimensions() || lhs.is_unbounded())) {
    return ImplicitBroadcast(op, type);
  }
  if (!RequireSameDimensions(op, 1, 0)) return Failed();
  const Shape result = UnifiedArray(lhs, rhs, type);
  const bool may_be_packed = type != ElementType::kPred && BitWidth(type) < 8;
  return may_be_packed ? result : WithElementSize(result, 0);
}

bool RequireScalarOrSameDimensions(Operation& op, size_t operand) {
  return op.operand(operand).is_scalar() ||
         RequireSameDimensions(op, operand, 1);
}

bool RequireComparisonType(Operation& op) {
  const ComparisonType* type = op.Find(attr::kType);
  if (type == nullptr || op.declared() == nullptr) return true;
  const ElementType operand = op.operand(0).element_type();
  const ComparisonType usual = DefaultComparisonType(operand);
  if (*type == usual) return true;
  if (*type == ComparisonType::kTotalOrder && IsFloating(operand)) {
    return true;
  }
  return op.BadAttribute(attr::kType, "{} elements are compared as {}, not {}",
                         operand, EnumName(usual), EnumName(*type));
}

}  // namespace

Inferred InferElementwise(Operation& op) {
  if (!RequireElementwiseTypes(op)) return Failed();
  return Mapped(op, OperandType(op));
}

Inferred InferComponent(Operation& op) {
  if (!RequireElementwiseTypes(op)) return Failed();
  return Mapped(op, ComplexComponentType(OperandType(op)));
}

Inferred InferPredicate(Operation& op) {
  if (!RequireElementwiseTypes(op)) return Failed();
  if (op.opcode() == Opcode::kCompare && !RequireComparisonType(op)) {
    return Failed();
  }
  return Mapped(op, ElementType::kPred);
}

Inferred InferComplex(Operation& op) {
  if (!RequireElementwiseTypes(op)) return Failed();
  const ElementType type = op.operand(0).element_type();
  if (type != ElementType::kF32 && type != ElementType::kF64) {
    return op.BadOperand(0, "complex numbers have f32 or f64 parts, not {}",
                         type);
  }
  if (op.operand(1).element_type() != type) {
    return op.BadOperand(1, "the real part is {}, but the imaginary part is {}",
                         type, op.operand(1).element_type());
  }
  return Mapped(
      op, type == ElementType::kF32 ? ElementType::kC64 : ElementType::kC128);
}

Inferred InferClamp(Operation& op) {
  if (!RequireArrays(op) || !RequireSameType(op, 0, 1) ||
      !RequireSameType(op, 2, 1) || !RequireScalarOrSameDimensions(op, 0) ||
      !RequireScalarOrSameDimensions(op, 2)) {
    return Failed();
  }
  return op.operand(1);
}

Inferred InferSelect(Operation& op) {
  if (!RequireArrays(op) || !RequireType(op, 0, kPreds) ||
      !RequireSameType(op, 2, 1) || !RequireSameDimensions(op, 2, 1) ||
      !RequireScalarOrSameDimensions(op, 0)) {
    return Failed();
  }
  const ElementType type =
      WiderType(op.operand(1).element_type(), op.operand(2).element_type());
  Shape values = UnifiedArray(op.operand(1), op.operand(2), type);
  if (op.operand(0).is_scalar()) return values;
  return WithElementSize(UnifiedArray(op.operand(0), values, type),
                         op.operand(1).layout().element_size_in_bits);
}

Inferred InferConvert(Operation& op) {
  if (!RequireArray(op, 0) || !RequireDeclaredArray(op)) return Failed();
  return Retyped(op.operand(0), op.declared()->element_type());
}

Inferred InferStochasticConvert(Operation& op) {
  if (!RequireType(op, 0, kFloats) || !RequireType(op, 1, kUnsignedIntegers) ||
      !RequireSameDimensions(op, 1, 0)) {
    return Failed();
  }
  if (op.operand(1).dynamic_dimensions() !=
      op.operand(0).dynamic_dimensions()) {
    return op.BadOperand(1,
                         "the random bits {} must be dynamic just where {} is",
                         op.operand(1), op.operand(0));
  }
  if (!op.Equal(ArrayIn(op.operand(0).element_type(), ExtentsOf(op.operand(1)),
                        op.operand(1).layout()),
                op.operand(0))) {
    return op.BadOperand(1, "the random bits {} must be laid out as {} is",
                         WithLayout{op.operand(1)}, WithLayout{op.operand(0)});
  }
  const int bits = BitWidth(op.operand(0).element_type());
  if (BitWidth(op.operand(1).element_type()) != bits) {
    return op.BadOperand(1, "{} needs {} random bits an element, but has {}",
                         op.operand(0), bits, op.operand(1));
  }
  return InferConvert(op);
}

Inferred InferReducePrecision(Operation& op) {
  if (!RequireElementwiseTypes(op)) return Failed();
  if (op.Get(attr::kExponentBits) < 1) {
    return op.BadAttribute(attr::kExponentBits,
                           "exponent_bits must be at least 1");
  }
  if (op.Get(attr::kMantissaBits) < 0) {
    return op.BadAttribute(attr::kMantissaBits,
                           "mantissa_bits must not be negative");
  }
  return op.operand(0);
}

Inferred InferMap(Operation& op) {
  const Computation callee = op.Get(attr::kToApply);
  if (!RequireArrays(op) ||
      !RequireParameterCount(op, attr::kToApply, callee, op.operand_count(),
                             "one for each operand")) {
    return Failed();
  }
  size_t model = 0;  // The first operand that is no scalar, if there is one.
  for (size_t i = 0; i < op.operand_count(); ++i) {
    if (op.operand(model).is_scalar() != op.operand(i).is_scalar()) {
      // A scalar stands for an array of its type.
      if (!RequireSameType(op, i, model)) return Failed();
      if (op.operand(model).is_scalar()) model = i;
    } else if (!RequireSameDimensions(op, i, model)) {
      return Failed();
    }
    if (!RequireScalarParameter(op, attr::kToApply, callee, i,
                                op.operand(i).element_type())) {
      return Failed();
    }
  }
  const IntList* dimensions = op.Find(attr::kDimensions);
  if (dimensions != nullptr && !dimensions->empty() &&
      (std::ssize(*dimensions) != op.operand(model).rank() ||
       !IsIdentityPermutation(*dimensions))) {
    return op.BadAttribute(attr::kDimensions,
                           "map must list every dimension of {} in order",
                           op.operand(model));
  }
  const Shape& element = callee.root().shape();
  if (!element.is_scalar()) {
    return op.BadCallee(Part::Of(attr::kToApply), callee.root(),
                        "map needs {} to return a scalar, but it returns {}",
                        callee, element);
  }
  return ArrayOf(element.element_type(), ExtentsOf(op.operand(model)));
}

}  // namespace hlo::internal
