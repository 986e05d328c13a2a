// The helpers of internal/rules.h.

#include "hlo/infer/internal/rules.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "hlo/shape/compare.h"
#include "hlo/shape/internal/unchecked.h"

namespace hlo::internal {
namespace {

TypeFamily FamilyOf(ElementType type) {
  if (IsFloating(type)) return kFloats;
  if (IsComplex(type)) return kComplexes;
  if (IsSignedIntegral(type)) return kSignedIntegers;
  return IsUnsignedIntegral(type) ? kUnsignedIntegers : kPreds;
}

// "integer or floating-point".
std::string FamilyNames(uint8_t families) {
  static constexpr std::pair<TypeFamily, std::string_view> kNames[] = {
      {kPreds, "pred"},
      {kIntegers, "integer"},
      {kSignedIntegers, "signed integer"},
      {kUnsignedIntegers, "unsigned integer"},
      {kFloats, "floating-point"},
      {kComplexes, "complex"},
  };
  std::string text;
  for (const auto& [family, name] : kNames) {
    if ((families & family) != family) continue;
    families &= ~family;
    if (!text.empty()) text += families == 0 ? " or " : ", ";
    text += name;
  }
  return text;
}

auto Breadth(ElementType type) {
  const ElementType component = ComplexComponentType(type);
  int overflow_exponent = -1;
  int mantissa_bits = -1;
  if (const FloatFormat* format = FloatFormatOf(component)) {
    const bool top_is_reserved =
        format->has_infinity || format->mantissa_bits == 0;
    overflow_exponent =
        (1 << format->exponent_bits) - format->bias - (top_is_reserved ? 1 : 0);
    mantissa_bits = format->mantissa_bits;
  }
  return std::tuple(IsComplex(type), overflow_exponent, mantissa_bits,
                    BitWidth(component), IsSignedIntegral(component));
}

}  // namespace

Extents ExtentsOf(const Shape& array) {
  Extents extents;
  for (int64_t i = 0; i < array.rank(); ++i) {
    extents.push_back(ExtentOf(array, i));
  }
  return extents;
}

Extent Unified(Extent a, Extent b) {
  if (a.is_unbounded()) return b;
  if (b.is_unbounded()) return a;
  return {a.size, a.is_dynamic || b.is_dynamic};
}

Shape ArrayIn(ElementType type, absl::Span<const Extent> extents,
              Layout layout) {
  DimensionVector sizes;
  DynamicDimensions dynamic;
  for (const Extent extent : extents) {
    sizes.push_back(extent.size);
    dynamic.push_back(extent.is_dynamic);
  }
  return UncheckedArray(type, std::move(sizes), std::move(dynamic),
                        std::move(layout));
}

Shape ArrayOf(ElementType type, absl::Span<const Extent> extents) {
  return ArrayIn(type, extents, Layout::Descending(std::ssize(extents)));
}

Shape ScalarOf(ElementType type) { return ArrayOf(type, {}); }

Shape Resized(const Shape& array, absl::Span<const Extent> extents) {
  return ArrayIn(array.element_type(), extents, array.layout());
}

Shape Retyped(const Shape& array, ElementType type) {
  if (type == array.element_type()) return array;
  Layout layout = array.layout();
  layout.element_size_in_bits = 0;
  return ArrayIn(type, ExtentsOf(array), std::move(layout));
}

Shape OneOrTuple(std::vector<Shape> shapes) {
  return shapes.size() == 1 ? shapes.front()
                            : UncheckedTuple(std::move(shapes));
}

std::vector<Shape> OperandShapes(const Operation& op) {
  std::vector<Shape> shapes;
  shapes.reserve(op.operand_count());
  for (size_t i = 0; i < op.operand_count(); ++i) {
    shapes.push_back(op.operand(i));
  }
  return shapes;
}

ElementType WiderType(ElementType a, ElementType b) {
  return a != b && Breadth(b) > Breadth(a) ? b : a;
}

DimensionVector DimensionSet::Complement() const {
  DimensionVector others;
  for (int64_t i = 0; i < rank(); ++i) {
    if (!Contains(i)) others.push_back(i);
  }
  return others;
}

bool RequireDeclared(Operation& op) {
  return op.declared() != nullptr ||
         op.BadResult("the result of {} does not follow from its operands",
                      op.opcode());
}

bool RequireDeclaredArray(Operation& op) {
  return RequireDeclared(op) &&
         (op.declared()->is_array() ||
          op.BadResult("{} gives an array, but the result is declared {}",
                       op.opcode(), *op.declared()));
}

bool RequireArray(Operation& op, size_t operand) {
  return op.operand(operand).is_array() ||
         op.BadOperand(operand, "operand {} of {} must be an array, but is {}",
                       operand, op.opcode(), op.operand(operand));
}

bool RequireArrays(Operation& op) {
  for (size_t i = 0; i < op.operand_count(); ++i) {
    if (!RequireArray(op, i)) return false;
  }
  return true;
}

bool RequireScalar(Operation& op, size_t operand, std::string_view role) {
  return op.operand(operand).is_scalar() ||
         op.BadOperand(operand, "{} must be a scalar, but is {}", role,
                       op.operand(operand));
}

bool RequireRankAtLeast(Operation& op, size_t operand, int64_t rank) {
  if (!RequireArray(op, operand)) return false;
  return op.operand(operand).rank() >= rank ||
         op.BadOperand(operand,
                       "operand {} of {} must have at least {}, but is {}",
                       operand, op.opcode(), Count(rank, "dimension"),
                       op.operand(operand));
}

bool RequireToken(Operation& op, size_t operand) {
  return op.operand(operand).is_token() ||
         op.BadOperand(operand, "operand {} of {} must be a token, but is {}",
                       operand, op.opcode(), op.operand(operand));
}

bool RequireType(Operation& op, size_t operand, uint8_t families) {
  if (!RequireArray(op, operand)) return false;
  return (FamilyOf(op.operand(operand).element_type()) & families) != 0 ||
         op.BadOperand(
             operand, "operand {} of {} must have {} elements, but is {}",
             operand, op.opcode(), FamilyNames(families), op.operand(operand));
}

bool RequireSameType(Operation& op, size_t operand, size_t model) {
  const ElementType type = op.operand(model).buffer_shape().element_type();
  return SameTypeButForPrecision(op.operand(operand).element_type(), type) ||
         op.BadOperand(operand,
                       "operand {} of {} must have {} elements as operand {} "
                       "does, but is {}",
                       operand, op.opcode(), type, model, op.operand(operand));
}

bool RequireSameDimensions(Operation& op, size_t operand, size_t model) {
  return SameDimensions(op.operand(operand), op.operand(model)) ||
         op.BadOperand(operand,
                       "operand {} of {} must have the dimensions of operand "
                       "{}, {}, but is {}",
                       operand, op.opcode(), model, op.operand(model),
                       op.operand(operand));
}

bool RequireOnePerDimension(Operation& op, AttributeId id, size_t length,
                            size_t operand) {
  const Shape& array = op.operand(operand);
  return length == array.dimensions().size() ||
         op.BadAttribute(id, "{} describes {}, but the operand {} has {}", id,
                         Count(length, "dimension"), array, array.rank());
}

bool RequireDimension(Operation& op, AttributeId id, int64_t dimension,
                      const Shape& array) {
  return (dimension >= 0 && dimension < array.rank()) ||
         op.BadAttribute(id, "{} names dimension {}, but {} has {}", id,
                         dimension, array, Count(array.rank(), "dimension"));
}

bool RequireSoleDimension(Operation& op, const Shape& array) {
  const IntList& dimensions = op.Get(attr::kDimensions);
  if (dimensions.size() != 1) {
    return op.BadAttribute(attr::kDimensions,
                           "{} works along one dimension, but {} are listed",
                           op.opcode(), dimensions.size());
  }
  return RequireDimension(op, attr::kDimensions, dimensions.front(), array);
}

bool CollectDimensions(Operation& op, AttributeKey<IntList> key,
                       std::string_view owner, DimensionSet& set) {
  for (const int64_t dimension : op.Get(key)) {
    if (dimension < 0 || dimension >= set.rank()) {
      return op.BadAttribute(key, "{} names dimension {}, but {} has {}",
                             key.id, dimension, owner,
                             Count(set.rank(), "dimension"));
    }
    if (set.Contains(dimension)) {
      return op.BadAttribute(
          key, "{} names dimension {} of {}, which is named already", key.id,
          dimension, owner);
    }
    set.Insert(dimension);
  }
  return true;
}

bool RequireParameterCount(Operation& op, AttributeId id, Computation callee,
                           size_t count, std::string_view why) {
  return callee.parameters().size() == count ||
         op.BadCallee(Part::Of(id), std::nullopt,
                      "{} must take {} ({}), but takes {}", callee,
                      Count(count, "parameter"), why,
                      callee.parameters().size());
}

bool RequireScalarParameter(Operation& op, AttributeId id, Computation callee,
                            size_t number, ElementType type) {
  const Instruction parameter = callee.parameters()[number];
  const Shape& shape = parameter.shape();
  return (shape.is_scalar() &&
          SameTypeButForPrecision(shape.element_type(), type)) ||
         op.BadCallee(Part::Of(id), parameter,
                      "{} passes {}[] as parameter {} of {}, which is {}",
                      op.opcode(), type, number, callee, shape);
}

bool RequirePredicateRoot(Operation& op, AttributeId id, Computation callee) {
  return IsScalarOf(callee.root().shape(), ElementType::kPred) ||
         op.BadCallee(Part::Of(id), callee.root(),
                      "{} needs {} to return pred[], but it returns {}",
                      op.opcode(), callee, callee.root().shape());
}

}  // namespace hlo::internal
