// Hands each element's origin on to the elements that are made of it. The
// earliest origin wins, and a NaN's before an infinity's, so that handing on is
// taking a minimum.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/passes/lower/internal/steps.h"
#include "hlo/passes/watch/internal/unfolder.h"
#include "hlo/shape/compare.h"
#include "hlo/shape/shape.h"
#include "hlo/shape/sizes.h"

namespace hlo::internal {
namespace {

// The same operation on the shadows moves them alike.
bool OnlyMovesElements(Opcode opcode) {
  constexpr Opcode kMovers[] = {
      Opcode::kBroadcast,    Opcode::kConcatenate,
      Opcode::kDynamicSlice, Opcode::kDynamicUpdateSlice,
      Opcode::kGather,       Opcode::kPad,
      Opcode::kReshape,      Opcode::kReverse,
      Opcode::kSlice,        Opcode::kTranspose};
  return absl::c_linear_search(kMovers, opcode);
}

// Many lines share a constant such as NaN or -inf, so the instruction that
// picks it is the one to name.
bool IsConstantValue(Instruction value) {
  while (value.opcode() == Opcode::kBroadcast ||
         value.opcode() == Opcode::kReshape ||
         value.opcode() == Opcode::kConvert)
    value = value.operands()[0];
  return value.opcode() == Opcode::kConstant && value.shape().is_scalar();
}

bool IsFiniteConstant(Instruction made) {
  if (made.opcode() != Opcode::kConstant || !made.shape().is_array())
    return false;
  const Literal& literal = *made.Get(attr::kLiteral);
  for (size_t i = 0; i < literal.size(); ++i) {
    if (!std::isfinite(literal.ElementAsDouble(i).value_or(NAN))) return false;
  }
  return true;
}

class Shadower : public Unfolder {
 public:
  Shadower(const Module& module, int64_t stride)
      : Unfolder(module), stride_(stride) {}

 private:
  using Shadow = std::optional<Instruction>;

  bool has_shadows() const override { return true; }
  void Begin() override {
    threaded_.push_back(Parameter(ArrayOf(ElementType::kS64, {})));
  }
  Instruction target() const { return threaded_[1]; }

  void Observe(const ElementOrigin& site, absl::Span<const Shadowed> operands,
               Shadowed& made) override {
    const Opcode opcode = made.value.opcode();
    if (IsFiniteConstant(made.value)) return;
    if (OnlyMovesElements(opcode)) {
      made.shadows[0] = Moved(made.value, operands);
    } else if (opcode == Opcode::kNegate) {
      made.shadows = operands[0].shadows;
    } else {
      const InstructionList arrays = ArraysOf(made.value);
      int64_t first = site.element;
      for (size_t i = 0; i < arrays.size(); ++i) {
        if (HoldsFloats(arrays[i].shape()))
          made.shadows[i] =
              Marked(arrays[i], first,
                     Inherited(made.value, operands, arrays[i].shape()));
        first += ElementCount(arrays[i].shape()).value_or(0);
      }
    }
  }

  Instruction End(const Shadowed& result) override {
    Shadow lowest = Number(kNoOrigin);
    const InstructionList arrays = ArraysOf(result.value);
    for (size_t i = 0; i < arrays.size(); ++i) {
      if (!result.shadows[i]) continue;
      const Instruction of_nans =
          Emit(Opcode::kSelect, {IsNan(arrays[i]), *result.shadows[i],
                                 ShadowOrNone({}, arrays[i].shape())});
      lowest = Least(lowest, LeastAlong(of_nans));
    }
    return Emit(Opcode::kTuple, {*lowest, clock()});
  }

  Instruction IsNan(Instruction array) {
    return Compare(array, ComparisonDirection::kNe, array);
  }

  Instruction IsFinite(Instruction array) {
    if (!IsComplex(array.shape().element_type()))
      return Emit(Opcode::kIsFinite, {array});
    return Emit(Opcode::kAnd, {IsFinite(Emit(Opcode::kReal, {array})),
                               IsFinite(Emit(Opcode::kImag, {array}))});
  }

  Shadow Least(Shadow a, Shadow b) {
    if (!a || !b || a == b) return a ? a : b;
    return Emit(Opcode::kMinimum, {*a, *b});
  }

  Instruction LeastAlong(Instruction shadow,
                         std::optional<IntList> dimensions = std::nullopt) {
    return Reduce(shadow, Opcode::kMinimum, Number(kNoOrigin),
                  std::move(dimensions));
  }

  // Returns each element's position, row by row.
  Instruction Positions(const Shape& array) {
    const Instruction row =
        Emit(Opcode::kIota, {},
             {Attributes().Set(attr::kIotaDimension, 0),
              ArrayOf(ElementType::kS64, {*ElementCount(array)})});
    return Emit(Opcode::kReshape, {row},
                {.shape = ArrayOf(ElementType::kS64, array.dimensions())});
  }

  // An element's own number is later than any that it inherits, so it wins only
  // where something new began.
  Instruction Marked(Instruction array, int64_t first, Shadow inherited) {
    const Shape& shape = array.shape();
    const Instruction of_nan = Emit(
        Opcode::kAdd,
        {Emit(Opcode::kMultiply, {clock(), Number(stride_)}), Number(first)});
    const Instruction of_infinity =
        Emit(Opcode::kAdd, {of_nan, Number(NanWatch::kInfinityOffset)});
    Instruction own =
        Emit(Opcode::kSelect,
             {IsNan(array), Spread(of_nan, shape), Spread(of_infinity, shape)});
    if (!shape.is_scalar()) own = Emit(Opcode::kAdd, {own, Positions(shape)});
    Instruction origin = *Least(inherited, own);
    if (inherited) {
      // The target hands on the infinity that it was made of, as a negative
      // number, which wins over all others.
      const Instruction lowered = Emit(
          Opcode::kSubtract,
          {*inherited, Spread(Number(2 * NanWatch::kInfinityOffset), shape)});
      origin =
          Emit(Opcode::kSelect,
               {Compare(own, ComparisonDirection::kEq, Spread(target(), shape)),
                lowered, origin});
    }
    return Emit(Opcode::kSelect,
                {IsFinite(array), ShadowOrNone({}, shape), origin});
  }

  // Does to the shadows what `made` does to the floats. One that combines them
  // takes their minimum.
  Shadow Moved(Instruction made, absl::Span<const Shadowed> operands) {
    if (std::ranges::none_of(operands, [](const Shadowed& each) {
          return each.shadows[0].has_value();
        }))
      return std::nullopt;
    InstructionList shadows;
    for (const auto& [value, of_value] : operands) {
      const bool is_picked =
          made.opcode() == Opcode::kSelect && IsConstantValue(value);
      shadows.push_back(
          HoldsFloats(value.shape())
              ? ShadowOrNone(is_picked ? Shadow() : of_value[0], value.shape())
              : value);
    }
    Attributes attributes(made.attributes());
    if (const Computation* combiner = made.Get(attr::kToApply)) {
      const bool overwrites = combiner->root() == combiner->parameters().back();
      attributes.Set(attr::kToApply, Combiner(overwrites ? Opcode::kParameter
                                                         : Opcode::kMinimum,
                                              ElementType::kS64));
    }
    return Emit(made.opcode(), shadows,
                {std::move(attributes),
                 ArrayOf(ElementType::kS64, made.shape().dimensions())});
  }

  // Each element of a product is made of one row and one column.
  Shadow OfProduct(Instruction dot, absl::Span<const Shadowed> operands) {
    const auto list = [&](AttributeKey<IntList> key) {
      return dot.Has(key) ? *dot.Get(key) : IntList();
    };
    const IntList batch[] = {list(attr::kLhsBatchDims),
                             list(attr::kRhsBatchDims)};
    const IntList contracting[] = {list(attr::kLhsContractingDims),
                                   list(attr::kRhsContractingDims)};
    Shadow least;
    int64_t next_free = std::ssize(batch[0]);
    for (const int side : {0, 1}) {
      IntList places;
      for (int64_t i = 0; i < operands[side].value.shape().rank(); ++i) {
        const auto in_batch = std::ranges::find(batch[side], i);
        if (!absl::c_linear_search(contracting[side], i))
          places.push_back(in_batch == batch[side].end()
                               ? next_free++
                               : in_batch - batch[side].begin());
      }
      if (const Shadow shadow = operands[side].shadows[0])
        least = Least(
            least,
            Emit(Opcode::kBroadcast, {LeastAlong(*shadow, contracting[side])},
                 {Attributes().Set(attr::kDimensions, places),
                  ArrayOf(ElementType::kS64, dot.shape().dimensions())}));
    }
    return least;
  }

  // Where it is not known which elements go into which, as in a sort or a
  // convolution, each may be made of any.
  Shadow Inherited(Instruction made, absl::Span<const Shadowed> operands,
                   const Shape& array) {
    const Opcode opcode = made.opcode();
    if (opcode == Opcode::kDot) return OfProduct(made, operands);
    const bool combines = opcode == Opcode::kReduce ||
                          opcode == Opcode::kReduceWindow ||
                          opcode == Opcode::kScatter;
    if (opcode == Opcode::kSelect || (combines && made.shape().is_array()))
      return Moved(made, operands);
    Shadow least;
    for (const auto& [value, shadows] : operands) {
      for (const Shadow& shadow : shadows) {
        if (!shadow || IsConstantValue(value)) continue;
        const bool lines_up = WorksElementByElement(made) &&
                              SameDimensions(shadow->shape(), array);
        least = Least(least,
                      lines_up ? *shadow : Spread(LeastAlong(*shadow), array));
      }
    }
    return least;
  }

  const int64_t stride_;
};

}  // namespace

absl::StatusOr<Module> AddShadows(const Module& module, int64_t stride) {
  return Shadower(module, stride).Run();
}

}  // namespace hlo::internal
