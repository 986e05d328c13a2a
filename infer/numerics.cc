// The rules of transforms, solvers, batch norms and random numbers.

#include <cstddef>
#include <cstdint>

#include "hlo/infer/internal/rules.h"
#include "hlo/shape/compare.h"
#include "hlo/shape/internal/unchecked.h"
#include "hlo/shape/validate.h"

namespace hlo::internal {
namespace {

bool RequireSquareMatrices(Operation& op) {
  if (!RequireType(op, 0, kFloats | kComplexes) ||
      !RequireRankAtLeast(op, 0, 2)) {
    return false;
  }
  const auto sizes = op.operand(0).dimensions();
  return SizesMatch(sizes.back(), sizes[sizes.size() - 2]) ||
         op.BadOperand(0,
                       "{} needs square matrices, but the last two dimensions "
                       "of {} differ",
                       op.opcode(), op.operand(0));
}

// The last dimensions of the operand are `lengths`.
bool RequireFftLengths(Operation& op, const IntList& lengths) {
  const auto sizes = op.operand(0).dimensions().last(lengths.size());
  for (size_t i = 0; i < lengths.size(); ++i) {
    // An empty transform takes any last dimension.
    const bool is_empty = i + 1 == lengths.size() && sizes[i] == 0 &&
                          op.Get(attr::kFftLength).back() == 0;
    if (SizesMatch(sizes[i], lengths[i]) || is_empty) continue;
    return op.BadAttribute(attr::kFftLength,
                           "with this fft_length the operand must end in the "
                           "dimensions {}, but is {}",
                           lengths, op.operand(0));
  }
  return true;
}

Inferred RealToComplexFft(Operation& op, const IntList& lengths) {
  const ElementType type = op.operand(0).element_type();
  if (type != ElementType::kF32 && type != ElementType::kF64) {
    return op.BadOperand(0, "an RFFT takes f32 or f64 elements, not {}", type);
  }
  if (!RequireFftLengths(op, lengths)) return Failed();
  Extents extents = ExtentsOf(op.operand(0));
  if (lengths.back() != 0) extents.back().size = lengths.back() / 2 + 1;
  return Retyped(Resized(op.operand(0), extents), type == ElementType::kF32
                                                      ? ElementType::kC64
                                                      : ElementType::kC128);
}

Inferred ComplexToRealFft(Operation& op, const IntList& lengths) {
  IntList halved = lengths;
  halved.back() = lengths.back() / 2 + 1;
  if (!RequireFftLengths(op, halved)) return Failed();
  Extents extents = ExtentsOf(op.operand(0));
  extents.back().size = lengths.back();
  return Retyped(Resized(op.operand(0), extents),
                 ComplexComponentType(op.operand(0).element_type()));
}

}  // namespace

Inferred InferFft(Operation& op) {
  const IntList& lengths = op.Get(attr::kFftLength);
  if (lengths.empty() || lengths.size() > 3 || std::ranges::min(lengths) < 0) {
    return op.BadAttribute(
        attr::kFftLength, "fft_length must list 1 to 3 lengths, none negative");
  }
  if (!RequireRankAtLeast(op, 0, std::ssize(lengths))) return Failed();
  const FftType type = op.Get(attr::kFftType);
  if (type == FftType::kRfft) return RealToComplexFft(op, lengths);
  if (!RequireType(op, 0, kComplexes)) return Failed();
  if (type == FftType::kIrfft) return ComplexToRealFft(op, lengths);
  return op.operand(0);
}

Inferred InferCholesky(Operation& op) {
  if (!RequireSquareMatrices(op)) return Failed();
  return op.operand(0);
}

Inferred InferTriangularSolve(Operation& op) {
  if (!RequireSquareMatrices(op) || !RequireArray(op, 1)) return Failed();
  const Shape& a = op.operand(0);
  const Shape& b = op.operand(1);
  // The dimension of `b` that is not shared with `a` may have any size.
  Extents extents = ExtentsOf(a);
  const int64_t free = a.rank() - (op.Get(attr::kLeftSide) ? 1 : 2);
  extents[free] = {Shape::kUnbounded, true};
  const Shape expected = ArrayOf(a.element_type(), extents);
  if (!Compatible(expected, b)) {
    return op.BadOperand(
        1, "solving with {} needs {}, where ? is any size, but has {}", a,
        expected, b);
  }
  if (op.Get(attr::kTransposeA) == Transposition::kInvalid) {
    return op.BadAttribute(attr::kTransposeA,
                           "triangular-solve needs transpose_a=NO_TRANSPOSE, "
                           "TRANSPOSE or ADJOINT");
  }
  return b;
}

Inferred InferBatchNorm(Operation& op) {
  const Shape& operand = op.operand(0);
  const int64_t feature = op.Get(attr::kFeatureIndex);
  if (!RequireArrays(op) || !RequireType(op, 0, kFloats) ||
      !RequireDimension(op, attr::kFeatureIndex, feature, operand)) {
    return Failed();
  }
  for (size_t i = 0; i < op.operand_count(); ++i) {
    if (ValidateShape(op.operand(i)).ok()) continue;
    return op.BadOperand(i, "{} needs a valid layout, unlike {}", op.opcode(),
                         WithLayout{op.operand(i)});
  }
  const Shape statistic =
      ArrayOf(operand.element_type(), {ExtentOf(operand, feature)});
  for (size_t i = 1; i < op.operand_count(); ++i) {
    if (!RequireSameType(op, i, 0)) return Failed();
    if (op.opcode() == Opcode::kBatchNormGrad && i == 4) {
      if (!RequireSameDimensions(op, i, 0)) return Failed();
    } else if (!SameDimensions(op.operand(i), statistic)) {
      return op.BadOperand(i,
                           "operand {} of {} must be {}, with an element for "
                           "each feature, but is {}",
                           i, op.opcode(), statistic, op.operand(i));
    }
  }
  if (op.opcode() == Opcode::kBatchNormInference) return operand;
  return UncheckedTuple({operand, statistic, statistic});
}

Inferred InferRng(Operation& op) {
  if (op.operand_count() != 2) {
    return op.BadOperandCount(
        "rng takes the 2 parameters of its distribution, not {}",
        op.operand_count());
  }
  const RandomDistribution distribution = op.Get(attr::kDistribution);
  if (distribution == RandomDistribution::kInvalid) {
    return op.BadAttribute(
        attr::kDistribution,
        "the distribution must be rng_uniform or rng_normal");
  }
  const bool is_normal = distribution == RandomDistribution::kNormal;
  if (!RequireScalar(op, 0, "a parameter of a distribution") ||
      !RequireScalar(op, 1, "a parameter of a distribution") ||
      !RequireType(op, 0, is_normal ? kFloats : kFloats | kIntegers | kPreds) ||
      !RequireDeclaredArray(op)) {
    return Failed();
  }
  if (op.operand(1).element_type() != op.operand(0).element_type()) {
    return op.BadOperand(
        1, "the parameters of a distribution have one type, not {} and {}",
        op.operand(0), op.operand(1));
  }
  return Retyped(*op.declared(), op.operand(0).element_type());
}

Inferred InferRngBitGenerator(Operation& op) {
  if (!RequireDeclared(op)) return Failed();
  const Shape& result = *op.declared();
  if (!result.is_tuple()) return result;
  if (result.tuple_shapes().size() != 2) {
    return op.BadResult(
        "rng-bit-generator gives the new state and the bits, not {}", result);
  }
  if (!Compatible(result.tuple_shapes()[0], op.operand(0))) {
    return op.BadResult("the new state must be {} as the old one is, not {}",
                        op.operand(0), result.tuple_shapes()[0]);
  }
  return result;
}

Inferred InferRngGetAndUpdateState(Operation& /*op*/) {
  return ArrayOf(ElementType::kU64, {{2}});
}

}  // namespace hlo::internal
