// The rule of scan. Its operands are inputs and then carries, and its results
// outputs and then carries.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "hlo/infer/internal/rules.h"
#include "hlo/shape/compare.h"
#include "hlo/shape/internal/unchecked.h"

namespace hlo::internal {
namespace {

bool SameDynamism(const Shape& a, const Shape& b) {
  return a.is_tuple() ? std::ranges::equal(a.tuple_shapes(), b.tuple_shapes(),
                                           SameDynamism)
                      : a.dynamic_dimensions() == b.dynamic_dimensions();
}

// Once layouts count, XLA lets a step change precision but not dynamism.
bool PassesThroughStep(const Operation& op, const Shape& a, const Shape& b) {
  return op.layout_sensitive()
             ? CompatibleIgnoringFpPrecision(a, b) && SameDynamism(a, b)
             : Compatible(a, b);
}

// One step takes a slice of each input, and then the carries.
bool CheckScanParameters(Operation& op, size_t input_count) {
  const Computation step = op.Get(attr::kToApply);
  if (!RequireParameterCount(op, attr::kToApply, step, op.operand_count(),
                             "one for each operand")) {
    return false;
  }
  for (size_t i = 0; i < op.operand_count(); ++i) {
    Shape passed = op.operand(i);
    if (i < input_count) {
      if (!RequireArray(op, i) || !RequireSoleDimension(op, passed)) {
        return false;
      }
      const int64_t dimension = SoleDimension(op);
      const int64_t length = op.operand(0).dimensions()[dimension];
      if (!SizesMatch(passed.dimensions()[dimension], length)) {
        return op.BadOperand(
            i, "the scan has {}, so dimension {} of {} must have that size",
            Count(length, "step"), dimension, passed);
      }
      Extents slice = ExtentsOf(passed);
      slice.erase(slice.begin() + dimension);
      passed = ArrayOf(passed.element_type(), slice);
    }
    const Instruction parameter = step.parameters()[i];
    if (!PassesThroughStep(op, passed, parameter.shape())) {
      return op.BadCallee(Part::Operand(i), parameter,
                          "scan passes {} as parameter {} of {}, which is {}",
                          passed, i, step, parameter.shape());
    }
  }
  return true;
}

// The number of steps: that of the first input, or else of the first output.
std::optional<Extent> ScanLength(Operation& op, size_t input_count) {
  if (input_count > 0) {
    const Extent input = ExtentOf(op.operand(0), SoleDimension(op));
    return Extent{input.size, input.is_unbounded()};
  }
  if (!RequireDeclared(op)) return std::nullopt;
  const auto results = AsList(*op.declared());
  if (results.size() <= op.operand_count()) {
    op.BadResult("a scan needs an input or an output, to say how long it is");
    return std::nullopt;
  }
  if (!RequireSoleDimension(op, results.front())) return std::nullopt;
  return ExtentOf(results.front(), SoleDimension(op));
}

// Turns what the step returns into the scan's results.
bool StackOutputs(Operation& op, size_t input_count, Extent length,
                  std::vector<Shape>& results) {
  const size_t carries = op.operand_count() - input_count;
  const int64_t dimension = SoleDimension(op);
  bool fits = results.size() >= carries;
  for (size_t i = 0; fits && i < results.size(); ++i) {
    const size_t from_end = results.size() - i;
    if (from_end <= carries) {
      fits = PassesThroughStep(op, results[i],
                               op.operand(op.operand_count() - from_end));
      continue;
    }
    fits = results[i].is_array() && dimension <= results[i].rank();
    if (!fits) break;
    Extents extents = ExtentsOf(results[i]);
    extents.insert(extents.begin() + dimension, length);
    results[i] = ArrayOf(results[i].element_type(), extents);
  }
  const Computation step = op.Get(attr::kToApply);
  return fits ||
         op.BadCallee(Part::Of(attr::kToApply), step.root(),
                      "scan needs {} to return a slice of each output and "
                      "then the carries as it got them, but it returns {}",
                      step, step.root().shape());
}

// An output may be dynamic along the scan whether or not the inputs are.
bool IsDeclaredAs(const Operation& op, absl::Span<const Shape> results,
                  size_t carries) {
  const auto declared = AsList(*op.declared());
  if (declared.size() != results.size()) return false;
  for (size_t i = 0; i < results.size(); ++i) {
    Shape result = results[i];
    if (i + carries < results.size() && SameDimensions(result, declared[i])) {
      Extents extents = ExtentsOf(result);
      extents[SoleDimension(op)] = ExtentOf(declared[i], SoleDimension(op));
      result = Resized(result, extents);
    }
    if (!PassesThroughStep(op, result, declared[i])) return false;
  }
  return true;
}

}  // namespace

Inferred InferScan(Operation& op) {
  const int64_t carries = op.Get(attr::kNumCarries);
  if (carries < 0 || std::cmp_greater(carries, op.operand_count())) {
    return op.BadAttribute(attr::kNumCarries,
                           "num_carries must be from 0 to {}, the number of "
                           "operands",
                           op.operand_count());
  }
  const size_t input_count = op.operand_count() - carries;
  if (!CheckScanParameters(op, input_count)) return Failed();
  const std::optional<Extent> length = ScanLength(op, input_count);
  const Shape& returned = op.Get(attr::kToApply).root().shape();
  std::vector<Shape> results(AsList(returned).begin(), AsList(returned).end());
  if (!length || !StackOutputs(op, input_count, *length, results)) {
    return Failed();
  }
  if (op.declared() != nullptr && IsDeclaredAs(op, results, carries)) {
    return *op.declared();
  }
  Shape result = returned.is_tuple() ? UncheckedTuple(results) : results[0];
  if (op.declared() != nullptr && Compatible(result, *op.declared())) {
    return op.BadResult("the result must be dynamic just where {} is", result);
  }
  return result;
}

}  // namespace hlo::internal
