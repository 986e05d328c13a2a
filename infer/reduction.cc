// The rules of operations that fold or order an array with a computation.

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/numeric/int128.h"
#include "hlo/infer/internal/rules.h"
#include "hlo/shape/compare.h"
#include "hlo/shape/internal/unchecked.h"

namespace hlo::internal {
namespace {

// The operands are arrays, and then the initial value for each.
bool CheckReduction(Operation& op) {
  if (op.operand_count() % 2 != 0) {
    return op.BadOperandCount(
        "{} takes arrays and an initial value for each: an even number of "
        "operands, not {}",
        op.opcode(), op.operand_count());
  }
  if (!RequireArrays(op)) return false;
  const size_t count = op.operand_count() / 2;
  absl::InlinedVector<ElementType, 4> initial;
  absl::InlinedVector<ElementType, 4> inputs;
  for (size_t i = 0; i < count; ++i) {
    if (!RequireSameDimensions(op, i, 0) ||
        !RequireScalar(op, count + i, "an initial value")) {
      return false;
    }
    inputs.push_back(op.operand(i).element_type());
    initial.push_back(op.operand(count + i).element_type());
  }
  return RequireReducer(op, attr::kToApply, initial, inputs);
}

// A tuple, even of one, if the reducer returns a tuple.
Shape AsReducerReturns(const Operation& op, std::vector<Shape> arrays) {
  return op.Get(attr::kToApply).root().shape().is_tuple()
             ? UncheckedTuple(std::move(arrays))
             : arrays.front();
}

// An array of `extents` for each accumulator.
Shape ReductionResult(const Operation& op, const Extents& extents) {
  const Computation reducer = op.Get(attr::kToApply);
  std::vector<Shape> arrays;
  for (const Shape& accumulator : AsList(reducer.root().shape())) {
    arrays.push_back(ArrayOf(accumulator.element_type(), extents));
  }
  return AsReducerReturns(op, std::move(arrays));
}

absl::int128 Dilated(int64_t size, int64_t dilation) {
  return size == 0 ? 0 : absl::int128(size - 1) * dilation + 1;
}

}  // namespace

bool RequireReducer(Operation& op, AttributeKey<Computation> key,
                    absl::Span<const ElementType> initial,
                    absl::Span<const ElementType> inputs) {
  const Computation reducer = op.Get(key);
  const size_t count = inputs.size();
  if (!RequireParameterCount(op, key, reducer, 2 * count,
                             "an accumulator and an element for each array")) {
    return false;
  }
  const Instruction root = reducer.root();
  const auto accumulators = AsList(reducer.root().shape());
  if (accumulators.size() != count ||
      !std::ranges::all_of(accumulators, &Shape::is_scalar)) {
    return op.BadCallee(
        Part::Of(key), root, "{} needs {} to return {}, but it returns {}",
        op.opcode(), reducer, Count(count, "scalar"), root.shape());
  }
  for (size_t i = 0; i < count; ++i) {
    if (!RequireScalarParameter(op, key, reducer, i, initial[i]) ||
        !RequireScalarParameter(op, key, reducer, count + i, inputs[i])) {
      return false;
    }
    for (const size_t number : {i, count + i}) {
      const Instruction parameter = reducer.parameters()[number];
      const auto related =
          number == i ? Compatible : CompatibleIgnoringFpPrecision;
      if (related(accumulators[i], parameter.shape())) continue;
      return op.BadCallee(Part::Of(key), parameter,
                          "{} accumulates {}, but its parameter {} is {}",
                          reducer, accumulators[i], number, parameter.shape());
    }
  }
  return true;
}

bool SlideWindow(Operation& op, Extents& extents) {
  const Window& window = op.Get(attr::kWindow);
  for (size_t i = 0; i < window.size(); ++i) {
    const WindowDimension& w = window[i];
    if (std::min({w.size, w.stride, w.base_dilation, w.window_dilation}) < 1) {
      return op.BadAttribute(attr::kWindow,
                             "the size, stride and dilations of dimension {} "
                             "of the window must be positive",
                             i);
    }
    if (extents[i].is_unbounded()) continue;
    const absl::int128 padded = Dilated(extents[i].size, w.base_dilation) +
                                w.padding_low + w.padding_high;
    if (padded < 0) {
      return op.BadAttribute(attr::kWindow,
                             "the padding of dimension {} of the window "
                             "removes more than the operand has",
                             i);
    }
    const absl::int128 slack = padded - Dilated(w.size, w.window_dilation);
    extents[i].size = op.NarrowSize(slack < 0 ? 0 : slack / w.stride + 1);
  }
  return true;
}

Inferred InferReduce(Operation& op) {
  DimensionSet reduced(op.operand(0).rank());
  if (!CheckReduction(op) ||
      !CollectDimensions(op, attr::kDimensions, "the operand", reduced)) {
    return Failed();
  }
  Extents extents;
  for (const int64_t dimension : reduced.Complement()) {
    extents.push_back(ExtentOf(op.operand(0), dimension));
  }
  return ReductionResult(op, extents);
}

Inferred InferReduceWindow(Operation& op) {
  Extents extents = ExtentsOf(op.operand(0));
  if (!CheckReduction(op) ||
      !RequireOnePerDimension(op, attr::kWindow, op.Get(attr::kWindow).size(),
                              0) ||
      !SlideWindow(op, extents)) {
    return Failed();
  }
  // Unlike a reduce, it takes the types of its initial values.
  std::vector<Shape> arrays;
  for (size_t i = op.operand_count() / 2; i < op.operand_count(); ++i) {
    arrays.push_back(ArrayOf(op.operand(i).element_type(), extents));
  }
  return AsReducerReturns(op, std::move(arrays));
}

Inferred InferSelectAndScatter(Operation& op) {
  const Computation select = op.Get(attr::kSelect);
  const ElementType type = op.operand(0).element_type();
  Extents extents = ExtentsOf(op.operand(0));
  if (!RequireArrays(op) || !RequireScalar(op, 2, "the initial value") ||
      !RequireParameterCount(op, attr::kSelect, select, 2,
                             "the elements to choose between") ||
      !RequireScalarParameter(op, attr::kSelect, select, 0, type) ||
      !RequireScalarParameter(op, attr::kSelect, select, 1, type) ||
      !RequirePredicateRoot(op, attr::kSelect, select) ||
      !RequireReducer(op, attr::kScatter, {op.operand(2).element_type()},
                      {op.operand(1).element_type()}) ||
      !RequireOnePerDimension(op, attr::kWindow, op.Get(attr::kWindow).size(),
                              0) ||
      !SlideWindow(op, extents)) {
    return Failed();
  }
  const Shape source = ArrayOf(type, extents);
  if (!CompatibleIgnoringFpPrecision(source, op.operand(1))) {
    return op.BadOperand(1,
                         "the source must be {}, with an element for each "
                         "position of the window, but is {}",
                         source, op.operand(1));
  }
  return op.operand(0);
}

Inferred InferSort(Operation& op) {
  const Computation less = op.Get(attr::kToApply);
  if (!RequireArrays(op) || !RequireSoleDimension(op, op.operand(0)) ||
      !RequirePredicateRoot(op, attr::kToApply, less)) {
    return Failed();
  }
  // Text that leaves the shape out is read whatever its comparator takes.
  const bool checks_parameters = op.declared() != nullptr;
  if (checks_parameters &&
      !RequireParameterCount(op, attr::kToApply, less, 2 * op.operand_count(),
                             "two for each operand")) {
    return Failed();
  }
  for (size_t i = 0; i < 2 * op.operand_count(); ++i) {
    if (!RequireSameDimensions(op, i / 2, 0) ||
        (checks_parameters &&
         !RequireScalarParameter(op, attr::kToApply, less, i,
                                 op.operand(i / 2).element_type()))) {
      return Failed();
    }
  }
  return OneOrTuple(OperandShapes(op));
}

Inferred InferTopK(Operation& op) {
  if (!RequireRankAtLeast(op, 0, 1)) return Failed();
  Extents extents = ExtentsOf(op.operand(0));
  const int64_t k = op.Get(attr::kK);
  if (k < 0 || !FitsIn(k, extents.back())) {
    return op.BadAttribute(
        attr::kK, "{} elements cannot be taken from the last dimension of {}",
        k, op.operand(0));
  }
  extents.back() = {k};
  return UncheckedTuple({ArrayOf(op.operand(0).element_type(), extents),
                         ArrayOf(ElementType::kS32, extents)});
}

}  // namespace hlo::internal
